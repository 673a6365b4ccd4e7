#include "model/operators/nested_walk.h"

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
    for (auto& [track, kernels] : m_byTrack) {
        std::ranges::stable_sort(kernels, [](const Kernel* left, const Kernel* right) {
            return std::tie(left->launchStart, right->launchEnd) <
                   std::tie(right->launchStart, left->launchEnd);
        });
    }
}

std::span<const Kernel* const> Launches::from(TrackId track) const
{
    const auto found = m_byTrack.find(track);
    return found == m_byTrack.end() ? std::span<const Kernel* const>() : found->second;
}

} // namespace stepscope
