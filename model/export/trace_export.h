#pragma once

#include "model/store/run.h"
#include "model/table/table_writers.h"

#include <functional>
#include <vector>

namespace stepscope {

/// One rank's share of an exported trace.
struct TracePart {
    const RankEntry* entry = nullptr; ///< Loaded.
    TimeSpan span = kAllTime;         ///< In the rank's own time. Slices that reach into it are kept whole.
    std::function<bool(TrackId, const Slice&)> keeps; ///< Empty: all.
    std::optional<StepNumber> step; ///< Only its own kernels, and of the host only its range.
};

/// All events of these ranks.
std::vector<TracePart> wholeRanks(const std::vector<const RankEntry*>& ranks);

/// Writes one trace-event document, with the user's marks. Kernels come with their launches, wherever those
/// lie. A single rank keeps its ids and times. Several get a process id each and are put on one wall clock.
/// Throws Error if no rank has a timeline.
void writeTrace(const std::vector<TracePart>& parts, const TextSink& sink, const std::stop_token& stop = {});

void saveTrace(const std::vector<TracePart>& parts, const Path& file, const std::stop_token& stop = {});

} // namespace stepscope
