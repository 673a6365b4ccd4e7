#include "model/timeline/slice_lookup.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace stepscope {
namespace {

/// A position in a lane, which moves across its blocks.
class LanePosition {
public:
    /// At the first slice that starts at or after `time`, which may be past the last.
    LanePosition(const ShownRank& shown, TrackId track, std::uint32_t lane, Nanos time)
        : m_shown(shown), m_track(track), m_lane(lane),
          m_blocks(shown.track(track).lanes[lane].levels.front())
    {
        const auto after = std::ranges::partition_point(
            m_blocks, [&](const LaneNode& block) { return block.span.begin < time; });
        load(std::max<std::ptrdiff_t>(0, after - m_blocks.begin() - 1));
        m_index = std::ranges::lower_bound(*m_slices, time, {}, &Slice::start) - m_slices->begin();
        move(0);
    }

    /// By one slice at most.
    LanePosition& move(int steps)
    {
        m_index += steps;
        if (m_index < 0 && m_block > 0) {
            load(m_block - 1);
            m_index = std::ssize(*m_slices) - 1;
        } else if (m_index == std::ssize(*m_slices) && m_block + 1 < std::ssize(m_blocks)) {
            load(m_block + 1);
            m_index = 0;
        }
        return *this;
    }

    std::optional<SliceRef> ref() const
    {
        if (m_index < 0 || m_index >= std::ssize(*m_slices))
            return std::nullopt;
        return SliceRef{m_shown.number, m_track, m_lane, (*m_slices)[m_index]};
    }

private:
    void load(std::ptrdiff_t block)
    {
        m_block = block;
        m_slices = m_shown.rank->cachedBlob<std::vector<Slice>>(m_blocks[block].blob);
    }

    const ShownRank& m_shown;
    TrackId m_track;
    std::uint32_t m_lane;
    std::span<const LaneNode> m_blocks;
    std::ptrdiff_t m_block = 0;
    std::ptrdiff_t m_index = 0;
    std::shared_ptr<const std::vector<Slice>> m_slices;
};

/// Among the slices of some lanes on either side of `time`, the one of least cost. A cost of nothing rules
/// a slice out; ties go to the earlier lane.
template <typename Cost>
std::optional<SliceRef> cheapestAround(const ShownRank& shown, TrackId track, std::uint32_t firstLane,
                                       std::size_t lanes, Nanos time, const Cost& costOf)
{
    std::optional<SliceRef> best;
    std::invoke_result_t<Cost, const SliceRef&> least;
    for (std::uint32_t lane = firstLane; lane < firstLane + lanes; ++lane) {
        LanePosition position(shown, track, lane, time);
        for (const std::optional<SliceRef>& ref : {position.ref(), position.move(-1).ref()}) {
            const auto cost = ref ? costOf(*ref) : std::nullopt;
            if (cost && (!least || *cost < *least)) {
                least = cost;
                best = ref;
            }
        }
    }
    return best;
}

template <typename Cost>
std::optional<SliceRef> cheapestAround(const ShownRank& shown, TrackId track, Nanos time, const Cost& costOf)
{
    return cheapestAround(shown, track, 0, shown.track(track).lanes.size(), time, costOf);
}

double distance(Nanos left, Nanos right)
{
    return std::abs(double(clampedDifference(left, right)));
}

} // namespace

std::optional<SliceRef> longestWithin(const ShownRank& shown, TrackId track, std::uint32_t lane,
                                      TimeSpan span, LabelId label)
{
    std::optional<SliceRef> longest;
    LanePosition position(shown, track, lane, span.begin);
    for (auto ref = position.ref(); ref && ref->slice.end() <= span.end; ref = position.move(1).ref()) {
        if (ref->slice.label == label && (!longest || ref->slice.duration > longest->slice.duration))
            longest = ref;
    }
    return longest;
}

SliceRef nearestInLane(const ShownRank& shown, TrackId track, std::uint32_t lane, Nanos time)
{
    return *cheapestAround(shown, track, lane, 1, time, [&](const SliceRef& ref) {
        return std::optional(distance(time, std::clamp(time, ref.slice.start, ref.slice.end())));
    });
}

std::optional<SliceRef> closestTo(const ShownRank& shown, TrackId track, TimeSpan span)
{
    return cheapestAround(shown, track, span.begin, [&](const SliceRef& ref) {
        return std::optional(distance(ref.slice.start, span.begin) + distance(ref.slice.end(), span.end));
    });
}

std::optional<SliceRef> sliceWithSpan(const ShownRank& shown, TimeSpan span)
{
    std::optional<SliceRef> derived;
    for (const TrackId track : eventTracksOf(shown).tracks) {
        const auto ref = closestTo(shown, track, span);
        if (!ref || distance(ref->slice.start, span.begin) > 2 ||
            distance(ref->slice.duration, span.length()) > 2)
            continue;
        if (!shown.track(track).derived)
            return ref;
        derived = ref;
    }
    return derived;
}

std::optional<SliceRef> neighbourOf(const ShownRank& shown, const SliceRef& ref, bool backwards)
{
    LanePosition position(shown, ref.track, ref.lane, ref.slice.start);
    while (position.ref() && position.ref() != ref) // Slices of zero length share their start.
        position.move(1);
    return position.move(backwards ? -1 : 1).ref();
}

std::optional<SliceRef> sliceWithId(const ShownRank& shown, TrackId track, Nanos time, EventId id)
{
    for (std::uint32_t lane = 0;
         id != kNoEvent && track != kNoTrack && lane < shown.track(track).lanes.size(); ++lane) {
        LanePosition position(shown, track, lane, time);
        for (auto ref = position.move(-1).ref(); true;
             ref = position.ref()) { // Slices of zero length share their start.
            if (ref && ref->slice.id == id)
                return ref;
            if ((ref && ref->slice.start > time) || !position.move(1).ref())
                break;
        }
    }
    return std::nullopt;
}

Nanos lastStartBefore(const ShownRank& shown, TrackId track, Nanos time)
{
    const auto last = cheapestAround(shown, track, time, [&](const SliceRef& ref) {
        return ref.slice.start < time ? std::optional(distance(time, ref.slice.start)) : std::nullopt;
    });
    return last ? last->slice.start : kNoTime;
}

std::vector<SliceRef> ancestorsOf(const ShownRank& shown, const SliceRef& ref, std::size_t limit)
{
    std::vector<SliceRef> ancestors;
    SliceRef child = ref;
    while (child.slice.depth > 0 && ancestors.size() < limit) {
        // The parent is the latest of the slices one level up that hold the child. Unless slices overlap
        // without nesting, only the lane above can have it.
        const std::uint32_t first = child.slice.depth - 1;
        const auto parent = cheapestAround(
            shown, ref.track, first, child.lane - first, child.slice.start, [&](const SliceRef& each) {
                const bool holds = each.slice.depth == first && encloses(each.span(), child.span());
                return holds ? std::optional(distance(child.slice.start, each.slice.start)) : std::nullopt;
            });
        if (!parent)
            break;
        ancestors.push_back(child = *parent);
    }
    return ancestors;
}

} // namespace stepscope
