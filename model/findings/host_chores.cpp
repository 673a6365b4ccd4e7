#include "model/core/quantities.h"
#include "model/findings/rules.h"
#include "model/run/comparison.h"

#include <algorithm>

namespace stepscope {

// The rules `allocator` and `compiling`: work on the host that a warm job need not do.

namespace {

/// A rank's time in slices of some names, over the replayed usual steps.
struct Chore {
    const RankFacts* rank = nullptr;
    Nanos time = 0; ///< A step.
    Nanos steps = 0;
    std::set<std::uint8_t> stepsWithIt;
    std::string name;
    Place longest;
    Nanos longestTime = 0;
    WhatIf fix;
};

Chore choreOf(const Facts& facts, std::span<const std::string_view> patterns)
{
    Chore chore{&facts.typical(&StepCosts::host)};
    for (const std::string_view pattern : patterns)
        chore.fix.scales.push_back({std::string(pattern), 0, {}, true});
    const RankGraph* graph = facts.graphOf(chore.rank->number);
    if (!graph)
        return chore;
    const auto names =
        std::ranges::find(facts.replay->graph().parts, chore.rank->number, &RunGraph::Part::number)->names();
    std::vector<std::uint32_t> matches(names->contexts.size());
    for (std::size_t index = 1; index < matches.size(); ++index) {
        const GraphNames::Context& context = names->contexts[index];
        const auto isNamed = [&](std::string_view pattern) {
            return matchesWildcard(names->texts[context.name], pattern);
        };
        matches[index] = context.isOnDevice                       ? 0
                         : matches[context.parent] != 0           ? matches[context.parent]
                         : std::ranges::any_of(patterns, isNamed) ? context.name
                                                                  : 0;
    }
    for (const GraphNames::Part& part : names->parts) {
        const GraphNode& node = graph->nodes[part.node];
        if (matches[part.context] == 0 || !facts.isUsual(graph->steps[node.step].number))
            continue;
        chore.time += part.time;
        chore.stepsWithIt.insert(node.step);
        if (part.time > chore.longestTime) {
            chore.longestTime = part.time;
            chore.name = names->texts[matches[part.context]];
            chore.longest = {chore.rank->number, {node.start, node.end()}, node.track};
        }
    }
    chore.steps = std::ranges::count_if(graph->steps,
                                        [&](const GraphStep& step) { return facts.isUsual(step.number); });
    chore.time /= std::max<Nanos>(1, chore.steps);
    return chore;
}

Finding findingOf(const Facts& facts, const Chore& chore)
{
    const TimeSpan span = chore.longest.span;
    return {.subject = chore.name,
            .detail = joined(Findings::tr("Rank %1 spends %2 a step in %3 and its like, and computes for %4.")
                                 .arg(QString::number(chore.rank->number), formatDuration(chore.time),
                                      operatorTitle(chore.name), formatDuration(chore.rank->mean.computing)),
                             pythonLineAt(*chore.rank->rank, chore.longest.track,
                                          span.begin + span.length() / 2, facts.stop)),
            .evidence = {.place = chore.longest}};
}

} // namespace

void checkAllocator(Inquiry& inquiry)
{
    constexpr std::array<std::string_view, 12> kCalls{
        "cudaMalloc", "cudaFree",   "cudaHostAlloc", "cudaFreeHost", "cuMemCreate",   "cuMemRelease",
        "cuMemMap",   "cuMemUnmap", "hipMalloc",     "hipFree",      "*aclrtMalloc*", "*aclrtFree*"};
    const Facts& facts = inquiry.facts;
    const Chore chore = choreOf(facts, kCalls);
    if (!chore.rank->knowsLaunches)
        return inquiry.cannotCheck(chore.rank->advice(Topic::RecordLaunches));
    // A single step may only be filling the cache.
    const bool isInEveryStep = chore.steps > 1 && std::ssize(chore.stepsWithIt) == chore.steps;
    const auto verdict =
        isInEveryStep && inquiry.weigh(chore.time) ? inquiry.judge(chore.fix, chore.time) : std::nullopt;
    if (!verdict)
        return;
    Finding finding = findingOf(facts, chore);
    finding.title = Findings::tr("Every step allocates from the driver");
    finding.message = Findings::tr("Allocating and freeing device memory costs %1 a step.")
                          .arg(formatDuration(verdict->cost));
    finding.advice = chore.rank->advice(Topic::FixAllocator);
    inquiry.add(finding, *verdict);
}

void checkCompiling(Inquiry& inquiry)
{
    constexpr std::array<std::string_view, 6> kRanges{"*aclopCompile*",         "*compile_inner*",
                                                      "*entire_frame_compile*", "*(dynamo_timed)",
                                                      "*backend_compile*",      "compile_fx*"};
    const Facts& facts = inquiry.facts;
    if (!facts.replay)
        return inquiry.cannotCheck(facts.ranks.front().advice(Topic::RecordTimeline));
    const Chore chore = choreOf(facts, kRanges);
    if (!inquiry.weigh(chore.time))
        return;
    Finding finding = findingOf(facts, chore);
    finding.title = Findings::tr("Operators are compiled inside the steps");
    finding.advice = chore.rank->advice(Topic::FixCompiling);
    if (const auto verdict = inquiry.judge(chore.fix, chore.time)) {
        finding.message =
            Findings::tr("Compiling inside the steps costs %1 a step.").arg(formatDuration(verdict->cost));
        inquiry.add(finding, *verdict);
    } else if (inquiry.weigh(chore.time, kOnlyHint)) {
        // It would be the next limit.
        const WhatIf host{.factors = {[](const WhatIf::Work& work) {
                              return work.node.kind == PathKind::Host ? 0.0 : 1.0;
                          }}};
        finding.cost = std::max<Nanos>(0, inquiry.gainOf(host + chore.fix) - inquiry.gainOf(host));
        finding.message =
            Findings::tr("Compiling inside the steps will cost %1 a step once the host is faster.")
                .arg(formatDuration(*finding.cost));
        finding.detail =
            joined(finding.detail, Findings::tr("Fixing only this wins %1.")
                                       .arg(formatDuration(std::max<Nanos>(0, inquiry.gainOf(chore.fix)))));
        if (inquiry.weigh(*finding.cost))
            inquiry.add(finding);
    }
}

} // namespace stepscope
