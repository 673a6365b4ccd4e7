#pragma once

#include "model/analysis/step_trace.h"
#include "model/store/rank_writer.h"

namespace stepscope {

/// Derives the step trace from the host's phase marks. With device work, each boundary is that of the
/// kernels which the phase launched. Steps that launched nothing are left out. Linear in the kernels.
StepTrace traceSteps(const RankSummary& summary, std::span<const Landmark> landmarks,
                     const KernelTable& kernels);

} // namespace stepscope
