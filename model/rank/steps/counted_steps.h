#pragma once

#include "model/core/rank_summary.h"

#include <span>

namespace stepscope {

/// When launches were made whose kernels the profile lacks. Importers fill in the RankWriter::shared() one.
struct LostLaunches {
    std::vector<Nanos> times;
};

/// Importers fill in the RankWriter::shared() one.
struct RankStanding {
    bool isOneOfSeveral = false; ///< It is a rank only as one of a file's devices.
};

/// Says of each step whether it counts. With `startsWithWarmUp`, the first never does unless it is alone.
void chooseCountedSteps(std::span<Step> steps, LostLaunches lost, bool startsWithWarmUp);

/// "warm-up". Never translated, and empty for a step that counts.
std::string_view uncountedKey(Uncounted reason);
/// "decode". Likewise.
std::string_view kindKey(StepKind kind);
/// Which steps do not count and why, as translated sentences. Empty if all do.
QString uncountedText(std::span<const Step> steps);

} // namespace stepscope
