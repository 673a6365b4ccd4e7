#pragma once

#include "model/core/time.h"

#include <optional>

namespace stepscope {

/// From the first event to the last. Events at time 0 are left out if all others are over an hour later:
/// their time was lost.
class Extent {
public:
    void add(TimeSpan event)
    {
        TimeSpan& hull = event.begin == 0 ? m_atZero : m_others;
        hull = hull.hull(event);
    }
    void add(const Extent& other)
    {
        m_atZero = m_atZero.hull(other.m_atZero);
        m_others = m_others.hull(other.m_others);
    }

    bool hasLostTimes() const { return m_atZero != kEmpty && m_others != kEmpty && m_others.begin > kHour; }

    std::optional<TimeSpan> span() const
    {
        const TimeSpan hull = hasLostTimes() ? m_others : m_others.hull(m_atZero);
        return hull == kEmpty ? std::nullopt : std::optional(hull);
    }

private:
    static constexpr Nanos kHour = 3'600'000'000'000;
    static constexpr TimeSpan kEmpty{kLatestTime, kNoTime};

    TimeSpan m_atZero = kEmpty;
    TimeSpan m_others = kEmpty;
};

} // namespace stepscope
