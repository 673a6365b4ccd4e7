#include "model/analysis/step_times.h"

#include "model/analysis/step_trace.h"
#include "model/store/rank.h"

namespace stepscope {
namespace {

Nanos durationOf(const Step& step, const StepTrace* trace)
{
    const Nanos span = step.breakdown ? step.breakdown->span : step.window.value_or(TimeSpan()).length();
    if (step.host)
        return std::max(span, step.host->length());
    if (trace) {
        const auto traced = std::ranges::lower_bound(trace->steps, step.number, {}, &TracedStep::number);
        if (traced != trace->steps.end() && traced->number == step.number)
            return std::max(span, traced->total);
    }
    return span;
}

} // namespace

std::vector<TimedStep> timedSteps(const Rank& rank)
{
    const std::vector<Step>& steps = rank.summary().steps;
    const bool hostMarksAll = std::ranges::all_of(steps, [](const Step& step) { return bool(step.host); });
    const auto trace = hostMarksAll ? nullptr : rank.result<StepTrace>();
    std::vector<TimedStep> timed;
    for (const Step& step : steps) {
        if (const Nanos duration = durationOf(step, trace.get()); duration > 0)
            timed.push_back({&step, duration});
    }
    if (timed.size() > 1) {
        const TimedStep& before = timed[timed.size() - 2];
        if (timed.back().step->kernels == 0 && before.step->kernels > 0 &&
            timed.back().duration < before.duration / 2)
            timed.pop_back();
    }
    return timed;
}

} // namespace stepscope
