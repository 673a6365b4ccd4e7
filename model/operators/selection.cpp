#include "model/operators/selection.h"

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
            steps += std::max<std::size_t>(1, rank->summary().steps.size());
    }
    return total / std::max<Nanos>(1, Nanos(steps));
}

std::optional<TimeSpan> spanOfStep(const Rank& rank, std::optional<StepNumber> step)
{
    if (!step)
        return kAllTime;
    const Step* found = rank.summary().findStep(*step);
    if (!found)
        return std::nullopt;
    if (*step == kNoStep)
        return kAllTime;
    return found->host ? found->host : found->window;
}

} // namespace stepscope
