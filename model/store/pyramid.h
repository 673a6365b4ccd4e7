#pragma once

#include "model/core/tracks.h"
#include "model/store/label_totals.h"

#include <functional>
#include <span>
#include <stop_token>
#include <vector>

namespace stepscope {

class Rank;

/// Neighbouring slices of a lane, or just one.
struct SliceGroup {
    static constexpr bool kColumnar = true;
    Nanos start = 0;
    Nanos finish = 0;
    Nanos busy = 0;    ///< The sum of their durations.
    Nanos longest = 0; ///< The duration of the longest.
    std::uint64_t count = 0;
    LabelId label = 0; ///< Of the longest.

    static SliceGroup of(const Slice& slice)
    {
        return {slice.start, slice.end(), slice.duration, slice.duration, 1, slice.label};
    }
    Nanos end() const { return finish; }
    void absorb(const SliceGroup& later)
    {
        finish = later.finish;
        busy += later.busy;
        count += later.count;
        if (later.longest > longest) {
            longest = later.longest;
            label = later.label;
        }
    }
};

/// Neighbouring samples of a counter, or just one.
struct SampleGroup {
    static constexpr bool kColumnar = true;
    Nanos start = 0;
    Nanos finish = 0; ///< The time of the last.
    double min = 0;   ///< NaN if all are gaps.
    double max = 0;
    double last = 0;

    static SampleGroup of(const Sample& sample)
    {
        return {sample.start, sample.start, sample.value, sample.value, sample.value};
    }
    Nanos end() const { return finish; }
    void absorb(const SampleGroup& later);
};

/// The slices of one label and depth under a summary.
struct LabelSum {
    LabelId label = 0;
    std::uint32_t depth = 0;
    SliceTotal total;
};

/// What a node above the blocks stores.
template <typename Group>
struct LaneSummary {
    std::vector<Group> groups;
    std::vector<LabelSum> sums; ///< Empty for counters, and where nearly every name is different.
};

// Visits in order all that touches `span`, ends included, and the last group before it. No group hides a gap
// of `resolution` or more, and a slice of that length is alone. The cost follows span / resolution and not
// the number of events; callers still get more groups than pixels.
void visitSlices(const Rank& rank, const Lane& lane, TimeSpan span, Nanos resolution,
                 const std::function<void(const SliceGroup&)>& visit);
void visitSamples(const Rank& rank, const Lane& lane, TimeSpan span, Nanos resolution,
                  const std::function<void(const SampleGroup&)>& visit);

/// A way through a lane's slices that reads only the blocks which sums cannot stand in for.
struct LaneWalk {
    TimeSpan span = kAllTime; ///< Ends included.
    /// Gets a summary that touches the span, and returns whether to look at what is under it.
    std::function<bool(TimeSpan covered, std::span<const LabelSum> sums)> enters;
    /// Gets a block's slices that touch the span, by start, and returns whether to go on.
    std::function<bool(std::span<const Slice>)> visit;
    bool backwards = false; ///< The order of the blocks.
};

void walkLane(const Rank& rank, const Lane& lane, const LaneWalk& walk, const std::stop_token& stop);

} // namespace stepscope
