#pragma once

#include "model/core/time.h"

// A trace may hold any 64-bit time, so moving between clocks must not wrap around.
namespace stepscope {

constexpr Nanos clampedSum(Nanos left, Nanos right)
{
    Nanos sum = 0;
    if (__builtin_add_overflow(left, right, &sum))
        return right > 0 ? kLatestTime : kNoTime;
    return sum;
}

constexpr Nanos clampedDifference(Nanos left, Nanos right)
{
    Nanos difference = 0;
    if (__builtin_sub_overflow(left, right, &difference))
        return right < 0 ? kLatestTime : kNoTime;
    return difference;
}

/// Whether an event has a part in `range`. One of zero length has if it lies in it.
constexpr bool reachesInto(TimeSpan event, TimeSpan range)
{
    return event.begin < range.end && (event.end > range.begin || event.begin == range.begin);
}

/// Whether `inner` lies in `outer`, ends included.
constexpr bool encloses(TimeSpan outer, TimeSpan inner)
{
    return outer.begin <= inner.begin && inner.end <= outer.end;
}

} // namespace stepscope
