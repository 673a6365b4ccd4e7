#include "model/rank/operators/selection.h"

#include "model/rank/steps/step_times.h"

#include <algorithm>

namespace stepscope {

RankSelection RankSelection::of(const Run& run, const Scope& scope)
{
    RankSelection selection{.step = scope.step};
    for (const RankEntry* entry : scope.ranksOf(run)) {
        selection.ranks.push_back(entry->rank.get());
        selection.numbers.push_back(entry->number);
    }
    return selection;
}

RankSelection RankSelection::counterpartIn(const Run& baseline) const
{
    RankSelection other = of(baseline, {.ranks = numbers});
    if (other.ranks.empty())
        other = of(baseline, {});
    if (baseline.onlyStep)
        other.step = baseline.onlyStep;
    else if (step && std::ranges::any_of(other.ranks,
                                         [&](const Rank* rank) { return rank->summary().findStep(*step); }))
        other.step = step;
    return other;
}

Nanos RankSelection::perStep(Nanos total) const
{
    std::size_t steps = 0;
    for (const Rank* rank : ranks) {
        if (step)
            steps += rank->summary().findStep(*step) ? 1 : 0;
        else
            steps += std::max<std::size_t>(1, stepsOf(rank->summary()).size());
    }
    return total / std::max<Nanos>(1, Nanos(steps));
}

StepFilter::StepFilter(const Rank& rank, std::optional<StepNumber> step, bool countedOnly)
{
    const RankSummary& summary = rank.summary();
    const std::vector<const Step*> steps = stepsOf(summary, step);
    if (!step && (!countedOnly || steps.empty())) {
        m_ranges = {kAllTime};
        return;
    }
    m_steps.emplace();
    for (const Step* each : steps) {
        m_steps->push_back(each->number);
        if (const auto range = each->number == kNoStep ? kAllTime : each->hostRange())
            m_ranges.push_back(*range);
    }
    // The host ran ahead through these, within the time of a step that counts.
    for (const Step& each : summary.steps) {
        if (!step && each.uncounted == Uncounted::NoTime && each.host)
            m_ranges.push_back(*each.host);
    }
    std::ranges::sort(m_ranges, {}, &TimeSpan::begin);
    // The profiler records nothing outside the steps that it marks.
    if (!step && steps.size() == summary.steps.size() && summary.stepOrigin == StepOrigin::Profiler)
        m_ranges = {kAllTime};
}

bool StepFilter::holds(const Slice& slice) const
{
    const auto after = std::ranges::upper_bound(m_ranges, slice.start, {}, &TimeSpan::begin);
    return after != m_ranges.begin() && after[-1].contains(slice.start);
}

} // namespace stepscope
