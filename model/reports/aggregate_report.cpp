#include "model/rank/operators/counter_totals.h"
#include "model/rank/operators/operators.h"
#include "model/reports/profiler_tables.h"
#include "model/table/declare.h"

#include <QCoreApplication>

#include <tuple>

namespace stepscope {
namespace {

struct AggregateRow {
    std::string category;
    std::string name;
    std::optional<std::uint64_t> count;
    std::optional<Nanos> total;
    std::optional<Nanos> min;
    std::optional<Nanos> max;
    std::optional<Nanos> mean;
    std::optional<double> lastValue;
    std::optional<double> minValue;
    std::optional<double> maxValue;

    std::optional<double> halfRange() const
    {
        return maxValue ? std::optional((*maxValue - *minValue) / 2) : std::nullopt;
    }

    double sortValue(std::string_view order) const
    {
        const auto either = [](std::optional<Nanos> time, std::optional<double> value) {
            return value.value_or(double(time.value_or(0)));
        };
        if (order == "count")
            return double(count.value_or(0));
        if (order == "avg")
            return either(mean, halfRange());
        if (order == "min")
            return either(min, minValue);
        return order == "max" ? either(max, maxValue) : either(total, lastValue);
    }
};

RowSet<AggregateRow> aggregateRows(const Rank& rank, const Scope& scope, const std::stop_token& stop)
{
    RowSet<AggregateRow> set;
    for (const Operator& each : operatorsOf(rank, {.step = scope.step}, stop))
        set.rows.push_back(
            {each.key.category, each.key.name, each.count, each.sum, each.min, each.max, each.mean});
    for (const CounterTotal& each : counterTotals(rank, scope.step, stop))
        set.rows.push_back(
            {each.process, each.name, each.samples, {}, {}, {}, {}, each.last, each.min, each.max});

    const std::string_view order = scope.option("order", "total");
    const bool ascends = scope.option("direction") == "ascending";
    std::ranges::stable_sort(set.rows, [&](const AggregateRow& left, const AggregateRow& right) {
        const auto section = [](const AggregateRow& row) {
            return std::pair(std::string_view(row.category), row.lastValue.has_value());
        };
        if (section(left) != section(right))
            return section(left) < section(right);
        const double first = left.sortValue(order);
        const double second = right.sortValue(order);
        if (first == second)
            return left.name > right.name;
        return ascends == (first < second);
    });
    return set;
}

template <auto Member>
Cell figure(const AggregateRow& row)
{
    return numberCell(std::invoke(Member, row));
}

} // namespace

Report aggregateReport()
{
    Report report = rankReport<AggregateRow>(
        "aggregate",
        QT_TRANSLATE_NOOP("Reports", "Durations and counters by category, like MXNet's aggregate table."),
        {
            {"category", QT_TRANSLATE_NOOP("Reports", "Category"),
             QT_TRANSLATE_NOOP("Reports", "The category of the calls, or the process of a counter."),
             Unit::Text, [](const AggregateRow& row) { return textCell(row.category); }},
            {"name", QT_TRANSLATE_NOOP("Reports", "Name"),
             QT_TRANSLATE_NOOP("Reports", "The name of the calls or of the counter."), Unit::Text,
             [](const AggregateRow& row) { return textCell(row.name); }},
            {"count", QT_TRANSLATE_NOOP("Reports", "Count"),
             QT_TRANSLATE_NOOP("Reports", "Calls, or samples of a counter."), Unit::Count,
             figure<&AggregateRow::count>},
            {"total_ms", QT_TRANSLATE_NOOP("Reports", "Time"),
             QT_TRANSLATE_NOOP("Reports", "The sum of the durations of all calls."), Unit::Milliseconds,
             figure<&AggregateRow::total>},
            {"min_ms", QT_TRANSLATE_NOOP("Reports", "Min"),
             QT_TRANSLATE_NOOP("Reports", "Its shortest call."), Unit::Milliseconds,
             figure<&AggregateRow::min>},
            {"max_ms", QT_TRANSLATE_NOOP("Reports", "Max"), QT_TRANSLATE_NOOP("Reports", "Its longest call."),
             Unit::Milliseconds, figure<&AggregateRow::max>},
            {"avg_ms", QT_TRANSLATE_NOOP("Reports", "Mean"),
             QT_TRANSLATE_NOOP("Reports", "The mean duration of its calls."), Unit::Milliseconds,
             figure<&AggregateRow::mean>},
            {"last_value", QT_TRANSLATE_NOOP("Reports", "Last value"),
             QT_TRANSLATE_NOOP("Reports", "The latest value in time."), Unit::Real,
             figure<&AggregateRow::lastValue>},
            {"min_value", QT_TRANSLATE_NOOP("Reports", "Min value"),
             QT_TRANSLATE_NOOP("Reports", "The lowest value."), Unit::Real, figure<&AggregateRow::minValue>},
            {"max_value", QT_TRANSLATE_NOOP("Reports", "Max value"),
             QT_TRANSLATE_NOOP("Reports", "The highest value."), Unit::Real, figure<&AggregateRow::maxValue>},
            {"half_range", QT_TRANSLATE_NOOP("Reports", "Half range"),
             QT_TRANSLATE_NOOP("Reports",
                               "Half of highest less lowest, which MXNet prints as a counter's average."),
             Unit::Real, figure<&AggregateRow::halfRange>},
        },
        aggregateRows);
    report.options = {{"order",
                       QT_TRANSLATE_NOOP("Reports", "What each category is sorted by."),
                       {"total", "avg", "min", "max", "count"}},
                      {"direction",
                       QT_TRANSLATE_NOOP("Reports", "The direction of that order."),
                       {"descending", "ascending"}}};
    return report;
}

} // namespace stepscope
