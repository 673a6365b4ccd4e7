#include "model/rank/reported/operator_types.h"

#include "model/rank/device/kernel_totals.h"
#include "model/rank/operators/kernel_call_totals.h"
#include "model/rank/operators/operators.h"
#include "model/store/far_side.h"
#include "model/store/rank.h"

#include <algorithm>
#include <array>

namespace stepscope {
namespace {

void addTo(TypeTotal& total, std::uint64_t count, Nanos time)
{
    total.count += count;
    total.total = saturatingSum(total.total, time);
}

void addKernels(TypeTally& tally, const Rank& rank, std::optional<StepNumber> step, bool countedOnly)
{
    if (!step && countedOnly) {
        for (const KernelCallTotals::Entry& entry : rank.result<KernelCallTotals>()->all) {
            if (entry.kind == KernelClass::Compute && entry.counted.count > 0)
                tally.add(entry.type.empty() ? entry.name : entry.type, entry.counted.count,
                          entry.counted.sum);
        }
        return;
    }
    if (!step) {
        if (const auto totals = rank.result<KernelNameTotals>()) {
            for (const KernelNameTotal& total : totals->all) {
                if (total.kind == KernelClass::Compute)
                    tally.add(total.type.empty() ? total.name : total.type, total.count, total.duration);
            }
        }
        return;
    }
    const auto table = rank.kernels();
    for (const Kernel& kernel : table->kernels) {
        const KernelSpec& spec = table->specOf(kernel);
        if (kernel.step == *step && spec.kind == KernelClass::Compute)
            tally.add(table->texts[spec.type != 0 ? spec.type : spec.name], 1, kernel.duration);
    }
}

/// Kinds of work, and reported trees, overlap in time, so only one of each counts.
void addSelfTimes(TypeTally& tally, const Rank& rank, std::optional<StepNumber> step, bool countedOnly)
{
    const std::vector<Operator> all =
        operatorsOf(rank, {.step = step, .grouping = Grouping::Type, .countedOnly = countedOnly});
    if (all.empty())
        return;
    const OperatorKey& main =
        std::ranges::min_element(all, {}, [](const Operator& op) { return op.key.kind; })->key;
    for (const Operator& op : all) {
        if (op.key.kind == main.kind && op.key.tree == main.tree && op.key.role != Role::HostCommunication)
            tally.add(op.key.name, op.count.value_or(0), op.cost());
    }
}

} // namespace

const char* unitKey(OperatorUnit unit)
{
    constexpr std::array keys{"ai_core", "pynative", "gpu", "cpu", "ai_cpu", "gpu_kernel"};
    return keys[std::size_t(unit)];
}

void TypeTally::add(std::string_view type, std::uint64_t count, Nanos time)
{
    const std::uint32_t index = m_names.intern(type);
    if (index == m_types.size())
        m_types.push_back({std::string(type)});
    addTo(m_types[index], count, time);
}

std::vector<TypeTotal> TypeTally::longestFirst() const
{
    std::vector<TypeTotal> types = m_types;
    std::ranges::stable_sort(types, std::greater(), &TypeTotal::total);
    return types;
}

namespace {

using TypesQuestion = std::pair<std::optional<StepNumber>, bool>;
const FarWork<TypesQuestion, std::vector<UnitTypes>>
    kFarTypes("operator-types", [](const RunPtr& run, const TypesQuestion& asked, const std::stop_token&) {
        return operatorTypes(onlyRankOf(run), asked.first, asked.second);
    });

} // namespace

Nanos UnitTypes::total() const
{
    Nanos sum = 0;
    for (const TypeTotal& type : types)
        sum = saturatingSum(sum, type.total);
    return sum;
}

std::vector<UnitTypes> operatorTypes(const Rank& rank, std::optional<StepNumber> step, bool countedOnly)
{
    if (const Far far{rank})
        return kFarTypes.ask(far, {step, countedOnly});
    std::vector<UnitTypes> units;
    if (const auto reported = rank.result<ReportedTypes>()) {
        for (const ReportedTypes::Group& group : reported->groups)
            units.push_back({unitKey(group.unit), true, group.types});
        return units;
    }
    const KernelBasis basis = rank.summary().basis;
    TypeTally tally;
    if (basis == KernelBasis::Device)
        addKernels(tally, rank, step, countedOnly);
    else
        addSelfTimes(tally, rank, step, countedOnly);
    if (auto types = tally.longestFirst(); !types.empty())
        units.push_back({basis == KernelBasis::Device ? "device" : "host", false, std::move(types)});
    return units;
}

std::vector<TypeTotal> topTypes(const std::vector<TypeTotal>& types, std::size_t count)
{
    if (types.size() <= count)
        return types;
    std::vector<TypeTotal> top(types.begin(), types.begin() + std::ptrdiff_t(count));
    top.emplace_back();
    for (std::size_t index = count; index < types.size(); ++index)
        addTo(top.back(), types[index].count, types[index].total);
    return top;
}

} // namespace stepscope
