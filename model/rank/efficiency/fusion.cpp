#include "model/rank/efficiency/fusion.h"

#include "model/rank/steps/step_times.h"

#include <stepscope/recorder.h>

#include <algorithm>
#include <set>

namespace stepscope {
namespace {

/// The kernels of one call, which follow each other on a stream.
struct DeviceCall {
    const DeviceOperator* op = nullptr;
    const std::string* stem = nullptr;
    KernelOrigin origin;
    std::vector<const Kernel*> kernels;
    Nanos time = 0;
    bool isTaken = false;

    bool is(std::initializer_list<std::string_view> stems) const
    {
        return std::ranges::any_of(stems, [this](std::string_view each) { return stem->contains(each); });
    }
    bool onlyMovesMemory() const
    {
        return !op->name.starts_with("triton_") &&
               (op->kind == WorkClass::Elementwise || op->kind == WorkClass::Reduction);
    }
};
using DeviceCalls = std::vector<DeviceCall*>;

bool holdsInOrder(const DeviceCalls& run,
                  std::initializer_list<std::initializer_list<std::string_view>> sequence)
{
    const auto* next = sequence.begin();
    for (const DeviceCall* call : run)
        next += next != sequence.end() && call->is(*next) ? 1 : 0;
    return next == sequence.end();
}

Fusion formOf(const DeviceCalls& run)
{
    if (holdsInOrder(run, {{"pow", "square"}, {"mean"}, {"sqrt"}, {"mul", "div"}}))
        return Fusion::Norm;
    if (holdsInOrder(run, {{"neg"}, {"cat"}, {"mul"}, {"add"}}))
        return Fusion::Rotary;
    if (run.size() <= 4 && holdsInOrder(run, {{"silu", "gelu", "swish"}, {"mul"}}))
        return Fusion::Gate;
    const auto norms = std::ranges::count_if(run, [](const DeviceCall* call) { return call->is({"norm"}); });
    return norms >= 20 ? Fusion::Clipping : Fusion::Elementwise;
}

Nanos timeOfCalls(const DeviceCalls& calls)
{
    Nanos time = 0;
    for (const DeviceCall* call : calls)
        time = saturatingSum(time, call->time);
    return time;
}

/// Among the calls on tensors of this size: the narrowest type's bits, and the most bytes a nanosecond.
std::pair<int, double> narrowestAndFastest(const DeviceCalls& calls, double elements)
{
    std::pair<int, double> found{64, 0};
    for (const DeviceCall* call : calls) {
        if (const CallCost& cost = call->op->cost; cost.largest == elements && cost.bytes)
            found = {std::min(found.first, std::max(16, cost.bits)),
                     std::max(found.second, *cost.bytes / double(std::max<Nanos>(1, call->time)))};
    }
    return found;
}

class FusionFinder {
public:
    FusionFinder(const RankData& data, const KernelOrigins& origins, const DeviceOperators& operators)
        : m_data(data), m_origins(origins), m_operators(operators)
    {
        for (const DeviceOperator& op : operators.all)
            m_stems.push_back(lowerCase(op.name.substr(0, op.name.find(" ("))));
    }

    FusionChances run(const KernelOperators& entries) &&
    {
        FusionChances result{.steps = readCalls(entries)};
        for (auto& [stream, calls] : m_streams) {
            for (const DeviceCall& call : calls)
                result.kernels += call.kernels.size();
            findAttention(calls);
            findOptimizer(calls);
            findLoss(calls);
            findRuns(calls);
        }
        for (auto& [form, chance] : m_chances) {
            for (auto& [name, saved] : chance.kernelFactors)
                saved = std::max(0.0, 1 - saved / std::max(1.0, m_timeByName[name]));
            result.all.push_back(std::move(chance));
        }
        return result;
    }

private:
    std::size_t readCalls(const KernelOperators& entries)
    {
        constexpr std::uint64_t kEnoughKernels = 20'000;
        constexpr std::size_t kMostKernels = 200'000;
        const KernelTable& table = m_data.kernels;
        const KernelScope counted(m_data.summary(), {}, true);
        std::set<StepNumber> steps;
        for (std::uint64_t kernels = 0; const Step* step : stepsOf(m_data.summary())) {
            if (step->kernels > 0 && kernels < kEnoughKernels)
                steps.insert(step->number);
            kernels += step->kernels;
        }
        HashMap<TextId, double> timeByName;
        for (std::size_t index = 0, taken = 0; index < table.kernels.size() && taken < kMostKernels;
             ++index) {
            const Kernel& kernel = table.kernels[index];
            const KernelSpec& spec = table.specOf(kernel);
            if (spec.kind != KernelClass::Compute || !steps.contains(kernel.step) || !counted.holds(kernel))
                continue;
            if (m_origins.of(table, kernel).op == kernel.id) // A compiler has fused what it can.
                continue;
            const std::uint32_t row = entries.all[index].op;
            std::vector<DeviceCall>& calls = m_streams[spec.stream];
            if (calls.empty() || entries.all[index].startsCall || calls.back().op != &m_operators.all[row])
                calls.push_back({&m_operators.all[row], &m_stems[row], m_origins.of(table, kernel)});
            calls.back().kernels.push_back(&kernel);
            calls.back().time += kernel.duration;
            timeByName[spec.name] += double(kernel.duration);
            ++taken;
        }
        for (const auto& [name, time] : timeByName)
            m_timeByName[std::string(table.texts[name])] = time;
        return steps.size();
    }

    /// A softmax between two products. Everything that touches its scores goes, in the backward pass too.
    void findAttention(std::vector<DeviceCall>& calls)
    {
        constexpr std::ptrdiff_t kReach = 8;
        constexpr double kShareOfPeak = 0.35; // What fused attention reaches.
        std::set<double> scores;
        for (auto call = calls.begin(); call != calls.end(); ++call) {
            const auto isProduct = [&](const DeviceCall& each) {
                return each.op->kind == WorkClass::MatrixProduct &&
                       each.op->cost.largest == call->op->cost.largest && each.is({"bmm", "batchmatmul"});
            };
            if (call->is({"softmax"}) && call->op->cost.largest > 0 &&
                std::any_of(call - std::min(kReach, call - calls.begin()), call, isProduct) &&
                std::any_of(call, call + std::min(kReach, calls.end() - call), isProduct))
                scores.insert(call->op->cost.largest);
        }
        DeviceCalls taken;
        double fused = 0;
        std::uint64_t places = 0;
        for (DeviceCall& call : calls) {
            const CallCost& cost = call.op->cost;
            // The scores have three sides or four, and so has no activation of their size.
            const bool isOwn =
                call.op->kind == WorkClass::MatrixProduct
                    ? call.is({"bmm", "batchmatmul"})
                    : std::ranges::count(call.op->shapes.substr(0, call.op->shapes.find(';')), ',') >= 2;
            if (!scores.contains(cost.largest) || !isOwn)
                continue;
            taken.push_back(&call);
            places += call.is({"softmax"}) && call.origin.phase != Phase::Backward ? 1 : 0;
            const double peak = m_operators.peaks.flopsFor(cost.precision);
            fused += !cost.flops ? 0
                     : peak > 0  ? std::min(double(call.time), *cost.flops / (kShareOfPeak * peak * 1000))
                                 : double(call.time);
        }
        add(Fusion::Attention, taken, fused, places);
    }

    /// A fused Adam moves the parameters seven times, one that works list by list about twenty times, and one
    /// that works parameter by parameter as much.
    void findOptimizer(std::vector<DeviceCall>& calls)
    {
        DeviceCalls taken;
        std::set<StepNumber> steps;
        bool isAdam = false;
        for (DeviceCall& call : calls) {
            if (call.origin.phase != Phase::Optimizer && call.op->kind != WorkClass::Optimizer)
                continue;
            call.isTaken = true;
            if (!multipliesMatrices(call.op->kind) && !call.is({"fused", "adam", "sgd", "apply", "triton"})) {
                taken.push_back(&call);
                steps.insert(call.kernels.front()->step);
                isAdam = isAdam || call.is({"sqrt"});
            }
        }
        if (isAdam || taken.size() >= 20 * steps.size())
            add(Fusion::Optimizer, taken, double(timeOfCalls(taken)) * (isAdam ? 0.4 : 0.7), steps.size());
    }

    /// A softmax by hand over the logits, which are the largest tensor that elementwise work touches. Fused,
    /// it reads them once in each pass and writes their gradient.
    void findLoss(std::vector<DeviceCall>& calls)
    {
        std::map<double, DeviceCalls> bySize;
        for (DeviceCall& call : calls) {
            if (call.onlyMovesMemory() && !call.isTaken && call.op->cost.bytes)
                bySize[call.op->cost.largest].push_back(&call);
        }
        if (bySize.empty())
            return;
        const auto& [elements, run] = *bySize.rbegin();
        if (!holdsInOrder(run, {{"max"}, {"sub"}, {"exp"}, {"sum"}}))
            return;
        const auto places =
            std::ranges::count_if(run, [](const DeviceCall* call) { return call->is({"exp"}); });
        const auto [bits, rate] = narrowestAndFastest(run, elements);
        add(Fusion::Loss, run, 3 * double(places) * elements * bits / 8 / rate, places);
    }

    void findRuns(std::vector<DeviceCall>& calls)
    {
        DeviceCalls run;
        for (auto call = calls.begin(); call != calls.end(); ++call) {
            // The other half of a gate is often computed between its activation and its product.
            if (call->op->kind == WorkClass::MatrixProduct && run.size() == 1 &&
                run.front()->is({"silu", "gelu", "swish"}) && call + 1 != calls.end() &&
                call[1].is({"mul"}) && call[1].onlyMovesMemory())
                continue;
            const bool fits = call->onlyMovesMemory() && !call->isTaken;
            const bool isGate = run.size() == 1 && run.front()->is({"silu", "gelu", "swish"});
            if (!fits || (!run.empty() && !isGate && call->origin.module != run.back()->origin.module))
                addRun(std::exchange(run, {}));
            if (fits)
                run.push_back(&*call);
        }
        addRun(run);
    }

    /// It must still read its input and write its result. Which other operands come from outside it is not
    /// recorded, so half of them count.
    void addRun(const DeviceCalls& run)
    {
        const Fusion form = formOf(run);
        if (run.size() < (form == Fusion::Gate ? 2U : 3U))
            return;
        const auto time = double(timeOfCalls(run));
        const double largest = std::ranges::max(run, {}, [](const DeviceCall* call) {
                                   return call->op->cost.largest;
                               })->op->cost.largest;
        double moved = 0;
        double tensors = 2;
        for (const DeviceCall* call : run) {
            const CallCost& cost = call->op->cost;
            moved += cost.bytes.value_or(0);
            tensors +=
                cost.largest == largest && !call->is({"copy"}) ? 0.5 * std::max(0, cost.operands - 1) : 0;
        }
        const auto [bits, bestRate] = narrowestAndFastest(run, largest);
        const auto longest = double(std::ranges::max(run, {}, &DeviceCall::time)->time);
        const double fused = bestRate > 0 ? std::max(tensors * largest * bits / 8, moved / 6) / bestRate
                                          : std::max(longest, time / 3);
        add(form, run, std::clamp(fused, std::min(time, 2000.0), time), 1);
    }

    void add(Fusion form, const DeviceCalls& calls, double fused, std::uint64_t places)
    {
        const Nanos time = timeOfCalls(calls);
        if (fused >= double(time))
            return;
        FusionChance& chance = m_chances[form];
        chance.form = form;
        chance.places += places;
        chance.time = saturatingSum(chance.time, time);
        chance.fused = saturatingSum(chance.fused, Nanos(fused));
        for (DeviceCall* call : calls) {
            call->isTaken = true;
            chance.kernels += call->kernels.size();
            for (const Kernel* kernel : call->kernels)
                chance
                    .kernelFactors[std::string(m_data.kernels.texts[m_data.kernels.specOf(*kernel).name])] +=
                    double(kernel->duration) * (1 - fused / double(time));
        }
        if (time <= m_longest[form])
            return;
        m_longest[form] = time;
        const DeviceCall& longest = *std::ranges::max(calls, {}, &DeviceCall::time);
        chance.module = m_origins.moduleOf(longest.origin);
        chance.source =
            longest.origin.source == kNoLabel ? "" : m_data.rank.label(longest.origin.source).name;

        chance.span = {longest.kernels.front()->start, longest.kernels.front()->end()};
        chance.track = longest.kernels.front()->track;
    }

    const RankData& m_data;
    const KernelOrigins& m_origins;
    const DeviceOperators& m_operators;
    std::vector<std::string> m_stems;
    std::map<TextId, std::vector<DeviceCall>> m_streams;
    std::map<std::string, double> m_timeByName;
    std::map<Fusion, FusionChance> m_chances;
    std::map<Fusion, Nanos> m_longest;
};

} // namespace

FusionChances fusionChancesOf(const RankData& data, const KernelOrigins& origins,
                              const DeviceOperators& operators, const KernelOperators& entries)
{
    STEPSCOPE_TASK("find unfused work");
    return FusionFinder(data, origins, operators).run(entries);
}

} // namespace stepscope
