#include "model/store/run.h"

#include <QCoreApplication>

#include <algorithm>

namespace stepscope {
namespace {

QString listRuns(const std::vector<SeveralRuns::Choice>& choices)
{
    constexpr std::size_t kMostPaths = 4;
    QString text = QCoreApplication::translate(
        "Run", "This holds %Ln separate runs. Open one of them:", nullptr, int(choices.size()));
    for (const SeveralRuns::Choice& choice : choices) {
        text += u"\n ";
        for (std::size_t i = 0; i < choice.paths.size() && i <= kMostPaths; ++i)
            text += u' ' + (i < kMostPaths ? pathText(choice.paths[i]) : QStringLiteral("…"));
    }
    return text;
}

} // namespace

const RankEntry* Run::find(int number) const
{
    if (number < 0)
        return ~number < std::ssize(companions) ? &companions[~number] : nullptr;
    const auto found = std::ranges::lower_bound(ranks, number, {}, &RankEntry::number);
    return found != ranks.end() && found->number == number ? &*found : nullptr;
}

std::vector<StepNumber> Run::stepNumbers() const
{
    std::vector<StepNumber> numbers;
    std::vector<StepNumber> own;
    std::vector<StepNumber> merged;
    for (const RankEntry& entry : ranks) {
        if (!entry.rank)
            continue;
        own.clear();
        for (const Step& step : entry.rank->summary().steps) {
            if (step.number != kNoStep)
                own.push_back(step.number);
        }
        merged.clear();
        std::ranges::set_union(numbers, own, std::back_inserter(merged));
        numbers.swap(merged);
    }
    return numbers;
}

SeveralRuns::SeveralRuns(std::vector<Choice> runs) : Error(listRuns(runs)), choices(std::move(runs)) {}

} // namespace stepscope
