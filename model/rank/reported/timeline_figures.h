#pragma once

#include "model/core/kernels.h"

#include <optional>
#include <string>
#include <vector>

namespace stepscope {

class Rank;

struct TimelineFigures {
    std::string device;         ///< "ascend" or "gpu" if the profiler reported the figures.
    std::optional<Nanos> total; ///< The sum of the operators' durations.
    std::optional<std::int64_t> streams;
    std::optional<std::int64_t> operators; ///< Distinct names.
    std::optional<std::int64_t> executions;
};

struct TimelineSummary {
    static constexpr const char* kResultName = "timeline-summary";
    std::vector<TimelineFigures> all; ///< The first is of the timeline that the rank shows.
    std::vector<TrackId> scopeTracks; ///< Tracks of nested name scopes, whose depth an export may limit.
};

TimelineFigures figuresOfKernels(const KernelTable& table);

/// The stored figures, or for a rank without kernels those of its slices. Nothing if it has neither.
std::optional<TimelineFigures> timelineFigures(const Rank& rank);

} // namespace stepscope
