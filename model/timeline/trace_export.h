#pragma once

#include "model/reports/table_writers.h"
#include "model/store/run.h"

#include <functional>
#include <vector>

namespace stepscope {

/// One rank's share of an exported trace.
struct TracePart {
    const RankEntry* entry = nullptr; ///< Loaded.
    TimeSpan span = kAllTime;         ///< In the rank's own time. Slices that reach into it are kept whole.
    std::function<bool(TrackId, const Slice&)> keeps; ///< Empty: all.
};

/// All events of these ranks.
std::vector<TracePart> wholeRanks(const std::vector<const RankEntry*>& ranks);

/// Writes one trace-event document. A single rank keeps its ids and times. Several get a process id each
/// and are put on one wall clock. Throws Error if no rank has a timeline.
void writeTrace(const std::vector<TracePart>& parts, const TextSink& sink, const std::stop_token& stop = {});

void saveTrace(const std::vector<TracePart>& parts, const Path& file, const std::stop_token& stop = {});

} // namespace stepscope
