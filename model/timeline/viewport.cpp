#include "model/timeline/viewport.h"

#include "model/core/quantities.h"

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

constexpr double kLongest = 4e18; // It leaves room for sums in 64 bits.

Nanos toNanos(double value)
{
    return Nanos(std::clamp(value, -2 * kLongest, 2 * kLongest));
}

double lengthOf(TimeSpan span)
{
    return std::clamp(double(clampedDifference(span.end, span.begin)), Viewport::kShortest, kLongest);
}

Viewport moved(Viewport view, double nanos)
{
    const double whole = std::floor(view.fraction + nanos);
    view.fraction = std::clamp(view.fraction + nanos - whole, 0.0, 1.0);
    view.begin = clampedSum(view.begin, toNanos(whole));
    return view;
}

Nanos roundedDown(Nanos time, Nanos step)
{
    return clampedDifference(time, (time % step + step) % step);
}

struct TimeUnit {
    Nanos size;
    int decimals;
    const char* name;
};

TimeUnit largestUnitIn(Nanos time)
{
    for (const TimeUnit unit : {TimeUnit{1'000'000'000, 9, "s"}, {1'000'000, 6, "ms"}, {1'000, 3, "µs"}}) {
        if (time >= unit.size || time <= -unit.size)
            return unit;
    }
    return {1, 0, "ns"};
}

QString inUnit(Nanos time, TimeUnit unit)
{
    for (; unit.decimals > 0 && time % 1000 == 0; unit.decimals -= 3)
        time /= 1000;
    QString text = formatScaled(time, unit.decimals);
    const qsizetype end = text.size();
    for (int digits = 3; digits < unit.decimals; digits += 3)
        text.insert(end - digits, u' ');
    return text + u' ' + QString::fromUtf8(unit.name);
}

} // namespace

Viewport Viewport::of(TimeSpan span)
{
    return {span.begin, 0, lengthOf(span)};
}

Viewport Viewport::around(TimeSpan span, double share)
{
    const double own = std::min(double(clampedDifference(span.end, span.begin)), kLongest);
    const double length = std::clamp(own / share, kShortest, kLongest);
    return moved({span.begin, 0, length}, (own - length) / 2);
}

TimeSpan Viewport::span() const
{
    return {begin, clampedSum(begin, toNanos(std::ceil(fraction + length)))};
}

Nanos Viewport::timeAt(double share) const
{
    return clampedSum(begin, toNanos(std::round(fraction + share * length)));
}

Viewport Viewport::panned(double share) const
{
    return moved(*this, share * length);
}

Viewport Viewport::zoomed(double factor, double share, TimeSpan bounds) const
{
    Viewport view = *this;
    view.length = std::clamp(length * factor, kShortest, lengthOf(bounds));
    return moved(view, share * (length - view.length)).within(bounds);
}

Viewport Viewport::within(TimeSpan bounds) const
{
    if (length >= lengthOf(bounds))
        return of(bounds);
    if (begin < bounds.begin)
        return {bounds.begin, 0, length};
    return shareOf(bounds.end) < 1 ? moved({bounds.end, 0, length}, -length) : *this;
}

Ruler rulerOf(const Viewport& view, double mostTicks)
{
    const double least = view.length / std::max(mostTicks, 4.0);
    Nanos decade = 1;
    while (double(decade) * 5 < least)
        decade *= 10;
    const Nanos step = decade * (double(decade) >= least ? 1 : double(decade) * 2 >= least ? 2 : 5);

    // The origin moves only now and then, so that a tick keeps its name while the view pans.
    const TimeUnit unit = largestUnitIn(step);
    const Nanos period = std::max(unit.size, std::min<Nanos>(decade / 10, 1'000'000'000'000'000)) * 1000;
    Ruler ruler{roundedDown(std::max<Nanos>(view.begin, view.span().end > 0 ? 0 : view.begin), period)};
    const Nanos end = view.span().end;
    for (Nanos time = roundedDown(view.begin, step); time < end; time = clampedSum(time, step))
        ruler.ticks.push_back({time, inUnit(time - ruler.origin, unit)});
    return ruler;
}

QString formatExactTime(Nanos time)
{
    return inUnit(time, largestUnitIn(time));
}

} // namespace stepscope
