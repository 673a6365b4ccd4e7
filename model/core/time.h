#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace stepscope {

using Nanos = std::int64_t;

/// "Not recorded", in records that are too numerous for std::optional.
constexpr Nanos kNoTime = std::numeric_limits<Nanos>::min();
constexpr Nanos kLatestTime = std::numeric_limits<Nanos>::max();

/// For durations, which are never negative.
constexpr Nanos saturatingSum(Nanos left, Nanos right)
{
    return left > kLatestTime - right ? kLatestTime : left + right;
}

/// The half-open span [begin, end).
struct TimeSpan {
    Nanos begin = 0;
    Nanos end = 0;

    constexpr Nanos length() const { return end - begin; }
    constexpr bool contains(Nanos time) const { return begin <= time && time < end; }
    constexpr TimeSpan hull(TimeSpan other) const
    {
        return {std::min(begin, other.begin), std::max(end, other.end)};
    }
    bool operator==(const TimeSpan&) const = default;
};

/// Holds every time. Its length() does not fit.
constexpr TimeSpan kAllTime{kNoTime, kLatestTime};

} // namespace stepscope
