#pragma once

#include "model/store/run.h"
#include "model/timeline/shown_rank.h"

#include <optional>
#include <stop_token>
#include <vector>

namespace stepscope {

/// What several ranks have at the same place on the axis.
struct Alignment {
    enum class Kind { WallClock, Collectives, StepStart, Slice };

    Kind kind = Kind::WallClock;
    std::optional<StepNumber> step; ///< For StepStart. Nothing: each rank's first.
    // For Slice: on each rank, the slice with this label that has so many like it before it.
    KeptLabel label;
    std::uint64_t occurrence = 0;
};

/// The alignment on this slice and on its counterparts in other ranks.
Alignment alignmentOn(const ShownRank& shown, const SliceRef& ref, const std::stop_token& stop = {});

struct TimeAxis {
    TimeSpan extent;           ///< From 0, the earliest event of any rank.
    TimeSpan reach;            ///< With the profiler's own marks.
    std::size_t unaligned = 0; ///< Ranks that lack what is aligned on. They keep to the wall clock.
};

/// Those of `numbers` that have loaded and have tracks. Outlines are taken from `known` where it has them.
std::vector<ShownRank> ranksToShow(const Run& run, const std::vector<int>& numbers,
                                   const std::vector<ShownRank>& known = {},
                                   const std::stop_token& stop = {});

/// Sets each rank's offset.
TimeAxis align(std::vector<ShownRank>& ranks, const RunPtr& run, const Alignment& alignment,
               const std::stop_token& stop = {});

/// Where a step is drawn: from the host's start, or the window's, to the end of either.
std::optional<TimeSpan> spanOf(const Step& step);

} // namespace stepscope
