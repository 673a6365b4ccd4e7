#pragma once

#include "model/store/run.h"

namespace stepscope {

/// The mean of some steps. With parts, time = computing + notOverlapped + idle().
struct MeanStep {
    Nanos steps = 0; ///< How many it is the mean of, over all its ranks.
    Nanos time = 0;
    std::optional<Breakdown> parts;

    Nanos idle() const { return time - parts->computing - parts->notOverlapped; }
    /// The part of the idle time that lies before the first kernel or after the last, and is not `free`.
    Nanos aroundKernels() const { return idle() - parts->free; }
};

/// The chosen step, or without one the counted steps.
std::vector<const Step*> stepsOf(const RankSummary& summary, std::optional<StepNumber> step = {});

/// Of stepsOf(). Every page, report and finding takes its step time from here.
MeanStep meanStepOf(const RankSummary& summary, std::optional<StepNumber> step = {});
/// The mean over the ranks that have such steps.
MeanStep meanStepOf(std::span<const Rank* const> ranks, std::optional<StepNumber> step = {});

/// The mean computing time of the kernels that the steps launched, if it is not that which ran in them.
std::optional<Nanos> laggingComputing(const RankSummary& summary, std::optional<StepNumber> step = {});

} // namespace stepscope
