#pragma once

// Analyses that run at import and store small results, so that pages and findings of a thousand ranks read
// no events. Their cost counts as import time.
namespace stepscope {

class RankWriter;

/// Seals the kernels and runs all of the below.
void summarise(RankWriter& writer);

/// With no device work, outermost host operators and collectives on the host stand in as kernels.
void addHostKernels(RankWriter& writer);

/// Completes the kernels and the steps. The others run after it, in parallel: they read the writer and
/// change nothing, except through store().
void summariseSteps(RankWriter& writer);

void summariseKernels(RankWriter& writer);
void summariseStepTrace(RankWriter& writer);
void summariseCollectives(RankWriter& writer);
void summariseIdleTime(RankWriter& writer);
void summariseMemory(RankWriter& writer);

} // namespace stepscope
