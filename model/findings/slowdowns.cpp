#include "model/findings/rules.h"

#include <QLocale>

#include <algorithm>

namespace stepscope {

// The rules `garbage-collection` and `throttling`: causes outside the job's own work.

namespace {

constexpr double kThrottledBelow = 0.95; // Of the highest frequency.

using SlowdownsByRank = std::map<int, std::shared_ptr<const Slowdowns>>;

SlowdownsByRank slowdownsByRank(const Facts& facts)
{
    SlowdownsByRank all;
    for (const RankFacts& rank : facts.ranks) {
        if (rank.slowdowns)
            all[rank.number] = rank.slowdowns;
    }
    return all;
}

/// Visits where each of the rank's usual steps lies.
void forEachUsualStep(const Facts& facts, const RankFacts& rank,
                      const std::function<void(const Step&)>& visit)
{
    for (const Step& step : rank.rank->summary().steps) {
        if (rank.slowdowns && step.stretch && step.isCounted() && facts.isUsual(step.number))
            visit(step);
    }
}

} // namespace

void checkGarbageCollection(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    const RankFacts* worst = nullptr;
    Place longest;
    Nanos all = 0;
    std::set<int> ranks;
    for (const RankFacts& rank : facts.ranks) {
        forEachUsualStep(facts, rank, [&](const Step& step) {
            for (const TimeSpan span : rank.slowdowns->collections) {
                if (span.begin < step.hostRange()->begin || span.begin >= step.hostRange()->end)
                    continue;
                all += span.length() / std::max<Nanos>(1, rank.usualSteps);
                ranks.insert(rank.number);
                if (span.length() > longest.span.length()) {
                    longest = {rank.number, span};
                    worst = &rank;
                }
            }
        });
    }
    if (!worst || !inquiry.weigh(all))
        return;
    const WhatIf fix{.factors = {[byRank = slowdownsByRank(facts)](const WhatIf::Work& work) {
                         const auto own = byRank.find(work.rank);
                         const GraphNode& node = work.node;
                         if (own == byRank.end() || (node.flags & OnThread) == 0 || node.duration == 0)
                             return 1.0;
                         return 1 - double(own->second->collecting({node.start, node.end()})) /
                                        double(node.duration);
                     }}};
    const Nanos mean = all / std::ssize(ranks);
    const auto verdict = inquiry.judge(fix, mean);
    if (!verdict)
        return;
    inquiry.add(
        {.rank = ranks.size() == 1 ? std::optional(worst->number) : std::nullopt,
         .subject = "GC",
         .title = Findings::tr("Python's garbage collector stops the steps"),
         .message = Findings::tr("Garbage collection costs %1 a step.").arg(formatDuration(verdict->cost)),
         .detail = Findings::tr("It takes %1 a step on %Ln ranks. The longest pause is %2, on rank %3.",
                                nullptr, int(ranks.size()))
                       .arg(formatDuration(mean), formatDuration(longest.span.length()),
                            QString::number(worst->number)),
         .advice = worst->advice(Topic::FixGarbage),
         .evidence = {.place = longest}},
        *verdict);
}

void checkThrottling(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    SlowdownsByRank byRank = slowdownsByRank(facts);
    std::erase_if(byRank, [](const auto& each) { return each.second->clock.empty(); });
    double highest = 0;
    for (const auto& [number, own] : byRank)
        highest = std::max(highest, std::ranges::max(own->clock, {}, &Sample::value).value);
    const WhatIf::Factor factor = [byRank, highest](const WhatIf::Work& work) {
        const auto own = byRank.find(work.rank);
        if (own == byRank.end() || work.node.kind != PathKind::Compute)
            return 1.0;
        const double share = own->second->frequency({work.node.start, work.node.end()}) / highest;
        return share < kThrottledBelow ? share : 1;
    };

    Nanos mostLost = 0;
    Place slowest;
    for (const auto& [number, own] : byRank) {
        const RankGraph* graph = facts.graphOf(number);
        if (!graph || std::ranges::min(own->clock, {}, &Sample::value).value >= kThrottledBelow * highest)
            continue;
        for (const GraphNode& node : graph->nodes) {
            const auto lost = Nanos(double(node.duration) * (1 - factor({number, node, nullptr})));
            if (lost > mostLost) {
                mostLost = lost;
                slowest = {number, {node.start, node.end()}, node.track};
            }
        }
    }
    const auto verdict = mostLost > 0 ? inquiry.judge({.factors = {factor}}, 0) : std::nullopt;
    if (!verdict)
        return;
    const auto megahertz = [](double value) { return QLocale().toString(value, 'f', 0); };
    inquiry.add(
        {.rank = slowest.rank,
         .subject = "AI Core Freq",
         .title = Findings::tr("The device of rank %1 lowers its frequency").arg(slowest.rank),
         .message = Findings::tr("A lowered AI Core frequency costs up to %1 a step.")
                        .arg(formatDuration(verdict->cost)),
         .detail =
             Findings::tr(
                 "Rank %1 computes at %2 MHz, while the highest recorded is %3 MHz. Kernels that are bound by memory lose less.")
                 .arg(QString::number(slowest.rank), megahertz(byRank[slowest.rank]->frequency(slowest.span)),
                      megahertz(highest)),
         .advice = Findings::tr("Check the cooling and the power supply of that device with npu-smi."),
         .evidence = {.place = slowest}},
        *verdict);
}

} // namespace stepscope
