#include "model/rank/steps/step_times.h"

#include <cmath>

namespace stepscope {
namespace {

/// Of steps or of ranks.
class Mean {
public:
    void add(Nanos time, const std::optional<Breakdown>& parts)
    {
        ++m_count;
        m_time += time;
        if (parts) {
            ++m_withParts;
            m_parts += *parts;
            m_around += time - parts->span;
        }
    }

    MeanStep result(Nanos steps) const
    {
        MeanStep mean{steps, m_count > 0 ? std::llround(m_time / m_count) : 0};
        if (m_withParts == 0)
            return mean;
        const auto of = [this](Nanos sum) {
            return sum == kNoTime ? kNoTime
                                  : Nanos(std::llround(static_cast<long double>(sum) / m_withParts));
        };
        Breakdown& parts =
            mean.parts.emplace(Breakdown{of(m_parts.span), of(m_parts.computing), of(m_parts.notOverlapped),
                                         of(m_parts.overlapped), 0, of(m_parts.copying)});
        // An exporter may time more steps than it keeps kernels for. Those that it keeps stand for the rest.
        if (m_around == 0 && m_withParts == m_count)
            parts.span = mean.time;
        parts.computing = std::min(parts.computing, mean.time);
        parts.notOverlapped = std::min(parts.notOverlapped, mean.time - parts.computing);
        parts.free = std::max<Nanos>(0, parts.span - parts.computing - parts.notOverlapped);
        return mean;
    }

private:
    Nanos m_count = 0;
    Nanos m_withParts = 0;
    long double m_time = 0;
    Nanos m_around = 0;
    Breakdown m_parts;
};

} // namespace

std::vector<const Step*> stepsOf(const RankSummary& summary, std::optional<StepNumber> step)
{
    if (step) {
        const Step* found = summary.findStep(*step);
        return found && found->time > 0 ? std::vector{found} : std::vector<const Step*>();
    }
    std::vector<const Step*> counted;
    for (const Step& each : summary.steps) {
        if (each.isCounted())
            counted.push_back(&each);
    }
    return counted;
}

MeanStep meanStepOf(const RankSummary& summary, std::optional<StepNumber> step)
{
    const std::vector<const Step*> steps = stepsOf(summary, step);
    Mean mean;
    for (const Step* each : steps)
        mean.add(each->time, each->breakdown);
    return mean.result(std::ssize(steps));
}

MeanStep meanStepOf(std::span<const Rank* const> ranks, std::optional<StepNumber> step)
{
    Mean mean;
    Nanos steps = 0;
    for (const Rank* rank : ranks) {
        if (const MeanStep own = meanStepOf(rank->summary(), step); own.steps > 0) {
            mean.add(own.time, own.parts);
            steps += own.steps;
        }
    }
    return mean.result(steps);
}

std::optional<Nanos> laggingComputing(const RankSummary& summary, std::optional<StepNumber> step)
{
    constexpr Nanos kNoticeable = 50; // One part in this many.
    const std::vector<const Step*> steps = stepsOf(summary, step);
    Nanos launched = 0;
    Nanos ran = 0;
    for (const Step* each : steps) {
        launched = saturatingSum(launched, each->launched.value_or(Breakdown()).computing);
        ran = saturatingSum(ran, each->breakdown.value_or(Breakdown()).computing);
    }
    if (std::abs(launched - ran) <= std::max(launched, ran) / kNoticeable)
        return std::nullopt;
    return launched / std::ssize(steps);
}

} // namespace stepscope
