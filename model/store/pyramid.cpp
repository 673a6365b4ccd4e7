#include "model/store/pyramid.h"

#include "model/store/rank.h"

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

template <typename Event, typename Group>
struct Descent {
    const Rank& rank;
    const Lane& lane;
    TimeSpan span;
    Nanos resolution;
    const std::function<void(const Group&)>& visit;

    void descend(std::size_t level, std::size_t first) const
    {
        const std::span<const LaneNode> nodes = lane.levels[level];
        const auto siblings = nodes.subspan(first, std::min(kLaneFanOut, nodes.size() - first));
        for (const LaneNode& node : around(siblings, span, [](const LaneNode& each) { return each.span; })) {
            if (level == 0)
                visitStored<Event>(node, [this](const Event& event) { visit(Group::of(event)); });
            else if (node.resolution <= resolution)
                visitStored<Group>(node, visit);
            else
                descend(level - 1, std::size_t(&node - nodes.data()) * kLaneFanOut);
        }
    }

    template <typename Item, typename Visit>
    void visitStored(const LaneNode& node, const Visit& visitItem) const
    {
        const auto items = rank.cachedBlob<std::vector<Item>>(node.blob);
        for (const Item& item :
             around<Item>(*items, span, [](const Item& each) { return TimeSpan{each.start, each.end()}; }))
            visitItem(item);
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

} // namespace stepscope
