#pragma once

#include "model/rank/operators/operators.h"

namespace stepscope {

/// How long calls take, in bins that widen geometrically where the durations span orders of magnitude.
struct DurationBins {
    std::vector<double> edges; ///< One more than counts.
    std::vector<double> counts;

    bool isSound() const { return counts.empty() || edges.size() == counts.size() + 1; }
};

struct OperatorCalls {
    TablePtr table; ///< Longest first. Each row leads to the timeline.
    DurationBins bins;
};

/// The calls behind one row of operatorsOf().
OperatorCalls callsOf(const RankEntry& entry, OperatorQuery query, OperatorKey key,
                      const std::stop_token& stop = {});

} // namespace stepscope
