#pragma once

#include "model/core/kernels.h"
#include "model/rank/rank_data.h"

#include <string>
#include <vector>

namespace stepscope {

/// The synchronisations and blocking copies of one step's launching threads.
struct StepWaits {
    static constexpr bool kColumnar = true;
    StepNumber step = kNoStep;
    std::uint64_t count = 0;
    Nanos blocked = 0; ///< While the device worked: the lead that the host could have built up.
    Nanos idle =
        0; ///< The device's waits for a launch, later in the step, that this lead would have covered.
    Nanos idleBesideCommunication = 0; ///< The same, where only earlier communication still ran.
    Nanos copying = 0;                 ///< Copies that the host waited for, with no other work beside them.
};

/// Stored only if some wait had a cost.
struct HostWaits {
    static constexpr const char* kResultName = "host-waits";
    struct Wait {
        TimeSpan span;
        TrackId track = kNoTrack;
        std::string name;
        std::string caller; ///< The outermost operator around it, which is what the user's code called.
    };
    std::vector<StepWaits> steps; ///< By number.
    Wait costliest;
};

/// For a rank with device work.
std::optional<HostWaits> hostWaitsOf(const RankData& data);

} // namespace stepscope
