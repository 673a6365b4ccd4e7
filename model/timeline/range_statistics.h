#pragma once

#include "model/table/table.h"
#include "model/timeline/shown_rank.h"

#include <stop_token>
#include <vector>

namespace stepscope {

/// Totals by name of the slices of some tracks, cut to `range` on the axis. Nothing counts twice: recursion
/// counts once in the total, self time leaves out children, and tracks that repeat others' work are left out
/// unless only such tracks are chosen. It reads blocks only near the range's edges.
TablePtr rangeStatistics(const std::vector<TrackChoice>& choices, TimeSpan range,
                         const std::stop_token& stop = {});

} // namespace stepscope
