#include "model/store/pyramid.h"

#include "model/core/error.h"
#include "model/store/rank.h"
#include "model/store/read_ahead.h"

#include <cmath>
#include <span>

namespace stepscope {
namespace {

/// The items that touch `span`, and the one before them.
template <typename Item, typename SpanOf>
std::span<const Item> around(std::span<const Item> items, TimeSpan span, SpanOf spanOf)
{
    auto first =
        std::ranges::partition_point(items, [&](const Item& item) { return spanOf(item).end < span.begin; });
    if (first != items.begin() && (first == items.end() || spanOf(*first).begin >= span.begin))
        --first;
    return {first, std::partition_point(first, items.end(),
                                        [&](const Item& item) { return spanOf(item).begin <= span.end; })};
}

std::span<const LaneNode> siblingsFrom(const Lane& lane, std::size_t level, std::size_t first)
{
    const std::span<const LaneNode> nodes = lane.levels[level];
    return nodes.subspan(first, std::min(kLaneFanOut, nodes.size() - first));
}

std::size_t firstChildOf(const Lane& lane, std::size_t level, const LaneNode& node)
{
    return std::size_t(&node - lane.levels[level].data()) * kLaneFanOut;
}

template <typename Event, typename Group>
struct Descent {
    const Rank& rank;
    const Lane& lane;
    TimeSpan span;
    Nanos resolution;
    const std::function<void(const Group&)>& visit;

    void descend(std::size_t level, std::size_t first) const
    {
        for (const LaneNode& node :
             around(siblingsFrom(lane, level, first), span, [](const LaneNode& each) { return each.span; })) {
            if (BlobGathering* gathering = BlobGathering::current();
                gathering && (level == 0 || node.resolution <= resolution))
                gathering->add(rank, node.blob,
                               level == 0 ? codec::kLayout<std::vector<Event>>
                                          : codec::kLayout<LaneSummary<Group>>);
            else if (level == 0)
                visitAround(*rank.cachedBlob<std::vector<Event>>(node.blob),
                            [this](const Event& event) { visit(Group::of(event)); });
            else if (node.resolution <= resolution)
                visitAround(rank.cachedBlob<LaneSummary<Group>>(node.blob)->groups, visit);
            else
                descend(level - 1, firstChildOf(lane, level, node));
        }
    }

    template <typename Item, typename Visit>
    void visitAround(const std::vector<Item>& items, const Visit& visitItem) const
    {
        for (const Item& item :
             around<Item>(items, span, [](const Item& each) { return TimeSpan{each.start, each.end()}; }))
            visitItem(item);
    }
};

struct Walker {
    const Rank& rank;
    const Lane& lane;
    const LaneWalk& walk;
    const std::stop_token& stop;
    std::vector<Slice> slices;

    bool descend(std::size_t level, std::size_t first)
    {
        const auto siblings = siblingsFrom(lane, level, first);
        expectNodes(rank, around(siblings, walk.span, [](const LaneNode& each) { return each.span; }),
                    level == 0 ? codec::kLayout<std::vector<Slice>>
                               : codec::kLayout<LaneSummary<SliceGroup>>);
        for (std::size_t turn = 0; turn < siblings.size(); ++turn) {
            const LaneNode& node = siblings[walk.backwards ? siblings.size() - 1 - turn : turn];
            if (node.span.end < walk.span.begin || node.span.begin > walk.span.end)
                continue;
            throwIfStopped(stop);
            if (level == 0 ? !visitBlock(node)
                           : enters(node) && !descend(level - 1, firstChildOf(lane, level, node)))
                return false;
        }
        return true;
    }

    bool enters(const LaneNode& node) const
    {
        const auto summary = rank.cachedBlob<LaneSummary<SliceGroup>>(node.blob);
        return summary->sums.empty() || walk.enters(node.span, summary->sums);
    }

    bool visitBlock(const LaneNode& node)
    {
        rank.readBlob(node.blob, slices);
        const auto first = std::ranges::lower_bound(slices, walk.span.begin, {}, &Slice::end);
        return walk.visit(
            {first, std::ranges::upper_bound(first, slices.end(), walk.span.end, {}, &Slice::start)});
    }
};

} // namespace

void SampleGroup::absorb(const SampleGroup& later)
{
    finish = later.finish;
    min = std::fmin(min, later.min);
    max = std::fmax(max, later.max);
    last = later.last;
}

void visitSlices(const Rank& rank, const Lane& lane, TimeSpan span, Nanos resolution,
                 const std::function<void(const SliceGroup&)>& visit)
{
    Descent<Slice, SliceGroup>{rank, lane, span, resolution, visit}.descend(lane.levels.size() - 1, 0);
}

void visitSamples(const Rank& rank, const Lane& lane, TimeSpan span, Nanos resolution,
                  const std::function<void(const SampleGroup&)>& visit)
{
    Descent<Sample, SampleGroup>{rank, lane, span, resolution, visit}.descend(lane.levels.size() - 1, 0);
}

void walkLane(const Rank& rank, const Lane& lane, const LaneWalk& walk, const std::stop_token& stop)
{
    Walker{rank, lane, walk, stop}.descend(lane.levels.size() - 1, 0);
}

} // namespace stepscope
