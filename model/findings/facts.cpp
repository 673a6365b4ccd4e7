#include "model/findings/facts.h"

#include "model/core/median.h"
#include "model/core/parallel.h"
#include "model/findings/rules.h"
#include "model/rank/operators/selection.h"
#include "model/rank/steps/step_times.h"
#include "model/rank/steps/step_trace.h"
#include "model/run/layout.h"
#include "model/run/stages.h"

#include <array>
#include <cmath>

namespace stepscope {
namespace {

constexpr std::array kParts = {&StepCosts::duration, &StepCosts::computing, &StepCosts::communication,
                               &StepCosts::input,    &StepCosts::host,      &StepCosts::unexplained,
                               &StepCosts::copying};

template <typename Steps>
auto* findIn(Steps& steps, StepNumber number)
{
    const auto found = std::ranges::lower_bound(steps, number, {}, &Steps::value_type::number);
    return found != steps.end() && found->number == number ? &*found : nullptr;
}

void addIdleTime(RankFacts& facts)
{
    for (const IdleTotal& total : facts.idle->totals) {
        StepCosts* step = total.stream == kWholeDevice ? findIn(facts.steps, total.step) : nullptr;
        if (step && (total.cause == IdleCause::Host || total.cause == IdleCause::Launch)) {
            step->input += total.duringInput;
            step->host += total.duration - total.duringInput;
        } else if (step && total.cause == IdleCause::Unknown) {
            step->unexplained += total.duration;
        }
    }
}

/// A device that feeds itself from a queue waits for its batch in the step interval.
void addQueueWaits(RankFacts& facts, const AverageStep* average)
{
    const Queues* queues = facts.queues.get();
    const bool ranEmpty = queues && warningOf(*queues) != QueueWarning::None;
    if (!ranEmpty && !(average && average->reported))
        return;
    constexpr std::uint64_t kFewestBatches = 4; // The first ones always find the queues empty.
    facts.inputIsGuessed =
        !ranEmpty || std::max(queues->host.value_or(QueueCounts()).total,
                              queues->device.value_or(QueueCounts()).total) < kFewestBatches;
    const auto trace =
        average && average->figures.times.interval > 0 ? facts.rank->result<StepTrace>() : nullptr;
    const std::optional<double> meanGet = !ranEmpty                        ? std::nullopt
                                          : queues->mode == FeedMode::Feed ? queues->meanGet
                                                                           : queues->meanGetNext;
    for (StepCosts& step : facts.steps) {
        const TracedStep* traced = trace ? findIn(trace->steps, step.number) : nullptr;
        step.input =
            std::min<Nanos>(traced ? traced->interval : std::llround(meanGet.value_or(0)), step.duration);
    }
}

RankFacts readRank(const RankEntry& entry, std::optional<StepNumber> onlyStep)
{
    const Rank& rank = *entry.rank;
    RankFacts facts{.number = entry.number,
                    .rank = &rank,
                    .idle = rank.result<IdleTime>(),
                    .slowdowns = rank.result<Slowdowns>(),

                    .memory = rank.result<MemoryUse>(),
                    .queues = rank.result<Queues>()};
    facts.knowsLaunches = facts.idle && facts.idle->delays.count > 0;
    for (const Step& step : rank.summary().steps) {
        if (!step.isCounted() && (step.number != onlyStep || step.time <= 0))
            continue;
        const Breakdown work = step.breakdown.value_or(Breakdown());
        StepCosts costs{.number = step.number,
                        .duration = step.time,
                        .computing = work.computing,
                        .communication = work.notOverlapped,
                        .copying = work.copying,
                        .kind = step.kind};
        if (!facts.knowsLaunches)
            costs.input = std::min(std::max<Nanos>(0, costs.own() - costs.computing), step.input.value_or(0));
        facts.knowsInput = facts.knowsInput || step.input;
        facts.steps.push_back(costs);
    }
    if (facts.idle)
        addIdleTime(facts);
    if (facts.knowsInput)
        return facts;
    const auto average = rank.result<AverageStep>();
    addQueueWaits(facts, average.get());
    facts.knowsInput = bool(facts.queues);
    return facts;
}

} // namespace

const StepCosts* RankFacts::find(StepNumber step) const
{
    return findIn(steps, step);
}

Facts::Facts(const RunPtr& run, std::optional<StepNumber> onlyStep, const std::stop_token& token)
    : step(onlyStep), stop(token)
{
    const std::vector<const RankEntry*> entries = Scope().ranksOf(*run);
    ranks.resize(entries.size());
    parallelFor(entries.size(), coreCount(), [&](std::size_t index, int) {
        throwIfStopped(stop);
        ranks[index] = readRank(*entries[index], step);
    });
    meanStep = meanStepOf(RankSelection::of(*run, {}).ranks, step);
    collectives = matchCollectives(run, stop);
    findMedianSteps();
    outliers = outlyingSteps(medianSteps);
    usual = {step && !outliers.contains(*step) ? step : std::nullopt, outliers};
    averageUsualSteps();
    replay = replayOf(run, usual.only, stop);
    if (replay && !replay->hasAnyOf(usual))
        replay.reset();

    Layout layout(*run);
    layout.assumeStages(stagesFromTransfers(*collectives));
    hasAllRanks = layout.worldSize() == std::ssize(ranks);
    const bool hasMeans = std::ranges::any_of(ranks, &RankFacts::usualSteps);
    for (RankFacts& rank : ranks) {
        rank.stage = layout.stageOf(rank.number).value_or(0);
        if (rank.usualSteps > 0 || !hasMeans)
            stages[rank.stage].push_back(&rank);
    }
}

void Facts::findMedianSteps()
{
    std::map<StepNumber, std::vector<const StepCosts*>> byNumber;
    for (const RankFacts& rank : ranks) {
        for (const StepCosts& costs : rank.steps)
            byNumber[costs.number].push_back(&costs);
    }
    for (const auto& [number, all] : byNumber) {
        StepCosts& median = medianSteps[number] = {.number = number, .kind = all.front()->kind};
        std::vector<Nanos> values(all.size());
        for (const auto part : kParts) {
            std::ranges::transform(all, values.begin(), part);
            median.*part = lowerMedian(values);
        }
        // Of two middle ranks the slower, since a job's step is not over before that one's is.
        std::ranges::transform(all, values.begin(), [](const StepCosts* costs) { return -costs->duration; });
        median.duration = -lowerMedian(values);
    }
}

void Facts::averageUsualSteps()
{
    for (RankFacts& rank : ranks) {
        // An exporter may trace more steps than it keeps kernels for.
        const bool hasWork =
            std::ranges::any_of(rank.steps, [](const StepCosts& each) { return each.computing > 0; });
        Nanos input = 0;
        Nanos timed = 0;
        for (const StepCosts& costs : rank.steps) {
            if (!isUsual(costs.number))
                continue;
            input = saturatingSum(input, costs.input);
            ++timed;
            if (hasWork && !step && costs.computing + costs.communication == 0)
                continue;
            ++rank.usualSteps;
            for (const auto part : kParts)
                rank.mean.*part = saturatingSum(rank.mean.*part, costs.*part);
        }
        for (const auto part : kParts)
            rank.mean.*part /= std::max<Nanos>(1, rank.usualSteps);
        rank.mean.input = input / std::max<Nanos>(1, timed); // It is known without kernels too.
    }
}

const RankFacts* Facts::find(int number) const
{
    const auto found = std::ranges::lower_bound(ranks, number, {}, &RankFacts::number);
    return found != ranks.end() && found->number == number ? &*found : nullptr;
}

const RankGraph* Facts::graphOf(int rank) const
{
    if (!replay)
        return nullptr;
    const std::vector<RunGraph::Part>& parts = replay->graph().parts;
    const auto found = std::ranges::lower_bound(parts, rank, {}, &RunGraph::Part::number);
    return found != parts.end() && found->number == rank ? found->graph.get() : nullptr;
}

Nanos Facts::waiting(int rank, Nanos Waiting::* part) const
{
    const auto steps = collectives->waiting.find(rank);
    if (steps == collectives->waiting.end())
        return 0;
    const RankFacts* captured = find(rank);
    const RankFacts& counted = captured ? *captured : *stages.begin()->second.front();
    Nanos sum = 0;
    for (const auto& [number, each] : steps->second)
        sum += isUsual(number) && counted.find(number) ? each.*part : 0;
    return sum / std::max<Nanos>(1, counted.usualSteps);
}

void Facts::forEachTransfer(const RankFacts& rank,
                            const std::function<void(const Collective&, Nanos)>& visit) const
{
    for (const Collective& collective : collectives->all) {
        const auto members = collectives->membersOf(collective);
        const auto own = std::ranges::lower_bound(members, rank.number, {}, &Participant::rank);
        if (own == members.end() || own->rank != rank.number || !isUsual(collective.step) ||
            !rank.find(collective.step))
            continue;
        const Operation& operation = *own->operation;
        visit(collective,
              std::min(collective.transfer, operation.duration - std::max<Nanos>(0, operation.overlapped)));
    }
}

Facts::Ranks Facts::deviceRanks() const
{
    Ranks chosen;
    for (const auto& [stage, peers] : stages) {
        Ranks recorded;
        std::ranges::copy_if(peers, std::back_inserter(recorded),
                             [](const RankFacts* rank) { return rank->idle && rank->mean.computing > 0; });
        if (!recorded.empty())
            chosen.push_back(
                &medianRank(recorded, [](const RankFacts& each) { return each.mean.computing; }));
    }
    return chosen;
}

const RankFacts& Facts::typical(const Measure& measure) const
{
    const RankFacts* worst = &medianRank(stages.begin()->second, measure);
    for (const auto& [stage, peers] : stages) {
        const RankFacts& median = medianRank(peers, measure);
        if (measure(median) > measure(*worst))
            worst = &median;
    }
    return *worst;
}

const RankFacts& Facts::typical(Nanos StepCosts::* part) const
{
    return typical([part](const RankFacts& rank) { return rank.mean.*part; });
}

const RankFacts& medianRank(const Facts::Ranks& ranks, const Facts::Measure& measure)
{
    std::vector<std::pair<Nanos, const RankFacts*>> measured;
    measured.reserve(ranks.size());
    for (const RankFacts* rank : ranks)
        measured.emplace_back(measure(*rank), rank);
    return *lowerMedian(measured).second;
}

} // namespace stepscope
