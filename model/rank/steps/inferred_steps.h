#pragma once

#include "model/rank/rank_data.h"

namespace stepscope {

/// What the name of a server's range says of its step.
struct IterationFacts {
    StepKind kind = StepKind::Plain;
    std::optional<std::int64_t> batch;
};

/// By label. Importers fill in the RankWriter::shared() one.
struct IterationNames {
    std::map<LabelId, IterationFacts> byLabel;
};

struct InferredSteps {
    StepOrigin origin = StepOrigin::None;
    std::vector<TimeSpan> ranges; ///< On the host, in order.
};

/// The steps that the range chosen by the user marks. For a profile that has no marks of its own, those of a
/// framework's range, or else of what repeats. No step reaches from one of `captures` into the next.
InferredSteps inferSteps(std::span<const Landmark> landmarks, const Labels& labels, const Tracks& tracks,
                         std::span<const TimeSpan> captures, bool hasOwnSteps);

/// Tells prefill from decode, and steps that only accumulate gradients from those that update.
void setStepKinds(std::span<Step> steps, std::span<const Landmark> landmarks, const IterationNames& names);

} // namespace stepscope
