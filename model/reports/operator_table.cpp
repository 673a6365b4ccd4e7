#include "model/reports/operator_table.h"

#include "model/core/append_all.h"
#include "model/core/hash_map.h"
#include "model/rank/device/kernel_names.h"
#include "model/rank/operators/selection.h"
#include "model/table/declare.h"

#include <QCoreApplication>

#include <cmath>
#include <map>

namespace stepscope {
namespace {

template <auto Figure>
Cell figure(const OperatorRow& row)
{
    return numberCell(row.figures.*Figure);
}

template <auto Part>
Cell keyText(const OperatorRow& row)
{
    return textCell(row.figures.key.*Part);
}

const std::vector<Field<OperatorRow>>& allFields()
{
    static const std::vector<Field<OperatorRow>> fields = {
        {"kind", QT_TRANSLATE_NOOP("Reports", "Kind"),
         QT_TRANSLATE_NOOP("Reports", "One of device, host, runtime, python, annotation and other."),
         Unit::Text, [](const OperatorRow& row) { return textCell(kindKey(row.figures.key.kind)); }},
        {"tree", QT_TRANSLATE_NOOP("Reports", "Tree"),
         QT_TRANSLATE_NOOP("Reports", "Which tree of the log it is in. Trees overlap: do not add them."),
         Unit::Id, [](const OperatorRow& row) { return numberCell(row.figures.key.tree); }},
        {"name", QT_TRANSLATE_NOOP("Reports", "Name"),
         QT_TRANSLATE_NOOP("Reports", "The name that its calls share; when grouped by type, the type."),
         Unit::Text, keyText<&OperatorKey::name>},
        {"short_name", QT_TRANSLATE_NOOP("Reports", "Kernel"),
         QT_TRANSLATE_NOOP("Reports", "Of a kernel, a short name that tells it from its neighbours."),
         Unit::Text,
         [](const OperatorRow& row) {
             return row.figures.key.kind != WorkKind::Device
                        ? Cell()
                        : textCell(row.shortName.empty() ? row.figures.key.name : row.shortName);
         }},
        {"category", QT_TRANSLATE_NOOP("Reports", "Category"),
         QT_TRANSLATE_NOOP("Reports", "The category as written."), Unit::Text,
         keyText<&OperatorKey::category>},
        {"type", QT_TRANSLATE_NOOP("Reports", "Type"), QT_TRANSLATE_NOOP("Reports", "The operator's type."),
         Unit::Text, keyText<&OperatorKey::type>},
        {"input_shapes", QT_TRANSLATE_NOOP("Reports", "Input shapes"),
         QT_TRANSLATE_NOOP("Reports", "The shapes that its calls share, when grouped by shapes."), Unit::Text,
         keyText<&OperatorKey::shapes>},
        {"parallel", QT_TRANSLATE_NOOP("Reports", "Parallel"),
         QT_TRANSLATE_NOOP("Reports",
                           "Set if it ran in a parallel region, where only the longest call is timed."),
         Unit::Flag, [](const OperatorRow& row) { return row.figures.key.parallel ? Cell(true) : Cell(); }},
        {"count", QT_TRANSLATE_NOOP("Reports", "Calls"),
         QT_TRANSLATE_NOOP("Reports", "Every call, recursive ones included."), Unit::Count,
         figure<&Operator::count>},
        {"total_us", QT_TRANSLATE_NOOP("Reports", "Total"),
         QT_TRANSLATE_NOOP("Reports", "The time in its calls and their callees; recursion counts once."),
         Unit::Microseconds, figure<&Operator::total>},
        {"self_us", QT_TRANSLATE_NOOP("Reports", "Self"),
         QT_TRANSLATE_NOOP("Reports", "The time in its calls less that in their direct callees."),
         Unit::Microseconds, figure<&Operator::self>},
        {"percent", QT_TRANSLATE_NOOP("Reports", "Share"),
         QT_TRANSLATE_NOOP("Reports", "Its part of the self time of all work of its kind."), Unit::Percent,
         [](const OperatorRow& row) { return numberCell(row.share); }},
        {"delta_us", QT_TRANSLATE_NOOP("Reports", "Change per step"),
         QT_TRANSLATE_NOOP("Reports", "Its self time per step less the baseline's: positive is slower."),
         Unit::Microseconds,
         [](const OperatorRow& row) {
             return row.current ? numberCell(*row.current - *row.baseline) : Cell();
         }},
        {"baseline_us", QT_TRANSLATE_NOOP("Reports", "Baseline per step"),
         QT_TRANSLATE_NOOP("Reports", "Its self time per step in the baseline."), Unit::Microseconds,
         [](const OperatorRow& row) { return numberCell(row.baseline); }},
        {"current_us", QT_TRANSLATE_NOOP("Reports", "Now per step"),
         QT_TRANSLATE_NOOP("Reports", "Its self time per step in this run."), Unit::Microseconds,
         [](const OperatorRow& row) { return numberCell(row.current); }},
        {"launched_us", QT_TRANSLATE_NOOP("Reports", "Device time"),
         QT_TRANSLATE_NOOP("Reports", "The duration of the device work that it and its callees launched."),
         Unit::Microseconds, figure<&Operator::launched>},
        {"min_us", QT_TRANSLATE_NOOP("Reports", "Min"), QT_TRANSLATE_NOOP("Reports", "Its shortest call."),
         Unit::Microseconds, figure<&Operator::min>},
        {"mean_us", QT_TRANSLATE_NOOP("Reports", "Mean"),
         QT_TRANSLATE_NOOP("Reports", "The mean duration of its calls."), Unit::Microseconds,
         figure<&Operator::mean>},
        {"median_us", QT_TRANSLATE_NOOP("Reports", "Median"),
         QT_TRANSLATE_NOOP("Reports", "Half of its calls take at most this long."), Unit::Microseconds,
         figure<&Operator::median>},
        {"p99_us", QT_TRANSLATE_NOOP("Reports", "p99"),
         QT_TRANSLATE_NOOP("Reports", "99 in 100 of its calls take at most this long."), Unit::Microseconds,
         figure<&Operator::p99>},
        {"max_us", QT_TRANSLATE_NOOP("Reports", "Max"), QT_TRANSLATE_NOOP("Reports", "Its longest call."),
         Unit::Microseconds, figure<&Operator::max>},
    };
    return fields;
}

/// Positions in allFields().
std::vector<std::size_t> fieldsFor(OperatorDetail detail, bool compares)
{
    std::vector<std::size_t> chosen;

    for (std::size_t index = 0; index < allFields().size(); ++index) {
        const std::string_view key = allFields()[index].key;
        const bool isDifference = isOneOf(key, {"baseline_us", "current_us", "delta_us"});
        const bool needsScan = isOneOf(key, {"launched_us", "median_us", "p99_us"});
        if ((compares || !isDifference) && (detail != OperatorDetail::Totals || !needsScan))
            chosen.push_back(index);
    }
    return chosen;
}

std::vector<Column> columnsFor(const std::vector<std::size_t>& fields)
{
    std::vector<Field<OperatorRow>> chosen;
    chosen.reserve(fields.size());
    for (const std::size_t index : fields)
        chosen.push_back(allFields()[index]);
    return columnsOf(chosen, true);
}

/// "est. achieved occupancy %" gives "est_achieved_occupancy".
std::string keyOfMetric(std::string_view name, const std::vector<Column>& taken)
{
    std::string key;
    for (const char c : lowerCase(name)) {
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'))
            key += c;
        else if (!key.empty() && key.back() != '_')
            key += '_';
    }
    if (key.ends_with('_'))
        key.pop_back();
    while (key.empty() || std::ranges::find(taken, key, &Column::key) != taken.end())
        key.insert(0, "arg_");
    return key;
}

std::vector<Column> withMetrics(std::vector<Column> columns, const std::vector<OperatorRow>& rows,
                                const std::vector<std::string>& metrics)
{
    for (const std::string& name : metrics) {
        const bool isNumber = std::ranges::any_of(rows, [&](const OperatorRow& row) {
            const auto found = row.figures.metrics.find(name);
            return found != row.figures.metrics.end() && found->second.weight > 0;
        });
        columns.push_back(
            {keyOfMetric(name, columns), name,
             isNumber
                 ? QT_TRANSLATE_NOOP(
                       "Reports",
                       "From the profile: the mean over its calls, weighted by duration for a ratio or rate.")
                 : QT_TRANSLATE_NOOP("Reports", "From the profile: the value of its longest call."),
             isNumber ? Unit::Real : Unit::Text});
    }
    return columns;
}

void setShares(std::vector<OperatorRow>& rows)
{
    const auto groupOf = [](const OperatorRow& row) {
        return std::pair(row.figures.key.kind, row.figures.key.tree);
    };
    std::map<decltype(groupOf(OperatorRow())), double> wholes;
    for (const OperatorRow& row : rows)
        wholes[groupOf(row)] += double(row.figures.cost());
    for (OperatorRow& row : rows) {
        // Without self times, a total may hold others.
        if (const double whole = wholes[groupOf(row)]; whole > 0 && row.figures.self)
            row.share = 100 * double(row.figures.cost()) / whole;
    }
}

void compare(std::vector<OperatorRow>& rows, const RankSelection& now, const Run& baseline,
             OperatorQuery query, const std::stop_token& stop)
{
    const RankSelection other = now.counterpartIn(baseline);
    query.detail = OperatorDetail::Totals;
    query.countedOnly = true;
    HashMap<std::string, Nanos> costs;
    for (const Operator& figures : operatorsOf(now.ranks, query, stop))
        costs[figures.key.identity()] = figures.cost();
    query.step = other.step;
    std::map<std::string, Operator> before;
    for (Operator& figures : operatorsOf(other.ranks, query, stop)) {
        if (figures.total || figures.mean)
            before[figures.key.identity()] = std::move(figures);
    }
    for (OperatorRow& row : rows) {
        if (!row.figures.total && !row.figures.mean)
            continue;
        const auto earlier = before.extract(row.figures.key.identity());
        row.current = now.perStep(costs[row.figures.key.identity()]);
        row.baseline = earlier ? other.perStep(earlier.mapped().cost()) : 0;
    }
    for (const auto& [identity, removed] : before)
        rows.push_back(
            {now.numbers.front(), {removed.key, 0, 0, 0, 0}, {}, 0, other.perStep(removed.cost())});
}

} // namespace

std::shared_ptr<const OperatorTable> OperatorTable::make(const Run& run, const Scope& scope,
                                                         OperatorQuery query, const std::stop_token& stop)
{
    query.step = scope.step;
    const RankSelection selection = RankSelection::of(run, scope);
    std::vector<std::vector<OperatorRow>> parts(selection.ranks.size());
    parallelFor(parts.size(), coreCount(), [&](std::size_t index, int) {
        const RankSelection one{{selection.ranks[index]}, {selection.numbers[index]}, scope.step};
        std::vector<Operator> operators = operatorsOf(one.ranks, query, stop);
        reserveLarge(parts[index], operators.size());
        for (Operator& figures : operators)
            parts[index].push_back({one.numbers.front(), std::move(figures)});
        setShares(parts[index]);
        if (scope.baseline)
            compare(parts[index], one, *scope.baseline, query, stop);
        for (OperatorRow& row : parts[index]) {
            if (const OperatorKey& key = row.figures.key; key.kind == WorkKind::Device)
                row.shortName = distinctKernelName(key.name);
            if (row.shortName == row.figures.key.name)
                row.shortName = std::string();
        }
    });
    std::vector<OperatorRow> rows;
    std::map<std::string, std::size_t> rowsWithMetric;
    for (std::vector<OperatorRow>& part : parts) {
        for (const OperatorRow& row : part) {
            for (const auto& [name, metric] : row.figures.metrics)
                ++rowsWithMetric[name];
        }
        appendAll(rows, std::move(part));
    }
    std::vector<std::string> metrics;
    metrics.reserve(rowsWithMetric.size());
    for (const auto& [name, count] : rowsWithMetric)
        metrics.push_back(name);
    std::ranges::stable_sort(metrics, std::greater(),
                             [&](const std::string& name) { return rowsWithMetric[name]; });
    return std::make_shared<OperatorTable>(
        std::move(rows), fieldsFor(query.detail, scope.baseline != nullptr), std::move(metrics));
}

std::vector<Column> OperatorTable::declaredColumns(OperatorDetail detail)
{
    return columnsFor(fieldsFor(detail, false));
}

OperatorTable::OperatorTable(std::vector<OperatorRow> rows, std::vector<std::size_t> fields,
                             std::vector<std::string> metrics)
    : Table(withMetrics(columnsFor(fields), rows, metrics)), m_rows(std::move(rows)),
      m_fields(std::move(fields)), m_metrics(std::move(metrics))
{
}

Cell OperatorTable::cell(std::size_t row, std::size_t column) const
{
    if (column == 0)
        return numberCell(m_rows[row].rank);
    if (column <= m_fields.size())
        return allFields()[m_fields[column - 1]].value(m_rows[row]);
    const auto& metrics = m_rows[row].figures.metrics;
    const auto found = metrics.find(m_metrics[column - 1 - m_fields.size()]);
    if (found == metrics.end())
        return {};
    const OperatorMetric& metric = found->second;
    if (columns()[column].unit == Unit::Text)
        return textCell(metric.text);
    constexpr double kPrecision = 1e6; // Hides the rounding of the sum.
    return metric.weight == 0 ? Cell()
                              : Cell(std::round(metric.sum / metric.weight * kPrecision) / kPrecision);
}

} // namespace stepscope
