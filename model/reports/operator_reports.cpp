#include "model/rank/operators/counter_totals.h"
#include "model/reports/call_tree_table.h"
#include "model/reports/catalog.h"
#include "model/reports/operator_table.h"
#include "model/reports/profiler_tables.h"
#include "model/table/declare.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

Report operatorsReport(std::string name, const char* description, OperatorDetail detail)
{
    std::vector<std::string> kinds;
    for (int kind = 0; kind <= int(WorkKind::Other); ++kind)
        kinds.emplace_back(kindKey(WorkKind(kind)));
    const auto rows = [detail, kinds](const RunPtr& run, const Scope& scope, const std::stop_token& stop) {
        OperatorQuery query{.detail = detail};
        if (const std::string_view group = scope.option("group", "name"); group != "name")
            query.grouping = group == "type" ? Grouping::Type : Grouping::Shapes;
        if (const auto kind = std::ranges::find(kinds, scope.option("kind")); kind != kinds.end())
            query.kind = WorkKind(kind - kinds.begin());
        return OperatorTable::make(*run, scope, query, stop);
    };
    return {
        std::move(name),
        description,
        OperatorTable::declaredColumns(detail),
        rows,
        {{"group",
          QT_TRANSLATE_NOOP("Reports", "What the calls of a row share; shapes means name and input shapes."),
          {"name", "type", "shapes"}},
         {"kind", QT_TRANSLATE_NOOP("Reports", "Only this kind of work."), kinds}},
        true,
        BaselineUse::Optional};
}

Report callTreeReport()
{
    const auto columnsFor = [](bool compares) {
        std::vector<Column> columns = callTreeColumns(compares);
        columns.insert(columns.begin(), rankColumn());
        return columns;
    };
    const auto rows = [columnsFor](const RunPtr& run, const Scope& scope, const std::stop_token& stop) {
        const CallTreeQuery query{scope.option("measure") == "device", scope.option("threads") == "split"};
        const bool isBottomUp = scope.option("direction") == "bottom-up";
        const RunPtr& baseline = scope.baseline;
        if (isBottomUp && baseline)
            throw UsageError(QCoreApplication::translate(
                "Reports", "Only the top-down tree can be compared with a baseline."));
        const RankSelection all = RankSelection::of(*run, scope);
        return tableOfRanks(run, scope, stop, columnsFor(baseline != nullptr), [&](const Rank& rank) {
            const int number = all.numbers[std::ranges::find(all.ranks, &rank) - all.ranks.begin()];
            CallTrees trees = comparedCallTrees({{&rank}, {number}, scope.step}, baseline, query, stop);
            return callTreeTable(
                std::make_shared<CallTrees>(isBottomUp ? bottomUp(trees, stop) : std::move(trees)));
        });
    };
    return {"call-tree",
            QT_TRANSLATE_NOOP("Reports", "Calls merged by their path, each parent above its children."),
            columnsFor(false),
            rows,
            {{"measure",
              QT_TRANSLATE_NOOP("Reports", "Time on the host, or the device time that calls launched."),
              {"host", "device"}},
             {"threads",
              QT_TRANSLATE_NOOP("Reports", "One tree for all threads, or one for each."),
              {"merged", "split"}},
             {"direction",
              QT_TRANSLATE_NOOP("Reports", "Callers above their callees, or below them."),
              {"top-down", "bottom-up"}}},
            true,
            BaselineUse::Optional};
}

Report countersReport()
{
    using Row = CounterTotal;
    return rankReport<Row>(
        "counters", QT_TRANSLATE_NOOP("Reports", "The range and last value of each counter."),
        {
            {"process", QT_TRANSLATE_NOOP("Reports", "Process"),
             QT_TRANSLATE_NOOP("Reports", "The name of its process, or else the id."), Unit::Text,
             [](const Row& row) { return textCell(row.process); }},
            {"name", QT_TRANSLATE_NOOP("Reports", "Name"),
             QT_TRANSLATE_NOOP("Reports", "The counter's series."), Unit::Text,
             [](const Row& row) { return textCell(row.name); }},
            {"samples", QT_TRANSLATE_NOOP("Reports", "Samples"),
             QT_TRANSLATE_NOOP("Reports", "How many values were recorded."), Unit::Count,
             [](const Row& row) { return numberCell(row.samples); }},
            {"min", QT_TRANSLATE_NOOP("Reports", "Min"), QT_TRANSLATE_NOOP("Reports", "The lowest value."),
             Unit::Real, [](const Row& row) { return numberCell(row.min); }},
            {"max", QT_TRANSLATE_NOOP("Reports", "Max"), QT_TRANSLATE_NOOP("Reports", "The highest value."),
             Unit::Real, [](const Row& row) { return numberCell(row.max); }},
            {"last", QT_TRANSLATE_NOOP("Reports", "Last"),
             QT_TRANSLATE_NOOP("Reports", "The latest value in time."), Unit::Real,
             [](const Row& row) { return numberCell(row.last); }},
        },
        [](const Rank& rank, const Scope& scope, const std::stop_token& stop) {
            return RowSet<Row>{counterTotals(rank, scope.step, stop)};
        });
}

} // namespace

std::vector<Report> operatorReports()
{
    return {operatorsReport("operators",
                            QT_TRANSLATE_NOOP(
                                "Reports", "Calls and time of kernels, operators and other slices, by name."),
                            OperatorDetail::Totals),
            operatorsReport("operator-details",
                            QT_TRANSLATE_NOOP("Reports",
                                              "The same with median, p99, launched device time and the "
                                              "kernels' hardware metrics. It reads every event."),
                            OperatorDetail::Metrics),
            callTreeReport(),
            countersReport(),
            aggregateReport(),
            reportedOperatorsReport(),
            flopsReport()};
}

} // namespace stepscope
