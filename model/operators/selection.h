#pragma once

#include "model/reports/report.h"

#include <optional>
#include <vector>

namespace stepscope {

/// Some ranks of a run, and one step or all.
struct RankSelection {
    std::vector<const Rank*> ranks;
    std::vector<int> numbers; ///< Of the ranks.
    std::optional<StepNumber> step;

    static RankSelection of(const Run& run, const Scope& scope);

    /// What to compare with: the same ranks and step of `baseline`, or all where it does not have them.
    RankSelection counterpartIn(const Run& baseline) const;

    /// Divides a total of the selection into the mean for one step of one rank.
    Nanos perStep(Nanos total) const;
};

/// Where a slice has to start to belong to the step. Nothing if the rank has no such step.
std::optional<TimeSpan> spanOfStep(const Rank& rank, std::optional<StepNumber> step);

} // namespace stepscope
