#pragma once

#include "model/core/kernels.h"
#include "model/rank/rank_data.h"
#include "model/store/label_totals.h"

#include <string>
#include <vector>

namespace stepscope {

/// Device work of the whole rank by name and type, so that totals need not decode the kernels.
struct KernelCallTotals {
    static constexpr const char* kResultName = "kernel-call-totals";
    struct Entry {
        std::string name;
        std::string type;
        KernelClass kind = KernelClass::Compute;
        SliceTotal total;
        SliceTotal counted; ///< Of the counted steps.
    };
    std::vector<Entry> all;
    std::vector<TrackId> tracks; ///< Those with kernels, rising: nothing on them runs on the host.
};

KernelCallTotals kernelCallTotalsOf(const RankData& data);

} // namespace stepscope
