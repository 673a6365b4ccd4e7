#include "model/rank/links/links.h"

#include <algorithm>
#include <map>

namespace stepscope {
namespace {

using KernelIndexes = std::vector<std::size_t>;

void inherit(KernelOrigin& origin, KernelOrigin twin)
{
    twin.caller = origin.caller;
    twin.launch = origin.launch;
    twin.isInherited = true;
    origin = twin;
}

/// The stretch of eager kernels that has a graph's names in its order, or nothing. Its shapes are taken to be
/// the graph's.
std::optional<std::size_t> findEagerRun(const KernelTable& table, const KernelIndexes& eager,
                                        const KernelIndexes& graph)
{
    const auto nameOf = [&](std::size_t index) { return table.specOf(table.kernels[index]).name; };
    const auto found = std::ranges::search(eager, graph, {}, nameOf, nameOf);
    return found.empty() ? std::nullopt : std::optional(std::size_t(found.begin() - eager.begin()));
}

} // namespace

void inheritOrigins(const KernelTable& table, std::span<const std::vector<KernelOrigin>> captured,
                    KernelOrigins& origins)
{
    constexpr std::size_t kMostEager = 200'000;
    constexpr std::size_t kMostGraphs = 200;
    if (std::ranges::none_of(table.specs,
                             [](const KernelSpec& spec) { return (spec.traits & Replayed) != 0; }))
        return;
    KernelIndexes eager;
    std::map<EventId, KernelIndexes> replays;
    for (std::size_t index = 0; index < table.kernels.size(); ++index) {
        const KernelSpec& spec = table.specOf(table.kernels[index]);
        if (spec.kind == KernelClass::Copy)
            continue;
        if ((spec.traits & Replayed) != 0)
            replays[table.kernels[index].launch].push_back(index);
        else if (origins.all[index].op != kNoEvent && eager.size() < kMostEager)
            eager.push_back(index);
    }
    std::map<std::vector<TextId>, std::optional<std::size_t>> eagerRuns;
    for (const auto& [launch, graph] : replays) {
        const auto hasItsSize = [&, &graph = graph](const std::vector<KernelOrigin>& each) {
            return each.size() == graph.size();
        };
        if (std::ranges::count_if(captured, hasItsSize) == 1) {
            for (std::size_t at = 0; const KernelOrigin& twin : *std::ranges::find_if(captured, hasItsSize))
                inherit(origins.all[graph[at++]], twin);
            continue;
        }
        std::vector<TextId> names;
        for (const std::size_t index : graph)
            names.push_back(table.specOf(table.kernels[index]).name);
        const auto [run, isNew] = eagerRuns.try_emplace(names);
        if (isNew && eagerRuns.size() <= kMostGraphs)
            run->second = findEagerRun(table, eager, graph);
        for (std::size_t at = 0; run->second && at < graph.size(); ++at)
            inherit(origins.all[graph[at]], origins.all[eager[*run->second + at]]);
    }
}

} // namespace stepscope
