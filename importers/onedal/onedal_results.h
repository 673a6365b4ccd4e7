#pragma once

#include "importers/onedal/onedal_log.h"

namespace stepscope {
class RankWriter;
}

namespace stepscope::onedal {

/// Lays the calls that have a start and an end back to back, as the log has no timestamps.
void addTimeline(const Log& log, RankWriter& writer);

/// Stores the call trees and operator totals: from the analyzer where it printed, or else from the calls.
void storeTotals(const Log& log, RankWriter& writer);

} // namespace stepscope::onedal
