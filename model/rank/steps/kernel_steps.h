#pragma once

#include "model/core/rank_summary.h"

namespace stepscope {

/// Finds the step that a moment on the host belongs to.
class StepFinder {
public:
    explicit StepFinder(const RankSummary& summary);
    /// kNoStep if it lies in none.
    StepNumber at(Nanos time) const;

private:
    std::vector<std::pair<TimeSpan, StepNumber>> m_ranges; ///< By start.
};

/// Gives each kernel that has no step yet that of its launch. A kernel without a known launch takes the step
/// of the work around it, unless it was launched before the capture. The kernels are by start.
void assignSteps(KernelTable& table, const RankSummary& summary);

} // namespace stepscope
