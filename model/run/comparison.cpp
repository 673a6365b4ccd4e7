#include "model/run/comparison.h"

#include "model/core/decimal.h"
#include "model/core/hash_map.h"
#include "model/core/median.h"
#include "model/rank/communication/communication.h"
#include "model/rank/memory/holders.h"
#include "model/rank/steps/step_times.h"
#include "model/run/device_comparison.h"

#include <QCoreApplication>

#include <cmath>
#include <utility>

namespace stepscope {
namespace {

constexpr std::size_t kFewestForNoise = 3;

/// Collectives are numbered anew in every step, and lines of Python and categories change between releases.
std::string identityOf(OperatorKey& key)
{
    if (key.role == Role::Communication)
        key.name = collectiveName(key.type.empty() ? key.name : key.type);
    if (const std::size_t close = key.name.find("): ");
        key.role == Role::PythonFrame && close != std::string::npos) {
        if (const std::size_t open = key.name.rfind('(', close); open != std::string::npos)
            key.name.erase(open, close + 1 - open);
    }
    return char(key.kind) + (key.tree ? std::to_string(*key.tree) : std::string()) + '\xFF' + key.name;
}

/// How a figure varies from step to step on one side.
struct Variation {
    std::optional<double> spread;
    double steps = 1; ///< That its mean is taken over.

    Variation(const std::vector<Nanos>& bySteps, const RankSelection& side)
    {
        if (bySteps.size() >= kFewestForNoise)
            spread = double(spreadOf(bySteps));
        if (!side.step)
            steps = std::max(1.0, double(stepsOf(side.ranks.front()->summary()).size()));
    }
};

/// Twice the standard error of the difference. That shrinks with more steps and the drift between runs does
/// not, so the quieter side's spread is its floor.
std::optional<Nanos> noiseOf(const Variation& baseline, const Variation& current)
{
    if (!baseline.spread && !current.spread)
        return std::nullopt;
    const double before = baseline.spread ? *baseline.spread : *current.spread;
    const double now = current.spread.value_or(before);
    const double error = std::sqrt(before * before / baseline.steps + now * now / current.steps);
    return Nanos(2 * std::max(error, std::min(before, now)));
}

/// The figures of each step of one side.
struct StepSeries {
    std::vector<Nanos> duration, computing, communication, free;

    void add(const Step& step)
    {
        duration.push_back(step.time);
        if (step.breakdown) {
            computing.push_back(step.breakdown->computing);
            communication.push_back(step.breakdown->notOverlapped);
            free.push_back(*step.idle());
        }
    }
};

struct Side {
    const RankSelection& selection;
    MeanStep mean;
    StepSeries chosen;
    StepSeries firstRank; ///< All of its counted steps, which show the noise.

    explicit Side(const RankSelection& side) : selection(side), mean(meanStepOf(side.ranks, side.step))
    {
        for (const Rank* rank : selection.ranks) {
            for (const Step* step : stepsOf(rank->summary(), selection.step))
                chosen.add(*step);
        }
        for (const Step* step : stepsOf(selection.ranks.front()->summary()))
            firstRank.add(*step);
    }
};

void compareSteps(Side baseline, Side current, Comparison& result)
{
    if (baseline.mean.time <= 0 || current.mean.time <= 0)
        return;
    const auto differenceOf = [&](Nanos before, Nanos now, std::vector<Nanos> StepSeries::* figure) {
        return Difference{before, now,
                          noiseOf({baseline.firstRank.*figure, baseline.selection},
                                  {current.firstRank.*figure, current.selection})};
    };
    result.meanStep = differenceOf(baseline.mean.time, current.mean.time, &StepSeries::duration);
    result.medianStep = {lowerMedian(baseline.chosen.duration), lowerMedian(current.chosen.duration),
                         result.meanStep->noise};
    const auto& before = baseline.mean.parts;
    const auto& now = current.mean.parts;
    if (!before || !now)
        return;
    result.parts = {{differenceOf(before->computing, now->computing, &StepSeries::computing), "computing",
                     QCoreApplication::translate("Compare", "Computing")},
                    {differenceOf(before->notOverlapped, now->notOverlapped, &StepSeries::communication),
                     "communication",
                     QCoreApplication::translate("Compare", "Communication, not overlapped")},
                    {differenceOf(baseline.mean.idle(), current.mean.idle(), &StepSeries::free), "free",
                     QCoreApplication::translate("Compare", "Idle")}};
}

/// Python frames, runtime calls and annotations only repeat these, or wait for them.
void keepOperators(std::vector<OperatorChange>& changes)
{
    const auto isOperator = [](const OperatorChange& change) {
        return change.key.kind == WorkKind::Device || change.key.kind == WorkKind::Host;
    };
    if (std::ranges::any_of(changes, isOperator))
        std::erase_if(changes, [&](const OperatorChange& each) {
            return !isOperator(each) && each.key.phase != Phase::Input;
        });
}

/// The operators' costs in a few evenly spread steps of a rank.
class SampledSteps {
public:
    SampledSteps(const Rank& rank, const std::stop_token& stop)
    {
        constexpr std::size_t kMostSteps = 9;
        const std::vector<const Step*> steps = stepsOf(rank.summary());
        m_costs.resize(steps.size() < kFewestForNoise ? 0 : std::min(steps.size(), kMostSteps));
        for (std::size_t index = 0; index < m_costs.size(); ++index) {
            const StepNumber step = steps[index * steps.size() / m_costs.size()]->number;
            for (Operator& each : operatorsOf(rank, {.step = step}, stop))
                m_costs[index][identityOf(each.key)] += each.cost();
        }
    }

    /// Empty if it is in none of them.
    std::vector<Nanos> costsOf(const std::string& identity) const
    {
        std::vector<Nanos> costs;
        costs.reserve(m_costs.size());
        for (const auto& step : m_costs)
            costs.push_back(step.contains(identity) ? step.at(identity) : 0);
        if (std::ranges::count(costs, 0) == std::ssize(costs))
            costs.clear();
        return costs;
    }

private:
    std::vector<HashMap<std::string, Nanos>> m_costs;
};

std::optional<std::int64_t> numberOption(const Scope& scope, const char* key)
{
    const std::string_view text = scope.option(key);
    const std::optional<std::int64_t> number = parseInteger(text);
    if (!text.empty() &&
        (!number || (std::string_view(key) == "baseline-rank" && !std::in_range<int>(*number))))
        throw UsageError(QCoreApplication::translate("Compare", "--%1 takes a number, and not \"%2\".")
                             .arg(toQString(key), toQString(text)));
    return number;
}

} // namespace

bool OperatorChange::waits() const
{
    return key.role == Role::Communication || key.role == Role::HostCommunication ||
           key.role == Role::HostWait || key.role == Role::DeviceWait;
}

std::optional<double> Comparison::slowdown() const
{
    if (!medianStep)
        return std::nullopt;
    return 100 * double(medianStep->delta()) / double(medianStep->baseline);
}

RunPtr partOf(const RunPtr& run, std::optional<int> rank, std::optional<StepNumber> step)
{
    auto part = std::make_shared<Run>(*run);
    QStringList names;
    if (rank) {
        std::erase_if(part->ranks,
                      [&](const RankEntry& entry) { return entry.number != *rank || !entry.rank; });
        if (part->ranks.empty())
            throw UsageError(
                QCoreApplication::translate("Compare", "There is no rank %1 to compare with.").arg(*rank));
        names << QCoreApplication::translate("Compare", "rank %1").arg(*rank);
    }
    if (step) {
        if (!std::ranges::binary_search(part->stepNumbers(), *step))
            throw UsageError(
                QCoreApplication::translate("Compare", "There is no step %1 to compare with.").arg(*step));
        part->onlyStep = step;
        names << QCoreApplication::translate("Compare", "step %1").arg(*step);
    }
    if (!names.isEmpty())
        part->name = names.join(u", ").toStdString();
    return part;
}

RunPtr baselineOf(const RunPtr& run, const Scope& scope)
{
    const std::optional<int> rank = numberOption(scope, "baseline-rank");
    const std::optional<StepNumber> step = numberOption(scope, "baseline-step");
    return rank || step ? partOf(scope.baseline ? scope.baseline : run, rank, step) : scope.baseline;
}

std::vector<OperatorChange> operatorChanges(const RankSelection& baseline, const RankSelection& current,
                                            const std::stop_token& stop)
{
    std::vector<OperatorChange> changes;
    StringPool identities;
    for (const RankSelection* side : {&current, &baseline}) {
        const bool isCurrent = side == &current;
        constexpr Nanos kPrecision = 1'000'000'000'000;
        const double perStep = double(side->perStep(kPrecision)) / kPrecision;
        for (Operator& each : operatorsOf(side->ranks, {.step = side->step, .countedOnly = true}, stop)) {
            if (each.key.parallel)
                continue;
            const std::uint32_t row = identities.intern(identityOf(each.key));
            if (row == changes.size())
                changes.push_back({{}, each.key});
            OperatorChange& change = changes[row];
            (isCurrent ? change.inCurrent : change.inBaseline) = true;
            (isCurrent ? change.current : change.baseline) += each.cost();
            (isCurrent ? change.currentCalls : change.baselineCalls) +=
                double(each.count.value_or(0)) * perStep;
        }
    }
    for (OperatorChange& change : changes) {
        change.current = current.perStep(change.current);
        change.baseline = baseline.perStep(change.baseline);
    }
    std::ranges::stable_sort(changes, std::greater(), &OperatorChange::delta);
    return changes;
}

Comparison compare(const Run& run, const Scope& scope, const Run& baseline, const std::stop_token& stop)
{
    const RankSelection current = RankSelection::of(run, scope);
    const RankSelection before = current.counterpartIn(baseline);
    Comparison result{.baselineName = toQString(baseline.name)};
    if (current.ranks.empty() || before.ranks.empty())
        return result;
    compareSteps(Side(before), Side(current), result);
    if (!result.medianStep)
        result.memory = peakChangeText(*current.ranks.front(), *before.ranks.front(), result.baselineName);
    if (holdsOnlyMemory(run) || holdsOnlyMemory(baseline))
        return result;
    result.operators = operatorChanges(before, current, stop);
    keepOperators(result.operators);
    sortLargestFirst(result.operators);
    result.baselineDevice = before.ranks.front()->summary().deviceProperties.name;
    result.currentDevice = current.ranks.front()->summary().deviceProperties.name;
    if (before.ranks.front()->summary().basis == KernelBasis::Device &&
        current.ranks.front()->summary().basis == KernelBasis::Device) {
        const auto firstOf = [](const RankSelection& side) {
            return RankSelection{{side.ranks.front()}, {side.numbers.front()}, side.step};
        };
        result.classes = deviceChanges(before, current, DeviceKey::Class, stop);
        result.modules = deviceChanges(firstOf(before), firstOf(current), DeviceKey::ModuleName, stop);
    }
    const SampledSteps stepsNow(*current.ranks.front(), stop);
    const SampledSteps stepsBefore =
        before.ranks.front() == current.ranks.front() ? stepsNow : SampledSteps(*before.ranks.front(), stop);
    for (OperatorChange& change : result.operators) {
        const std::string identity = identityOf(change.key);
        change.noise =
            noiseOf({stepsBefore.costsOf(identity), before}, {stepsNow.costsOf(identity), current});
        if (change.noise && result.meanStep) // Among many steady operators, some always differ by chance.
            change.noise = std::max(*change.noise, result.meanStep->baseline / 500);
    }
    return result;
}

void sortLargestFirst(std::vector<OperatorChange>& changes)
{
    // A shorter wait only mirrors some other change.
    std::ranges::stable_sort(changes, std::greater(), [](const OperatorChange& change) {
        return std::pair(!change.waits() || change.delta() > 0, std::abs(change.delta()));
    });
}

std::string collectiveName(std::string_view name)
{
    const OperationKind kind = operationKind(name);
    return std::string(kind == OperationKind::Other ? name : kindName(kind));
}

Nanos spreadOf(std::vector<Nanos> values)
{
    constexpr double kNormalScale = 1.4826;
    const Nanos median = lowerMedian(values);
    for (Nanos& value : values)
        value = -std::abs(value - median); // Of two middle deviations, the larger.
    return Nanos(-kNormalScale * double(lowerMedian(values)));
}

} // namespace stepscope
