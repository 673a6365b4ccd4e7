#pragma once

#include "model/timeline/shown_rank.h"

#include <optional>
#include <vector>

// Single slices by time. All times are the rank's own, and every call may wait for the disk.
namespace stepscope {

/// The longest slice of a label and lane that lies within `span`.
std::optional<SliceRef> longestWithin(const ShownRank& shown, TrackId track, std::uint32_t lane,
                                      TimeSpan span, LabelId label);

/// The slice of a lane that holds `time`, or else the nearest.
SliceRef nearestInLane(const ShownRank& shown, TrackId track, std::uint32_t lane, Nanos time);

/// The slice of a track whose start and end are closest to those of `span`.
std::optional<SliceRef> closestTo(const ShownRank& shown, TrackId track, TimeSpan span);

/// The slice of any track that has this span, to within the 2 ns by which a kernel may differ from its slice.
std::optional<SliceRef> sliceWithSpan(const ShownRank& shown, TimeSpan span);

/// The next or previous slice of the same lane.
std::optional<SliceRef> neighbourOf(const ShownRank& shown, const SliceRef& ref, bool backwards);

/// The slice with this id, which holds `time` or is the next to start.
std::optional<SliceRef> sliceWithId(const ShownRank& shown, TrackId track, Nanos time, EventId id);

/// When the last slice that starts before `time` starts, or kNoTime.
Nanos lastStartBefore(const ShownRank& shown, TrackId track, Nanos time);

/// The slices around `ref`, innermost first.
std::vector<SliceRef> ancestorsOf(const ShownRank& shown, const SliceRef& ref, std::size_t limit);

} // namespace stepscope
