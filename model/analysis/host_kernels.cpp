#include "model/analysis/summaries.h"

#include "model/core/hash_map.h"
#include "model/store/rank_writer.h"
#include "model/store/scan.h"

namespace stepscope {
namespace {

void addKernelsOf(RankWriter& writer, TrackId id)
{
    const Track& track = writer.tracks().all[id];
    const TextId thread = writer.kernelText("host thread " + track.thread);
    HashMap<LabelId, std::uint32_t> specs;
    constexpr auto kOutside = ~std::uint32_t(0);
    std::uint32_t insideDepth = kOutside; // Of the operator or data loader that holds the current slice.
    scanNested(writer.rank(), track, kAllTime, writer.context().stop, [&](const Slice& slice) {
        const Label label = writer.labels().at(slice.label);
        const Role role = roleOf(track, label);
        if (slice.depth <= insideDepth)
            insideDepth = kOutside;
        const bool isOutermost = insideDepth == kOutside;
        if (isOutermost && (role == Role::HostOperator || label.phase == Phase::Input))
            insideDepth = slice.depth;
        const bool computes = isOutermost && role == Role::HostOperator && label.phase != Phase::Input;
        if (!computes && role != Role::HostCommunication)
            return;
        const auto [spec, isNew] = specs.try_emplace(slice.label);
        if (isNew) {
            const TextId name = writer.kernelText(label.group);
            spec->second =
                writer.kernelSpec({.name = name,
                                   .type = name,
                                   .core = thread,
                                   .stream = thread,
                                   .kind = computes ? KernelClass::Compute : KernelClass::Communication});
        }
        appendLarge(writer.kernelTable().kernels, {.start = slice.start,
                                                   .duration = slice.duration,
                                                   .launchStart = slice.start,
                                                   .launchEnd = slice.start,
                                                   .step = writer.stepAt(slice.start),
                                                   .id = slice.id,
                                                   .spec = spec->second,
                                                   .track = id,
                                                   .launchTrack = id});
    });
}

} // namespace

void addHostKernels(RankWriter& writer)
{
    const auto standsIn = [](Role role) {
        return role == Role::HostOperator || role == Role::HostCommunication;
    };
    const bool labelsStandIn = std::ranges::any_of(writer.labels().traits, standsIn, &Labels::Traits::role);
    for (TrackId id = 0; id < writer.tracks().all.size(); ++id) {
        const Track& track = writer.tracks().all[id];
        if (track.hasSlices() && !track.derived && (labelsStandIn || standsIn(track.role)))
            addKernelsOf(writer, id);
    }
}

} // namespace stepscope
