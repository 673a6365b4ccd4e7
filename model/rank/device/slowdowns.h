#pragma once

#include "model/rank/rank_data.h"

#include <vector>

namespace stepscope {

/// What held a rank back from outside its own work. Stored only if the profiler recorded some of it.
struct Slowdowns {
    static constexpr const char* kResultName = "slowdowns";
    std::vector<TimeSpan> collections; ///< Runs of Python's garbage collector, by start.
    std::vector<Sample> clock;         ///< The device's frequency in MHz, where it changes.

    /// How much of the span the collector took.
    Nanos collecting(TimeSpan span) const;
    /// The mean frequency. There must be a sample.
    double frequency(TimeSpan span) const;
};

Slowdowns slowdownsOf(const RankData& data);

} // namespace stepscope
