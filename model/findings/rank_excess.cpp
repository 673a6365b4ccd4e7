#include "model/findings/rank_excess.h"

#include "model/core/median.h"

#include <algorithm>
#include <numeric>

namespace stepscope {
namespace {

using SectionWork = std::vector<RankExcess::ByKind<Nanos>>;

/// The mean over the usual steps.
SectionWork workOf(const Facts& facts, const RunGraph::Part& part)
{
    const RankGraph& graph = *part.graph;
    std::vector<char> isUsual;
    isUsual.reserve(graph.steps.size());
    for (const GraphStep& step : graph.steps)
        isUsual.push_back(char(facts.isUsual(step.number)));
    SectionWork work;
    for (WorkId id = 0; id < graph.nodes.size(); ++id) {
        const GraphNode& node = graph.nodes[id];
        const bool isIdleLoader = (node.flags & Produces) != 0 && part.lastBatch == kNoWork;
        if (node.kind >= PathKind::Transfer || isUsual[node.step] == 0 || isIdleLoader)
            continue;
        work.resize(std::max<std::size_t>(work.size(), node.section + 1));
        work[node.section][std::size_t(node.kind)] += facts.replay->graph().durations[part.first + id];
    }
    const Nanos steps = std::max<Nanos>(1, std::ranges::count(isUsual, 1));
    for (auto& section : work) {
        for (Nanos& time : section)
            time /= steps;
    }
    return work;
}

} // namespace

Nanos RankExcess::total() const
{
    return std::accumulate(byKind.begin(), byKind.end(), Nanos(0));
}

std::vector<RankExcess> excessesOf(const Facts& facts, const Facts::Ranks& peers, Nanos least)
{
    const std::vector<RunGraph::Part>& parts = facts.replay->graph().parts;
    std::vector<RankExcess> all;
    std::vector<SectionWork> works;
    std::size_t sections = 0;
    for (const RankFacts* rank : peers) {
        if (!facts.graphOf(rank->number))
            continue;
        all.push_back({rank});
        works.push_back(
            workOf(facts, *std::ranges::lower_bound(parts, rank->number, {}, &RunGraph::Part::number)));
        sections = std::max(sections, works.back().size());
    }
    if (all.size() < 2)
        return {};
    for (std::size_t index = 0; index < all.size(); ++index) {
        works[index].resize(sections);
        all[index].factors.resize(sections);
    }
    std::vector<Nanos> times(all.size());
    for (std::size_t section = 0; section < sections; ++section) {
        for (std::size_t kind = 0; kind < RankExcess::kKinds; ++kind) {
            std::ranges::transform(works, times.begin(),
                                   [&](const SectionWork& work) { return work[section][kind]; });
            const Nanos usual = lowerMedian(times);
            for (std::size_t index = 0; index < all.size(); ++index) {
                const Nanos own = works[index][section][kind];
                const bool isLonger = own - usual > usual / 20;
                all[index].factors[section][kind] = isLonger ? double(usual) / double(own) : 1;
                all[index].byKind[kind] += isLonger ? own - usual : 0;
            }
        }
    }
    std::ranges::stable_sort(all, std::greater(), &RankExcess::total);
    // Among a few ranks, most may be slow in some part.
    const RankExcess& usual = all.size() <= 4 ? all.back() : all[all.size() / 2];
    const Nanos limit = std::max(least, 2 * usual.total());
    for (RankExcess& each : all)
        each.peer = usual.rank;
    std::erase_if(all, [&](const RankExcess& each) { return each.total() <= limit; });
    return all;
}

WhatIf likePeers(std::span<const RankExcess> ranks)
{
    HashMap<int, std::vector<RankExcess::ByKind<double>>> factors;
    for (const RankExcess& each : ranks)
        factors[each.rank->number] = each.factors;
    return {.factors = {[factors](const WhatIf::Work& work) {
                const auto own = factors.find(work.rank);
                const bool applies = own != factors.end() && work.node.kind < PathKind::Transfer &&
                                     work.node.section < own->second.size();
                return applies ? own->second[work.node.section][std::size_t(work.node.kind)] : 1;
            }}};
}

} // namespace stepscope
