#include "model/rank/operators/kernel_call_totals.h"

#include "model/core/hash_map.h"

namespace stepscope {

KernelCallTotals kernelCallTotalsOf(const RankData& data)
{
    const KernelTable& table = data.kernels;
    std::vector<SliceTotal> bySpec(table.specs.size());
    std::vector<SliceTotal> countedBySpec(table.specs.size());
    std::vector<bool> hasKernels(data.rank.tracks()->all.size());
    const Step* step = nullptr;
    for (const Kernel& kernel : table.kernels) {
        const Slice slice{.duration = kernel.duration, .self = kernel.duration};
        bySpec[kernel.spec].add(slice);
        if (!step || step->number != kernel.step)
            step = data.summary().findStep(kernel.step);
        if (step && step->isCounted())
            countedBySpec[kernel.spec].add(slice);
        if (kernel.track != kNoTrack)
            hasKernels[kernel.track] = true;
    }

    KernelCallTotals totals;
    for (TrackId id = 0; id < hasKernels.size(); ++id) {
        if (hasKernels[id])
            totals.tracks.push_back(id);
    }
    HashMap<std::pair<TextId, TextId>, std::size_t> positions;
    for (std::size_t id = 0; id < bySpec.size(); ++id) {
        const KernelSpec& spec = table.specs[id];
        if (bySpec[id].count == 0)
            continue;
        const auto [position, isNew] = positions.try_emplace({spec.name, spec.type}, totals.all.size());
        if (isNew)
            totals.all.push_back(
                {std::string(table.texts[spec.name]), std::string(table.texts[spec.type]), spec.kind});
        totals.all[position->second].total.add(bySpec[id]);
        totals.all[position->second].counted.add(countedBySpec[id]);
    }
    return totals;
}

} // namespace stepscope
