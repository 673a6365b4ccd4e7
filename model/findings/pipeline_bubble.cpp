#include "model/findings/rules.h"

namespace stepscope {
namespace {

/// An end stage sends once and receives once for each micro-batch; the others do twice that.
Nanos microBatchesOf(const Facts& facts)
{
    Nanos fewest = 0;
    for (const Collectives::RankPart& part : facts.collectives->ranks) {
        const RankFacts& rank = *facts.find(part.number);
        const Nanos transfers = std::ranges::count_if(part.data->operations, [&](const Operation& operation) {
            return isPointToPoint(operation.kind) && facts.isUsual(operation.step);
        });
        const Nanos batches = transfers / 2 / std::max<Nanos>(1, rank.usualSteps);
        if (batches > 0 && (fewest == 0 || batches < fewest))
            fewest = batches;
    }
    return fewest;
}

/// Some ranks of a stage may have only the exporter's totals.
const RankFacts& withKernels(const Facts& facts, const RankFacts& rank)
{
    const Facts::Ranks recorded = facts.deviceRanks();
    const auto peer = std::ranges::find(recorded, rank.stage, &RankFacts::stage);
    return peer == recorded.end() ? rank : **peer;
}

/// Even the busiest stage waits while the pipeline fills and drains.
void checkFilling(Inquiry& inquiry, const RankFacts& busiest)
{
    constexpr Thresholds kWorthMentioning{.hint = 0.2, .problem = kOnlyHint.problem};
    Nanos reported = 0;
    for (const Step& step : busiest.rank->summary().steps)
        reported += step.reported && inquiry.facts.isUsual(step.number) ? step.bubble.value_or(0) : 0;
    const Nanos wait =
        std::max(inquiry.facts.waiting(busiest.number, &Waiting::exposedPointToPoint) +
                     inquiry.facts.waiting(busiest.number, &Waiting::exposedWait),
                 std::min(busiest.mean.communication, reported / std::max<Nanos>(1, busiest.usualSteps)));
    const Finding* slowRank = inquiry.earlier("slow-rank");
    if (!inquiry.weigh(wait, kWorthMentioning) || (slowRank && slowRank->severity == Severity::Problem))
        return;
    inquiry.add(
        {.subject = "pipeline",
         .cost = wait,
         .title = Findings::tr("The pipeline is slow to fill and drain"),
         .message = Findings::tr("Even the busiest pipeline stage waits %1 a step for the others.")
                        .arg(formatDuration(wait)),
         .detail =
             Findings::tr(
                 "Stage %1 spends that in sends, receives and waits for collectives, and computes for %2.")
                 .arg(busiest.stage)
                 .arg(formatDuration(busiest.mean.computing)),
         .advice = Findings::tr("Use more micro-batches, or an interleaved schedule."),
         .evidence = {.page = "ranks", .rank = busiest.number}});
}

} // namespace

void checkPipelineBubble(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    const Nanos microBatches = microBatchesOf(facts);
    if (facts.stages.size() < 2) {
        if (microBatches > 1)
            inquiry.cannotCheck(facts.ranks.front().advice(Topic::RecordStages));
        return;
    }
    const auto computingOf = [](const RankFacts& rank) { return rank.mean.computing; };
    const RankFacts& busiest = facts.typical(computingOf);
    const RankFacts* lightest = &busiest;
    Nanos sum = 0;
    for (const auto& [stage, peers] : facts.stages) {
        const RankFacts& median = medianRank(peers, computingOf);
        sum += median.mean.computing;
        lightest = median.mean.computing < lightest->mean.computing ? &median : lightest;
    }
    const Nanos mean = sum / std::ssize(facts.stages);
    std::map<int, double> factors;
    for (const auto& [stage, peers] : facts.stages) {
        for (const RankFacts* rank : peers)
            factors[rank->number] =
                double(mean) / double(std::max<Nanos>(1, medianRank(peers, computingOf).mean.computing));
    }
    const auto verdict =
        inquiry.judge({.factors = {[factors](const WhatIf::Work& work) {
                           return work.node.kind == PathKind::Compute && factors.contains(work.rank)
                                      ? factors.at(work.rank)
                                      : 1;
                       }}},
                      std::min(busiest.mean.computing - mean, lightest->mean.communication));
    if (!verdict || verdict->severity != Severity::Problem)
        checkFilling(inquiry, busiest);
    if (!verdict)
        return;
    const Nanos cost = verdict->cost;
    inquiry.add(
        {.rank = facts.stages.at(busiest.stage).size() == 1 ? std::optional(busiest.number) : std::nullopt,
         .subject = "stage " + std::to_string(busiest.stage),

         .title = Findings::tr("Pipeline stage %1 has too much work").arg(busiest.stage),
         .message = Findings::tr("Pipeline stages out of balance cost %1 a step.").arg(formatDuration(cost)),
         .detail =
             joined(Findings::tr("Stage %1 computes for %2 a step, and stage %3 only for %4.")
                        .arg(QString::number(busiest.stage), formatDuration(busiest.mean.computing),
                             QString::number(lightest->stage), formatDuration(lightest->mean.computing)),
                    heavierOperators(facts, withKernels(facts, busiest), withKernels(facts, *lightest)).text),
         .advice = busiest.advice(Topic::FixStages),
         .evidence = {.page = "ranks", .rank = busiest.number}},
        *verdict);
}

} // namespace stepscope
