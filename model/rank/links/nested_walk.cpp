#include "model/rank/links/nested_walk.h"

#include "model/rank/links/links.h"

#include <algorithm>
#include <tuple>

namespace stepscope {

Launches::Launches(const Rank& rank, std::optional<StepNumber> step)
{
    if (rank.summary().basis != KernelBasis::Device)
        return;
    m_table = rank.kernels();
    for (const Kernel& kernel : m_table->kernels) {
        if (!step || kernel.step == *step)
            m_byTrack[kernel.launchStart == kNoTime ? kNoTrack : kernel.launchTrack].push_back(&kernel);
    }
    const auto origins = rank.result<KernelOrigins>();
    const auto callerOf = [&](const Kernel* kernel) { return origins->of(*m_table, *kernel).caller; };
    for (auto& [track, kernels] : m_byTrack) {
        std::ranges::stable_sort(kernels, {}, callerOf);
        for (auto first = kernels.begin(); first != kernels.end();) {
            const auto last = std::find_if(
                first, kernels.end(), [&](const Kernel* each) { return callerOf(each) != callerOf(*first); });
            m_byCaller[callerOf(*first)] = {first, last};
            first = last;
        }
    }
}

std::span<const Kernel* const> Launches::by(EventId caller) const
{
    const auto found = m_byCaller.find(caller);
    return found == m_byCaller.end() ? std::span<const Kernel* const>() : found->second;
}

std::span<const Kernel* const> Launches::from(TrackId track) const
{
    const auto found = m_byTrack.find(track);
    return found == m_byTrack.end() ? std::span<const Kernel* const>() : found->second;
}

} // namespace stepscope
