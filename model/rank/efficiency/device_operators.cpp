#include "model/rank/efficiency/device_operators.h"

#include "model/core/large_vector.h"
#include "model/core/sorting.h"
#include "model/rank/device/kernel_names.h"
#include "model/rank/links/kernel_inputs.h"
#include "model/rank/steps/step_times.h"
#include "model/store/arguments.h"
#include "model/store/far_side.h"

#include <simdjson.h>
#include <stepscope/recorder.h>

#include <algorithm>
#include <numeric>

namespace stepscope {
namespace {

std::vector<OperatorUse> usesIn(const KernelTable& table, const KernelOrigins& origins,
                                const KernelOperators& entries, std::size_t count, const KernelScope& scope)
{
    std::vector<OperatorUse> uses(count);
    for (std::size_t index = 0; index < table.kernels.size(); ++index) {
        const Kernel& kernel = table.kernels[index];
        if (!scope.holds(kernel))
            continue;
        OperatorUse& use = uses[entries.all[index].op];
        const Phase phase = origins.of(table, kernel).phase;
        use.calls += entries.all[index].startsCall ? 1 : 0;
        use.time = saturatingSum(use.time, kernel.duration);
        use.backward = saturatingSum(use.backward, phase == Phase::Backward ? kernel.duration : 0);
        use.optimizer = saturatingSum(use.optimizer, phase == Phase::Optimizer ? kernel.duration : 0);
        if (kernel.duration > use.longest) {
            use.longest = kernel.duration;
            use.start = kernel.start;
            use.track = kernel.track;
        }
    }
    return uses;
}

/// Ascend's cube cores each do 8,192 16-bit FLOPs a cycle. The widest product shows how many there are, and
/// their clock.
DevicePeaks peaksFromCounters(const RankData& data)
{
    const KernelTable& table = data.kernels;
    std::vector<std::int32_t> cores;
    cores.reserve(table.specs.size());
    for (const KernelSpec& spec : table.specs)
        cores.push_back(table.texts[spec.type].contains("MatMul") ? spec.blockCount : 0);
    if (cores.empty() || std::ranges::max(cores) <= 0)
        return {};
    const Kernel& widest = *std::ranges::max_element(
        table.kernels, {}, [&](const Kernel& each) { return std::pair(cores[each.spec], each.duration); });
    simdjson::dom::parser parser;
    auto counters = parser.parse(ArgumentReader(data.rank).json(widest.measured()));
    double cycles = 0;
    double microseconds = 0;
    if (counters["aic_total_cycles"].get(cycles) != simdjson::SUCCESS ||
        counters["aicore_time(us)"].get(microseconds) != simdjson::SUCCESS || microseconds <= 0)
        return {};
    const double half = cycles / microseconds * 8192 / 1e6;
    return {half / 4, half / 2, half, 2 * half};
}

class OperatorGrouper {
public:
    OperatorGrouper(const RankData& data, const KernelOrigins& origins, const CallSignatures& signatures)
        : m_data(data), m_table(data.kernels), m_origins(origins), m_hashes(signatures.hashes),
          m_labels(data.rank.labels())
    {
    }

    std::pair<DeviceOperators, KernelOperators> run() &&
    {
        KernelOperators entries;
        reserveLarge(entries.all, m_table.kernels.size());
        for (const Kernel& kernel : m_table.kernels)
            entries.all.push_back(add(kernel));
        DeviceOperators result;
        const std::vector<std::uint32_t> merged = describeGroups(result.all);
        for (KernelOperators::Entry& entry : entries.all)
            entry.op = merged[entry.op];
        result.whole = usesIn(m_table, m_origins, entries, result.all.size(), {m_data.summary(), {}, false});
        result.counted = usesIn(m_table, m_origins, entries, result.all.size(), {m_data.summary(), {}, true});
        result.peaks = peaksOf(m_data.summary().deviceProperties);
        if (result.peaks == DevicePeaks())
            result.peaks = peaksFromCounters(m_data);
        return {std::move(result), std::move(entries)};
    }

private:
    struct Group {
        const Kernel* longest = nullptr;
        bool isOperator = false;
        std::pair<EventId, EventId> call{kNoEvent,
                                         kNoEvent}; ///< The latest: its operator, and the graph's launch.
    };

    KernelOperators::Entry add(const Kernel& kernel)
    {
        const KernelSpec& spec = m_table.specOf(kernel);
        const KernelOrigin origin = m_origins.of(m_table, kernel);
        const bool communicates = spec.kind == KernelClass::Communication;
        // What is around a graph's launch did not ask for its kernels.
        const bool isOperator =
            origin.op != kNoEvent && spec.inputShapes == 0 && !communicates &&
            ((spec.traits & Replayed) == 0 || origin.isInherited || origin.op == kernel.id);
        std::pair<LabelId, std::uint64_t> key{kNoLabel, communicates ? spec.type | std::uint64_t(1) << 32
                                                                     : kernel.spec};
        if (isOperator) {
            m_last = lowerBoundNear(std::span(m_hashes), m_last, origin.op,
                                    &std::pair<EventId, std::uint64_t>::first);
            key = {origin.opLabel, m_last < m_hashes.size() && m_hashes[m_last].first == origin.op
                                       ? m_hashes[m_last].second
                                       : 0};
        }
        const auto [known, isNew] = m_numbers.try_emplace(key, std::uint32_t(m_groups.size()));
        if (isNew)
            m_groups.push_back({&kernel, isOperator});
        Group& group = m_groups[known->second];
        group.longest = kernel.duration > group.longest->duration ? &kernel : group.longest;
        const std::pair call(origin.op, origin.isInherited ? origin.launch : kNoEvent);
        return {known->second, !isOperator || std::exchange(group.call, call) != call};
    }

    /// Returns the row of each group. Groups that differ only in what changes no cost share one.
    std::vector<std::uint32_t> describeGroups(std::vector<DeviceOperator>& rows) const
    {
        std::vector<std::uint32_t> byEvent(m_groups.size());
        std::iota(byEvent.begin(), byEvent.end(), 0);
        std::ranges::sort(byEvent, {}, [&](std::uint32_t index) {
            return std::pair(m_origins.of(m_table, *m_groups[index].longest).op, index);
        });
        ArgumentReader reader(m_data.rank);
        StringPool identities;
        std::vector<std::uint32_t> merged(m_groups.size());
        for (const std::uint32_t index : byEvent) {
            throwIfStopped(m_data.stop);
            DeviceOperator row = describe(m_groups[index], reader);
            merged[index] = identities.intern(row.name + '\n' + row.shapes + '\n' + row.types + '\n' +
                                              char(row.kind) + std::to_string(row.cost.flops.value_or(0)) +
                                              ' ' + std::to_string(row.cost.bytes.value_or(0)));
            if (merged[index] == rows.size())
                rows.push_back(std::move(row));
        }
        return merged;
    }

    DeviceOperator describe(const Group& group, ArgumentReader& reader) const
    {
        const KernelSpec& spec = m_table.specOf(*group.longest);
        const KernelOrigin origin = m_origins.of(m_table, *group.longest);
        const std::string_view name = m_table.texts[spec.name];
        DeviceOperator row{.kernel = std::string(name),
                           .module = std::string(m_origins.moduleOf(origin)),
                           .source =
                               origin.source == kNoLabel ? "" : std::string(m_labels->names[origin.source]),
                           .cores = coresOfKernel(name)};
        row.name =
            group.isOperator ? std::string(m_labels->at(origin.opLabel).group) : shortNameOf(m_table, spec);
        row.kind = classOfKernel(m_table, spec, group.isOperator ? row.name : "", origin.phase);
        row.isAttributed = group.isOperator || spec.inputShapes != 0;
        if (group.isOperator) {
            const std::string json = reader.json(origin.op);
            std::tie(row.shapes, row.types) = inputTextsOf(json);
            CallInputs inputs = torchInputs(json);
            for (Tensor& tensor : inputs.inputs) { // Ranges record shapes without types.
                if (row.types.empty() && tensor.isPresent && multipliesMatrices(row.kind))
                    tensor.bits = bitsOfProductKernel(name);
            }
            row.cost = origin.op == group.longest->id ? compiledCost(row.kind, json)
                                                      : torchCost(row.name, name, row.kind, inputs);
        } else if (spec.kind == KernelClass::Compute) {
            row.shapes = m_table.texts[spec.inputShapes];
            row.types = m_table.texts[spec.inputTypes];
            row.cost = ascendCost(row.name, row.kind, kernelInputs(m_table, spec));
        }
        if (row.cost.precision == Precision::Float && row.cores == Cores::Tensor &&
            !name.starts_with("Cijk_"))
            row.cost.precision = Precision::TensorFloat;
        return row;
    }

    const RankData& m_data;
    const KernelTable& m_table;
    const KernelOrigins& m_origins;
    const std::vector<std::pair<EventId, std::uint64_t>>& m_hashes;
    std::shared_ptr<const Labels> m_labels;
    std::size_t m_last = 0;
    HashMap<std::pair<LabelId, std::uint64_t>, std::uint32_t> m_numbers;
    std::vector<Group> m_groups;
};

} // namespace

KernelScope::KernelScope(const RankSummary& summary, std::optional<StepNumber> step, bool countedOnly)
{
    if (!step && !countedOnly)
        return;
    m_starts.emplace();
    for (const Step* each : stepsOf(summary, step))
        (*m_starts)[each->number] = each->number == kNoStep && each->stretch ? each->stretch->begin : kNoTime;
}

bool KernelScope::holds(const Kernel& kernel) const
{
    if (!m_starts)
        return true;
    const auto found = m_starts->find(kernel.step);
    return found != m_starts->end() && kernel.start >= found->second;
}

std::pair<DeviceOperators, KernelOperators>
deviceOperatorsOf(const RankData& data, const KernelOrigins& origins, const CallSignatures& signatures)
{
    STEPSCOPE_TASK("group device operators");
    return OperatorGrouper(data, origins, signatures).run();
}

namespace {

const FarWork<StepNumber, std::vector<OperatorUse>>
    kFarUses("operator-uses", [](const RunPtr& run, const StepNumber& step, const std::stop_token&) {
        return operatorUses(onlyRankOf(run), step, false);
    });

} // namespace

std::vector<OperatorUse> operatorUses(const Rank& rank, std::optional<StepNumber> step, bool countedOnly)
{
    const auto operators = rank.result<DeviceOperators>();
    if (!operators || !step)
        return !operators ? std::vector<OperatorUse>() : countedOnly ? operators->counted : operators->whole;
    if (const Far far{rank}) {
        std::vector<OperatorUse> uses = kFarUses.ask(far, *step);
        uses.resize(operators->all.size());
        return uses;
    }
    return usesIn(*rank.kernels(), *rank.result<KernelOrigins>(), *rank.result<KernelOperators>(),
                  operators->all.size(), {rank.summary(), step, false});
}

} // namespace stepscope
