#include "model/rank/device/host_kernels.h"

#include "model/store/scan.h"

namespace stepscope {

void findStandIns(const Rank& rank, const std::stop_token& stop,
                  const std::function<void(const StandIn&)>& visit)
{
    const auto labels = rank.labels();
    const auto tracks = rank.tracks();
    const auto standsIn = [](Role role) {
        return role == Role::HostOperator || role == Role::HostCommunication;
    };
    const bool labelsStandIn = std::ranges::any_of(labels->traits, standsIn, &Labels::Traits::role);
    for (TrackId id = 0; id < tracks->all.size(); ++id) {
        const Track& track = tracks->all[id];
        if (!track.hasSlices() || track.derived || (!labelsStandIn && !standsIn(track.role)))
            continue;
        constexpr auto kOutside = ~std::uint32_t(0);
        std::uint32_t insideDepth = kOutside; // Of the operator or data loader that holds the current slice.
        scanNested(rank, track, kAllTime, stop, [&](const Slice& slice) {
            const Label label = labels->at(slice.label);
            const Role role = roleOf(track, label);
            if (slice.depth <= insideDepth)
                insideDepth = kOutside;
            const bool isOutermost = insideDepth == kOutside;
            if (isOutermost && (role == Role::HostOperator || label.phase == Phase::Input))
                insideDepth = slice.depth;
            const bool computes = isOutermost && role == Role::HostOperator && label.phase != Phase::Input;
            if (computes || role == Role::HostCommunication)
                visit({slice, id, !computes});
        });
    }
}

} // namespace stepscope
