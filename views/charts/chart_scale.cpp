#include "views/charts/chart_scale.h"

#include "model/core/quantities.h"

#include <QLocale>

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

struct AxisUnit {
    double size = 1;
    QString suffix;
};

AxisUnit unitFor(double largest, Quantity quantity)
{
    const auto pick = [largest](double base, std::initializer_list<const char*> names) {
        AxisUnit unit{1, QString::fromUtf8(*names.begin())};
        for (const auto* name = names.begin() + 1; name != names.end() && largest >= unit.size * base; ++name)
            unit = {unit.size * base, QString::fromUtf8(*name)};
        return unit;
    };
    if (quantity == Quantity::Nanoseconds)
        return pick(1000, {" ns", " µs", " ms", " s"});
    if (quantity == Quantity::Bytes)
        return pick(1024, {" B", " KiB", " MiB", " GiB", " TiB"});
    return {1, quantity == Quantity::Percent ? QStringLiteral("%") : QString()};
}

/// The least of 1, 2, 5, 10 and so on that is at least `least`.
double roundStep(double least)
{
    const double decade = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * decade >= least)
            return factor * decade;
    }
    return 10 * decade;
}

/// Enough to tell apart values that lie `step` apart.
int decimalsFor(double step)
{
    return std::max(0, -int(std::floor(std::log10(step) + 1e-9)));
}

} // namespace

QString formatQuantity(double value, Quantity quantity)
{
    switch (quantity) {
    case Quantity::Nanoseconds:
        return formatDuration(std::llround(value));
    case Quantity::Bytes:
        return formatBytes(std::llround(value));
    case Quantity::Percent:
        return formatShare(value, 100);
    case Quantity::Integer:
    case Quantity::Number:
        break;
    }
    const bool isWhole =
        quantity == Quantity::Integer || std::abs(value) >= 100 || value == std::round(value);
    return isWhole ? QLocale().toString(value, 'f', 0) : QLocale().toString(value, 'g', 3);
}

AxisScale makeAxisScale(double low, double high, Quantity quantity, int count)
{
    AxisScale scale{low, high > low ? high : low + std::max(1.0, std::abs(low) * 1e-6)};
    const AxisUnit unit = unitFor(std::max(std::abs(scale.low), std::abs(scale.high)), quantity);
    double step = roundStep((scale.high - scale.low) / unit.size / std::max(1, count));
    if (quantity != Quantity::Number && quantity != Quantity::Percent && unit.size == 1)
        step = std::max(step, 1.0);
    const int decimals = decimalsFor(step);
    const double first = std::ceil(scale.low / unit.size / step - 1e-9);
    for (int i = 0; i <= count + 1 && (first + i) * step * unit.size <= scale.high; ++i) {
        const double value = (first + i) * step;
        scale.ticks.push_back(
            {value * unit.size,
             value == 0 ? QLocale().toString(0) : QLocale().toString(value, 'f', decimals) + unit.suffix});
    }
    return scale;
}

QStringList edgeLabels(const Histogram& histogram)
{
    QStringList labels;
    for (const double edge : histogram.edges)
        labels << formatQuantity(edge, histogram.quantity);
    const auto alike = std::ranges::adjacent_find(labels);
    const double gap = alike == labels.end() ? 0
                                             : histogram.edges[std::size_t(alike - labels.begin()) + 1] -
                                                   histogram.edges[std::size_t(alike - labels.begin())];
    if (gap <= 0)
        return labels;
    const AxisUnit unit = unitFor(histogram.edges.back(), histogram.quantity);
    labels.clear();
    for (const double edge : histogram.edges)
        labels << QLocale().toString(edge / unit.size, 'f', decimalsFor(gap / unit.size)) + unit.suffix;
    return labels;
}

std::vector<QPointF> thinPoints(std::vector<QPointF> points, int buckets)
{
    if (points.size() <= 2 * std::size_t(buckets))
        return points;
    const double first = points.front().x();
    const double width = std::max((points.back().x() - first) / buckets, 1e-300);
    const auto bucketOf = [&](const QPointF& point) { return std::floor((point.x() - first) / width); };
    std::vector<QPointF> thinned{points.front()};
    for (auto begin = points.begin() + 1; begin != points.end();) {
        const auto end = std::find_if(begin + 1, points.end(),
                                      [&](QPointF point) { return bucketOf(point) != bucketOf(*begin); });
        const auto [lowest, highest] = std::ranges::minmax_element(begin, end, {}, &QPointF::y);
        // The last is kept too: it is the level at which a staircase crosses the empty stretch after it.
        auto kept = end;
        for (const auto point : {std::min(lowest, highest), std::max(lowest, highest), end - 1}) {
            if (std::exchange(kept, point) != point)
                thinned.push_back(*point);
        }
        begin = end;
    }
    return thinned;
}

} // namespace stepscope
