#include "model/core/quantities.h"
#include "model/findings/rules.h"
#include "model/rank/links/call_contexts.h"
#include "model/run/comparison.h"

#include <algorithm>

namespace stepscope {
namespace {

/// A rank's synchronisations within the usual steps.
struct Stalls {
    Nanos steps = 0;
    std::uint64_t count = 0;
    Nanos blocked = 0;
    Nanos copying = 0;
    TimeSpan longest;
    TrackId thread = kNoTrack;
};

Stalls stallsOf(const Facts& facts, const RankGraph& graph)
{
    Stalls stalls{std::ranges::count_if(graph.steps,
                                        [&](const GraphStep& step) { return facts.isUsual(step.number); })};
    std::set<WorkId> resumes;
    for (const GraphEdge& edge : graph.edges) {
        if (edge.kind == EdgeKind::Sync && facts.isUsual(graph.steps[graph.nodes[edge.to].step].number))
            resumes.insert(edge.to);
    }
    for (const GraphEdge& edge : graph.edges) {
        if (edge.kind != EdgeKind::Order || !resumes.contains(edge.to))
            continue;
        const TimeSpan span{graph.nodes[edge.from].end(), graph.nodes[edge.to].start};
        stalls.count += span.length() > 1 ? 1 : 0;
        stalls.blocked += span.length();
        if (span.length() > stalls.longest.length()) {
            stalls.longest = span;
            stalls.thread = graph.nodes[edge.to].track;
        }
    }
    for (const GraphNode& node : graph.nodes)
        stalls.copying +=
            (node.flags & Awaited) != 0 && facts.isUsual(graph.steps[node.step].number) ? node.duration : 0;
    return stalls;
}

} // namespace

void checkBlockingSync(Inquiry& inquiry)
{
    const Facts& facts = inquiry.facts;
    if (!facts.replay || std::ranges::none_of(facts.ranks, &RankFacts::knowsLaunches))
        return inquiry.cannotCheck(facts.ranks.front().advice(Topic::RecordLaunches));
    // One wait at the end of a step is how nearly every loop reads its loss.
    const auto verdict = inquiry.judge(
        {.factors = {[](const WhatIf::Work& work) { return (work.node.flags & Awaited) != 0 ? 0.0 : 1.0; }},
         .syncs = WhatIf::Syncs::OnlyClosing},
        0);
    const RankFacts& rank = facts.typical([&](const RankFacts& each) {
        return facts.graphOf(each.number) ? each.mean.host + each.mean.copying : 0;
    });
    const Stalls stalls =
        verdict && facts.graphOf(rank.number) ? stallsOf(facts, *facts.graphOf(rank.number)) : Stalls();
    if (!verdict || stalls.steps == 0)
        return;
    Finding finding{.title = Findings::tr("Synchronisations stall the host"),
                    .message = Findings::tr("Synchronisations and blocking copies cost %1 a step.")
                                   .arg(formatDuration(verdict->cost)),
                    .advice = rank.advice(Topic::FixSync),
                    .evidence = {.page = "critical-path", .rank = rank.number}};
    if (stalls.count > 0)
        finding.detail = Findings::tr("The host blocks for %1 a step instead of launching ahead (calls: %2).")
                             .arg(formatDuration(stalls.blocked / stalls.steps),
                                  formatCount((stalls.count + stalls.steps / 2) / stalls.steps));
    if (const Nanos copying = stalls.copying / stalls.steps; copying > verdict->cost / 2) {
        finding.title = Findings::tr("The host waits for copies");
        finding.detail = joined(
            Findings::tr("The copies that the host waits for take %1 a step.").arg(formatDuration(copying)),
            finding.detail);
        finding.advice = rank.advice(Topic::FixCopies);
    }
    if (stalls.thread != kNoTrack) {
        const Nanos middle = stalls.longest.begin + stalls.longest.length() / 2;
        StringPool modules;
        const LabelId caller =
            contextsAt(*rank.rank, std::array{Moment{middle, stalls.thread}}, modules, facts.stop)
                .front()
                .outerOperator;
        if (caller != kNoLabel) {
            finding.subject = rank.rank->label(caller).name;
            finding.detail =
                joined(finding.detail,
                       Findings::tr("The longest wait is in %1.").arg(operatorTitle(finding.subject)));
        }
        finding.detail = joined(finding.detail, pythonLineAt(*rank.rank, stalls.thread, middle, facts.stop));
        finding.evidence.place = {rank.number, stalls.longest, stalls.thread};
    }
    inquiry.add(finding, *verdict);
}

} // namespace stepscope
