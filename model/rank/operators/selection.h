#pragma once

#include "model/table/report.h"

#include <optional>
#include <vector>

namespace stepscope {

/// Some ranks of a run, and one step or all.
struct RankSelection {
    std::vector<const Rank*> ranks;
    std::vector<int> numbers; ///< Of the ranks.
    std::optional<StepNumber> step;
    bool countedOnly = false; ///< Without a step: only the counted ones.

    static RankSelection of(const Run& run, const Scope& scope);

    /// What to compare with: the same ranks and step of `baseline`, or all where it does not have them.
    RankSelection counterpartIn(const Run& baseline) const;

    RankSelection counted() const { return {ranks, numbers, step, true}; }
    /// Divides a total of counted() into the mean for one step of one rank.
    Nanos perStep(Nanos total) const;
};

/// Which of a rank's slices and kernels belong to one step, to the counted ones or to all.
class StepFilter {
public:
    StepFilter(const Rank& rank, std::optional<StepNumber> step, bool countedOnly);

    /// Holds the start of each slice that belongs.
    TimeSpan span() const
    {
        return m_ranges.empty() ? TimeSpan{kNoTime, kNoTime}
                                : TimeSpan{m_ranges.front().begin, m_ranges.back().end};
    }
    bool holds(const Slice& slice) const;
    bool holds(const Kernel& kernel) const
    {
        return !m_steps || std::ranges::binary_search(*m_steps, kernel.step);
    }

private:
    std::vector<TimeSpan> m_ranges; ///< By start.
    std::optional<std::vector<StepNumber>> m_steps;
};

} // namespace stepscope
