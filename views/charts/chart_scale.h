#pragma once

#include "views/charts/chart.h"

// The ticks of a chart's axes, apart from their painting.
namespace stepscope {

struct AxisTick {
    double value = 0;
    QString label;
};

struct AxisScale {
    double low = 0;
    double high = 1;
    std::vector<AxisTick> ticks;

    /// From 0 at `low` to 1 at `high`.
    double fractionOf(double value) const { return (value - low) / (high - low); }
    double valueAt(double fraction) const { return low + fraction * (high - low); }
};

/// At most about `count` round values from `low` to `high`, all in one unit. An empty range is widened.
AxisScale makeAxisScale(double low, double high, Quantity quantity, int count);

/// With more digits than usual where neighbours would otherwise read the same.
QStringList edgeLabels(const Histogram& histogram);

} // namespace stepscope
