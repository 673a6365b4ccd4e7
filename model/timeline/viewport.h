#pragma once

#include "model/timeline/time_math.h"

#include <QString>

#include <vector>

namespace stepscope {

/// The part of the axis that is in view. Its begin is an integer and a fraction, as a double alone would
/// make the picture jump by whole microseconds far from the origin.
struct Viewport {
    static constexpr double kShortest = 8; ///< Nanoseconds across.

    Nanos begin = 0;
    double fraction = 0; ///< Of a nanosecond, from 0 to 1.
    double length = kShortest;

    static Viewport of(TimeSpan span);
    /// With room on both sides.
    static Viewport around(TimeSpan span, double share);

    /// Whole nanoseconds that cover it.
    TimeSpan span() const;
    /// 0 at the left edge and 1 at the right.
    double shareOf(Nanos time) const { return (double(clampedDifference(time, begin)) - fraction) / length; }
    /// The nearest nanosecond.
    Nanos timeAt(double share) const;

    Viewport panned(double share) const;
    /// A factor below 1 zooms in. The time at `share` stays where it is.
    Viewport zoomed(double factor, double share, TimeSpan bounds) const;
    Viewport within(TimeSpan bounds) const;

    bool operator==(const Viewport&) const = default;
};

/// Round times at 1, 2 or 5 times a power of ten apart, named relative to an origin.
struct Ruler {
    struct Tick {
        Nanos time = 0;
        QString text;
    };
    Nanos origin = 0;
    std::vector<Tick> ticks;
};

Ruler rulerOf(const Viewport& view, double mostTicks);

/// Every digit that is not a trailing zero, in the largest unit that fits: "4.944 012 s".
QString formatExactTime(Nanos time);

} // namespace stepscope
