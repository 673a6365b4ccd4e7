#pragma once

#include "model/core/rank_summary.h"

#include <vector>

namespace stepscope {

class Rank;

struct TimedStep {
    const Step* step = nullptr; ///< In the rank's summary.
    Nanos duration = 0;
};

/// How long each step took, with the time before its first kernel, which a window may leave out. Steps
/// without a time are missing, and so is the stub that a profiler leaves when it stops.
std::vector<TimedStep> timedSteps(const Rank& rank);

} // namespace stepscope
