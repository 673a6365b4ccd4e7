#pragma once

#include "model/core/intervals.h"
#include "model/rank/device/kernel_totals.h"
#include "model/rank/rank_data.h"
#include "model/rank/steps/step_trace.h"

namespace stepscope {

struct MeasuredSteps {
    std::vector<Step> steps; ///< The summary's, with their times and figures.
    KernelTotals totals;
    IntervalSet computing;
    IntervalSet exposed; ///< Communication with no computing beside it.
};

/// Sets each kernel's `wait` and `overlapped`. `data` refers to the same kernels.
/// `reported` is the exporter's own step trace, or null. Its times are then the steps'.
MeasuredSteps measureSteps(const RankData& data, KernelTable& kernels, const StepTrace* reported);

/// Visits two sets that do not overlap as one, in order.
void interleave(const IntervalSet& computing, const IntervalSet& exposed,
                const std::function<void(TimeSpan, KernelClass)>& visit);

} // namespace stepscope
