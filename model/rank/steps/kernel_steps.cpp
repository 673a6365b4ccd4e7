#include "model/rank/steps/kernel_steps.h"

#include "model/core/hash_map.h"

namespace stepscope {

StepFinder::StepFinder(const RankSummary& summary)
{
    for (const Step& step : summary.steps) {
        if (const auto range = step.hostRange())
            m_ranges.emplace_back(*range, step.number);
    }
    std::ranges::stable_sort(m_ranges, {}, [](const auto& each) { return each.first.begin; });
}

StepNumber StepFinder::at(Nanos time) const
{
    const auto after =
        std::ranges::upper_bound(m_ranges, time, {}, [](const auto& each) { return each.first.begin; });
    return after != m_ranges.begin() && after[-1].first.contains(time) ? after[-1].second : kNoStep;
}

void assignSteps(KernelTable& table, const RankSummary& summary)
{
    // A table that names steps has named them all.
    if (std::ranges::count(table.kernels, kNoStep, &Kernel::step) < std::ssize(table.kernels) &&
        summary.windowsSpanKernels)
        return;
    const StepFinder steps(summary);
    HashMap<TrackId, Nanos> firstLaunched;
    for (const Kernel& kernel : table.kernels) {
        if (kernel.launchStart != kNoTime)
            firstLaunched.try_emplace(kernel.track, kernel.start);
    }
    const Kernel* latest = nullptr; // Of those with a launch.
    for (Kernel& kernel : table.kernels) {
        if (kernel.launchStart != kNoTime) {
            kernel.step = kernel.step == kNoStep ? steps.at(kernel.launchStart) : kernel.step;
            latest = &kernel;
        } else if (kernel.step == kNoStep && firstLaunched.empty()) {
            kernel.step = steps.at(kernel.start);
        } else if (kernel.step == kNoStep && latest) {
            // A stream runs its work in the order of the launches.
            const auto first = firstLaunched.find(kernel.track);
            if (first == firstLaunched.end() || first->second < kernel.start)
                kernel.step = latest->step;
        }
    }
}

} // namespace stepscope
