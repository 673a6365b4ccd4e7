#pragma once

#include "model/core/intervals.h"
#include "model/run/replay/critical_path.h"

#include <map>

namespace stepscope {

/// The critical path as the timeline shows it.
struct ShownPath {
    std::vector<Place> pieces;                              ///< In order.
    std::map<std::pair<int, TrackId>, IntervalSet> byTrack; ///< By rank.

    /// The first of a rank's pieces that ends after this time, or else the last piece. There must be one.
    std::size_t pieceAt(int rank, Nanos time) const;
};

/// Through one step, or all that are replayed. Empty if there are none.
ShownPath shownPathOf(const RunPtr& run, std::optional<StepNumber> step, const std::stop_token& stop);

} // namespace stepscope
