#include "model/operators/kernel_call_totals.h"

#include "model/core/hash_map.h"
#include "model/store/rank_writer.h"

namespace stepscope {

void summariseOperators(RankWriter& writer)
{
    if (writer.summary().basis != KernelBasis::Device)
        return;
    const KernelTable& table = writer.kernelTable();
    std::vector<SliceTotal> bySpec(table.specs.size());
    std::vector<bool> hasKernels(writer.tracks().all.size());
    for (const Kernel& kernel : table.kernels) {
        bySpec[kernel.spec].add(Slice{.duration = kernel.duration, .self = kernel.duration});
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
    }
    writer.store(totals);
}

} // namespace stepscope
