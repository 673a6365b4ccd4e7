#include "model/rank/steps/step_trace.h"

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

/// The mean of the times that are recorded.
class MeanTime {
public:
    void add(Nanos time)
    {
        if (time == kNoTime)
            return;
        m_sum += static_cast<long double>(time);
        ++m_count;
    }
    Nanos value() const { return m_count == 0 ? kNoTime : std::llround(m_sum / m_count); }

private:
    long double m_sum = 0;
    std::uint64_t m_count = 0;
};

TracedStep meanTimes(std::span<const TracedStep> steps)
{
    const auto mean = [steps](Nanos TracedStep::* field, bool absentIsZero) {
        if (std::ranges::all_of(steps, [field](const TracedStep& step) { return step.*field == kNoTime; }))
            return kNoTime;
        MeanTime time;
        for (const TracedStep& step : steps)
            time.add(absentIsZero && step.*field == kNoTime ? 0 : step.*field);
        return time.value();
    };
    TracedStep times;
    // A step without a phase spent no time in it, so the means of the phases still add up.
    for (const auto field :
         {&TracedStep::total, &TracedStep::interval, &TracedStep::body, &TracedStep::tail,
          &TracedStep::backward, &TracedStep::optimizer, &TracedStep::loading, &TracedStep::copying})
        times.*field = mean(field, true);
    if (times.optimizer != kNoTime) {
        MeanTime lead;
        for (const TracedStep& step : steps)
            lead.add(step.optimizer == kNoTime ? 0 : step.optimizerOffset - step.interval - step.body);
        times.optimizerOffset = times.interval + times.body + lead.value();
    }
    return times;
}

} // namespace

const TracedStep* StepTrace::find(StepNumber number) const
{
    const auto step = std::ranges::lower_bound(steps, number, {}, &TracedStep::number);
    return step == steps.end() || step->number != number ? nullptr : &*step;
}

std::optional<StepFigures> StepTrace::figuresOf(StepNumber number) const
{
    const TracedStep* step = find(number);
    if (!step)
        return std::nullopt;
    const auto index = std::uint32_t(step - steps.data());
    const auto own = std::ranges::equal_range(bars, index, {}, &StreamBar::step);
    std::vector<StreamBar> byKind(own.begin(), own.end());
    std::ranges::stable_sort(byKind, {}, &StreamBar::kind);

    StepFigures figures{body, *step};
    for (const StreamBar& bar : byKind)
        figures.bars.push_back({barKinds[bar.kind], bar.offset, bar.duration});
    if (!boundaries.empty())
        figures.boundaries = boundaries[index < boundaries.size() ? index : 0];
    return figures;
}

AverageStep averageOf(const StepTrace& trace, const RankSummary& summary)
{
    const auto counts = [&](const TracedStep& traced) {
        const Step* step = summary.findStep(traced.number);
        return step && step->isCounted();
    };
    std::vector<TracedStep> counted;
    std::ranges::copy_if(trace.steps, std::back_inserter(counted), counts);
    const bool takesAll = counted.empty();
    AverageStep average{trace.steps.size(), takesAll ? trace.steps.size() : counted.size(), trace.reported};
    average.figures = {trace.body, meanTimes(takesAll ? trace.steps : counted)};
    if (!trace.boundaries.empty())
        average.figures.boundaries = trace.boundaries.front();

    std::vector<MeanTime> offsets(trace.barKinds.size());
    std::vector<MeanTime> durations(trace.barKinds.size());
    for (const StreamBar& bar : trace.bars) {
        if (takesAll || counts(trace.steps[bar.step])) {
            offsets[bar.kind].add(bar.offset);
            durations[bar.kind].add(bar.duration);
        }
    }
    for (std::size_t kind = 0; kind < offsets.size(); ++kind) {
        if (offsets[kind].value() != kNoTime)
            average.figures.bars.push_back(
                {trace.barKinds[kind], offsets[kind].value(), durations[kind].value()});
    }
    return average;
}

} // namespace stepscope
