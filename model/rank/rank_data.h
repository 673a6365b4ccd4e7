#pragma once

#include "model/core/kernels.h"
#include "model/store/rank.h"

#include <stop_token>

namespace stepscope {

/// What the analyses of one rank read, whether or not it has been stored yet.
struct RankData {
    const Rank& rank; ///< For its summary, labels, tracks and events.
    const KernelTable& kernels;
    std::span<const Landmark> landmarks; ///< By start.
    std::stop_token stop;

    const RankSummary& summary() const { return rank.summary(); }
    /// Whether a kernel counts in the rank's times.
    bool isTimed(const Kernel& kernel) const
    {
        return !summary().isLostTime(kernel.start) && (kernels.specOf(kernel).traits & OnOtherDevice) == 0;
    }
};

} // namespace stepscope
