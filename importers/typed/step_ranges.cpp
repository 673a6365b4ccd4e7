#include "importers/typed/step_ranges.h"

#include <algorithm>

namespace stepscope {

void StepRanges::add(const std::string& word, bool isStated, StepNumber number, const NewSlice& slice)
{
    m_byWord[{isStated, word}].emplace_back(slice, number);
}

void StepRanges::addTo(RankWriter& writer)
{
    const auto most = std::ranges::max_element(
        m_byWord, {}, [](const auto& each) { return std::pair(each.first.first, each.second.size()); });
    if (most == m_byWord.end() || (!most->first.first && most->second.size() < 2))
        return;
    std::ranges::sort(most->second, std::less<NewSlice>(), &Ranges::value_type::first);
    std::vector<std::pair<StepNumber, TimeSpan>> steps;
    for (const auto& [slice, number] : most->second) {
        writer.labels().traits[slice.label].phase = Phase::Step;
        if (!steps.empty() && slice.start < steps.back().second.end &&
            (number == steps.back().first || slice.end() <= steps.back().second.end))
            steps.back().second.end =
                std::max(steps.back().second.end, slice.end()); // It repeats the step on another thread.
        else
            steps.push_back({number, {steps.empty() ? slice.start : steps.back().second.end, slice.end()}});
    }
    // Numbers may restart with each epoch.
    for (std::size_t index = 0; index < steps.size(); ++index) {
        if (index > 0 && steps[index].first <= steps[index - 1].first)
            steps[index].first = saturatingSum(steps[index - 1].first, 1);
        writer.addStep(steps[index].first, steps[index].second);
    }
    writer.summary().stepOrigin = StepOrigin::Ranges;
    m_byWord.clear();
}

} // namespace stepscope
