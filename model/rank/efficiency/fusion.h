#pragma once

#include "model/rank/efficiency/device_operators.h"

#include <map>

namespace stepscope {

/// Work that has a fused form.
enum class Fusion : std::uint8_t { Attention, Norm, Rotary, Gate, Loss, Optimizer, Clipping, Elementwise };

/// All places of one form, in the steps that were searched.
struct FusionChance {
    Fusion form = Fusion::Elementwise;
    std::uint64_t places = 0;
    std::uint64_t kernels = 0;
    Nanos time = 0;
    Nanos fused = 0;    ///< Estimated from the bytes that it must still move.
    std::string module; ///< Of its longest place, like the next three.
    std::string source;

    TimeSpan span;
    TrackId track = kNoTrack;
    std::map<std::string, double> kernelFactors; ///< By name: what would remain of all such kernels' time.
};

/// Stored for a rank with device work.
struct FusionChances {
    static constexpr const char* kResultName = "fusion-chances";
    std::uint64_t steps = 0;
    std::uint64_t kernels = 0; ///< That compute in them.
    std::vector<FusionChance> all;
};

/// Searches a few of the counted steps.
FusionChances fusionChancesOf(const RankData& data, const KernelOrigins& origins,
                              const DeviceOperators& operators, const KernelOperators& entries);

} // namespace stepscope
