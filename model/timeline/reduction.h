#pragma once

#include "model/store/pyramid.h"
#include "model/timeline/shown_rank.h"

#include <span>
#include <stop_token>
#include <vector>

// Lanes reduced to about a value per pixel. All times are the rank's own.
namespace stepscope {

class Search;

/// A stretch of time in buckets of 2^shift nanoseconds. They are the same wherever the stretch begins, so
/// that a picture does not shimmer while it pans.
struct Buckets {
    TimeSpan span;
    int shift = 0;

    /// The widest buckets that are no wider than a pixel, and that cover `span`.
    static Buckets covering(TimeSpan span, double nanosPerPixel);
    Nanos width() const { return Nanos(1) << shift; }
};

/// A slice of a bucket's width or more stays alone; shorter ones that start in one bucket make one group.
std::vector<SliceGroup> reduceSlices(const Rank& rank, const Lane& lane, Buckets buckets);
/// Likewise of the matches alone, which costs reading their blocks.
std::vector<SliceGroup> reduceMatches(const Search& search, const ShownRank& shown, TrackId track,
                                      std::uint32_t lane, Buckets buckets, const std::stop_token& stop);

/// With the last sample before the span.
std::vector<SampleGroup> reduceSamples(const ShownRank& shown, TrackId track, Buckets buckets);
/// All of a counter in one group.
SampleGroup wholeCounter(const ShownRank& shown, TrackId track);

/// How busy some tracks are in each bucket, from 0 to 1, and above 0 wherever they have an event.
std::vector<float> activityOf(const ShownRank& shown, std::span<const TrackId> tracks, Buckets buckets,
                              const std::stop_token& stop);

} // namespace stepscope
