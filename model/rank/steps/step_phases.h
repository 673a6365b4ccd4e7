#pragma once

#include "model/core/events.h"
#include "model/rank/steps/step_trace.h"

namespace stepscope {

/// Derives the step trace from the host's phase marks. With device work, each boundary is that of the
/// kernels which the phase launched. Its steps have the summary's times. Linear in the kernels.
StepTrace traceSteps(const RankSummary& summary, std::span<const Landmark> landmarks,
                     const KernelTable& kernels);

} // namespace stepscope
