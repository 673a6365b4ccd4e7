#include "model/rank/steps/counted_steps.h"

#include "model/core/median.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

std::vector<Step*> countedAmong(std::span<Step> steps)
{
    std::vector<Step*> counted;
    for (Step& step : steps) {
        if (step.isCounted())
            counted.push_back(&step);
    }
    return counted;
}

/// A profiler that is stopped right after a step leaves a short one with nothing in it.
void markStub(const std::vector<Step*>& steps)
{
    if (steps.size() < 2)
        return;
    Step& last = *steps.back();
    const Step& before = *steps[steps.size() - 2];
    if (last.kernels == 0 && last.time < before.time / (before.kernels > 0 ? 2 : 20))
        last.uncounted = Uncounted::Stub;
}

/// A profiler whose buffer is full drops kernels, and keeps their launches.
void markLostKernels(std::span<Step> steps, std::vector<Nanos>& lost)
{
    constexpr std::uint64_t kOneIn = 10;
    std::ranges::sort(lost);
    std::vector<Step*> incomplete;
    for (Step& step : steps) {
        const TimeSpan range = step.host.value_or(TimeSpan());
        const auto count = std::uint64_t(std::ranges::lower_bound(lost, range.end) -
                                         std::ranges::lower_bound(lost, range.begin));
        if (step.isCounted() && count * kOneIn > count + step.kernels)
            incomplete.push_back(&step);
    }
    if (incomplete.size() == countedAmong(steps).size()) // The trace was thinned out, so none is better.
        return;
    for (Step* step : incomplete)
        step->uncounted = Uncounted::LostKernels;
}

/// Leading steps are warm-up if each takes twice the median of the rest, and no later step comes near.
void markWarmUp(std::vector<Step*> steps)
{
    constexpr std::size_t kMostWarmUps = 10;
    if (steps.empty())
        return;
    std::erase_if(steps, [kind = steps.front()->kind](const Step* step) { return step->kind != kind; });
    std::vector<Nanos> times;
    std::ranges::transform(steps, std::back_inserter(times), &Step::time);
    for (std::size_t count = std::min(kMostWarmUps, times.size() / 3); count > 0; --count) {
        const Nanos shortest = std::ranges::min(std::span(times).first(count));
        std::vector<Nanos> rest(times.begin() + std::ptrdiff_t(count), times.end());
        if (shortest / 2 > lowerMedian(rest) && shortest / 3 * 2 > std::ranges::max(rest)) {
            for (Step* step : std::span(steps).first(count))
                step->uncounted = Uncounted::WarmUp;
            return;
        }
    }
}

} // namespace

void chooseCountedSteps(std::span<Step> steps, LostLaunches lost, bool startsWithWarmUp)
{
    for (Step& step : steps)
        step.uncounted = step.time > 0 ? Uncounted::No : Uncounted::NoTime;
    markLostKernels(steps, lost.times);
    if (startsWithWarmUp) {
        if (const std::vector<Step*> counted = countedAmong(steps); counted.size() > 1)
            counted.front()->uncounted = Uncounted::WarmUp;
        return;
    }
    markStub(countedAmong(steps));
    // A server's prefill is as long as its prompts are.
    std::vector<Step*> counted = countedAmong(steps);
    std::erase_if(counted, [](const Step* step) {
        return step->kind == StepKind::Prefill || step->kind == StepKind::Mixed;
    });
    markWarmUp(counted);
}

std::string_view uncountedKey(Uncounted reason)
{
    constexpr std::array keys{"", "stub", "warm-up", "kernels lost", "no time", "only copies"};
    return keys.at(std::size_t(reason));
}

std::string_view kindKey(StepKind kind)
{
    constexpr std::array keys{"", "accumulating", "updating", "prefill", "decode", "mixed"};
    return keys.at(std::size_t(kind));
}

QString uncountedText(std::span<const Step> steps)
{
    constexpr qsizetype kMostListed = 5;
    constexpr std::pair<Uncounted, const char*> kSentences[] = {
        {Uncounted::WarmUp, QT_TRANSLATE_NOOP("Steps", "Not counted, as warm-up: step %1.")},
        {Uncounted::LostKernels,
         QT_TRANSLATE_NOOP("Steps",
                           "Not counted, as the profile lacks kernels that were launched: step %1.")},
        {Uncounted::Stub,
         QT_TRANSLATE_NOOP("Steps", "Not counted, as the profiler stopped in it: step %1.")}};
    QStringList sentences;
    for (const auto& [reason, sentence] : kSentences) {
        QStringList numbers;
        for (const Step& step : steps) {
            if (step.uncounted == reason && numbers.size() <= kMostListed)
                numbers << (numbers.size() < kMostListed ? QString::number(step.number)
                                                         : QStringLiteral("…"));
        }
        if (!numbers.isEmpty())
            sentences << QCoreApplication::translate("Steps", sentence).arg(numbers.join(u", "));
    }
    return sentences.join(u' ');
}

} // namespace stepscope
