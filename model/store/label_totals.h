#pragma once

#include "model/core/events.h"

#include <vector>

namespace stepscope {

struct SliceTotal {
    static constexpr bool kColumnar = true;
    std::uint64_t count = 0;
    Nanos total = 0; ///< Recursion counts once.
    Nanos sum = 0;   ///< Every call counts.
    Nanos self = 0;
    Nanos min = kLatestTime;
    Nanos max = 0;
    Role role = Role::Unknown; ///< Of the label, or else of the tracks that its slices are on.

    void add(const Slice& slice)
    {
        const Nanos outermost = (slice.flags & Recursive) != 0 ? 0 : slice.duration;
        add(SliceTotal{1, outermost, slice.duration, slice.self, slice.duration, slice.duration});
    }
    void add(const SliceTotal& other)
    {
        count += other.count;
        total = saturatingSum(total, other.total);
        sum = saturatingSum(sum, other.sum);
        self = saturatingSum(self, other.self);
        min = std::min(min, other.min);
        max = std::max(max, other.max);
        role = std::max(role, other.role);
    }
};

/// Of the whole rank, without derived tracks and bookkeeping.
struct LabelTotals {
    static constexpr const char* kResultName = "label-totals";
    std::vector<SliceTotal> byLabel;
};

} // namespace stepscope
