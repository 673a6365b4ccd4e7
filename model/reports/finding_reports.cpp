#include "model/findings/finding.h"
#include "model/reports/catalog.h"
#include "model/run/comparison.h"
#include "model/table/declare.h"

namespace stepscope {
namespace {

struct FindingRow {
    Finding finding;
    std::optional<double> percent;
    std::string message;
    std::string detail;
    std::string advice;

    std::optional<Place> place() const { return finding.evidence.place; }
};

RowSet<FindingRow> findingRows(const RunPtr& run, const Scope& scope, const std::stop_token& stop)
{
    const Diagnosis diagnosis = diagnose(run, scope.step, stop);
    RowSet<FindingRow> set;
    for (const Finding& finding : diagnosis.findings) {
        if (finding.rank && !scope.ranks.empty() && !std::ranges::contains(scope.ranks, *finding.rank))
            continue;
        set.rows.push_back({finding,
                            {},
                            finding.message.toStdString(),
                            finding.detail.toStdString(),
                            finding.advice.toStdString()});
        if (finding.cost && diagnosis.stepTime)
            set.rows.back().percent = 100 * double(*finding.cost) / double(*diagnosis.stepTime);
    }
    return set;
}

struct CheckRow {
    Check check;
    std::string obstacle;

    std::string_view result() const
    {
        return check.found ? "found" : obstacle.empty() ? "clear" : "unchecked";
    }
};

RowSet<CheckRow> checkRows(const RunPtr& run, const Scope& scope, const std::stop_token& stop)
{
    RowSet<CheckRow> set;
    for (const Check& check : diagnose(run, scope.step, stop).checks)
        set.rows.push_back({check, check.obstacle.toStdString()});
    return set;
}

/// Unlike runReport(), it passes on the run's pointer, and the rows own all that they show.
template <typename Row>
Report diagnosisReport(std::string name, const char* description, const std::vector<Field<Row>>& fields,
                       RowSet<Row> (*rowsOf)(const RunPtr&, const Scope&, const std::stop_token&))
{
    return {std::move(name), description, columnsOf(fields),
            [fields, rowsOf](const RunPtr& run, const Scope& scope, const std::stop_token& stop) {
                return makeTable(fields, rowsOf(run, scope, stop));
            }};
}

Report findingsReport()
{
    using Row = FindingRow;
    return diagnosisReport<Row>(
        "findings", QT_TRANSLATE_NOOP("Reports", "Why the step is slow, costliest cause first."),
        {
            {"severity", QT_TRANSLATE_NOOP("Reports", "Severity"),
             QT_TRANSLATE_NOOP(
                 "Reports",
                 "A problem costs a material share of the step; a hint costs less, or is not certain."),
             Unit::Text, [](const Row& row) { return Cell(severityKey(row.finding.severity)); }},
            {"rule", QT_TRANSLATE_NOOP("Reports", "Rule"),
             QT_TRANSLATE_NOOP("Reports", "The test that found it."), Unit::Text,
             [](const Row& row) { return textCell(row.finding.rule); }},
            {"rank", QT_TRANSLATE_NOOP("Reports", "Rank"),
             QT_TRANSLATE_NOOP("Reports", "The one at fault; none if the ranks share the cause."), Unit::Id,
             [](const Row& row) { return numberCell(row.finding.rank); }},
            {"subject", QT_TRANSLATE_NOOP("Reports", "Subject"),
             QT_TRANSLATE_NOOP("Reports", "The operator, link, stage, step or device concerned."), Unit::Text,
             [](const Row& row) { return textCell(row.finding.subject); }},
            {"cost_us", QT_TRANSLATE_NOOP("Reports", "Cost"),
             QT_TRANSLATE_NOOP("Reports",
                               "The time that fixing it would win in each step, as a replay predicts."),
             Unit::Microseconds, [](const Row& row) { return numberCell(row.finding.cost); }},
            {"percent", QT_TRANSLATE_NOOP("Reports", "Share"),
             QT_TRANSLATE_NOOP("Reports", "The cost as a share of the mean step."), Unit::Percent,
             [](const Row& row) { return numberCell(row.percent); }},
            {"message", QT_TRANSLATE_NOOP("Reports", "Finding"),
             QT_TRANSLATE_NOOP("Reports", "What was found, in one sentence."), Unit::Text,
             [](const Row& row) { return textCell(row.message); }},
            {"detail", QT_TRANSLATE_NOOP("Reports", "Detail"),
             QT_TRANSLATE_NOOP("Reports", "The numbers behind it."), Unit::Text,
             [](const Row& row) { return textCell(row.detail); }},
            {"advice", QT_TRANSLATE_NOOP("Reports", "Advice"), QT_TRANSLATE_NOOP("Reports", "What to try."),
             Unit::Text, [](const Row& row) { return textCell(row.advice); }},
            {"cost_bytes", QT_TRANSLATE_NOOP("Reports", "Memory"),
             QT_TRANSLATE_NOOP("Reports", "The memory that fixing it would win."), Unit::Bytes,
             [](const Row& row) { return numberCell(row.finding.bytes); }},
        },
        findingRows);
}

struct PlanRow {
    PlannedFix fix;
    std::size_t place = 0;
    std::string rule;
    std::string title;
};

RowSet<PlanRow> planRows(const RunPtr& run, const Scope& scope, const std::stop_token& stop)
{
    const Diagnosis diagnosis = diagnose(run, scope.step, stop);
    RowSet<PlanRow> set;
    for (const PlannedFix& fix : diagnosis.plan) {
        const Finding& finding = diagnosis.findings[fix.finding];
        set.rows.push_back({fix, set.rows.size() + 1, finding.rule, finding.title.toStdString()});
    }
    return set;
}

Report planReport()
{
    using Row = PlanRow;
    return diagnosisReport<Row>(
        "plan",
        QT_TRANSLATE_NOOP("Reports",
                          "The fixes of the findings in their best order, with the step time after each."),
        {
            {"order", QT_TRANSLATE_NOOP("Reports", "Order"),
             QT_TRANSLATE_NOOP("Reports", "Its place in the plan, from 1."), Unit::Count,
             [](const Row& row) { return numberCell(row.place); }},
            {"rule", QT_TRANSLATE_NOOP("Reports", "Rule"),
             QT_TRANSLATE_NOOP("Reports", "The test that found it."), Unit::Text,
             [](const Row& row) { return textCell(row.rule); }},
            {"title", QT_TRANSLATE_NOOP("Reports", "Finding"),
             QT_TRANSLATE_NOOP("Reports", "What is to be fixed."), Unit::Text,
             [](const Row& row) { return textCell(row.title); }},
            {"gain_us", QT_TRANSLATE_NOOP("Reports", "Gain"),
             QT_TRANSLATE_NOOP("Reports", "What it wins after the fixes before it."), Unit::Microseconds,
             [](const Row& row) { return numberCell(row.fix.gain); }},
            {"predicted_us", QT_TRANSLATE_NOOP("Reports", "Predicted"),
             QT_TRANSLATE_NOOP("Reports", "The step time after it."), Unit::Microseconds,
             [](const Row& row) { return numberCell(row.fix.stepTime); }},
        },
        planRows);
}

Report checksReport()
{
    using Row = CheckRow;
    return diagnosisReport<Row>(
        "checks",
        QT_TRANSLATE_NOOP("Reports", "Which rules of the findings the profile allows to be checked."),
        {
            {"rule", QT_TRANSLATE_NOOP("Reports", "Rule"), QT_TRANSLATE_NOOP("Reports", "The test."),
             Unit::Text, [](const Row& row) { return textCell(row.check.rule); }},
            {"result", QT_TRANSLATE_NOOP("Reports", "Result"),
             QT_TRANSLATE_NOOP("Reports", "One of found, clear and unchecked."), Unit::Text,
             [](const Row& row) { return Cell(row.result()); }},
            {"reason", QT_TRANSLATE_NOOP("Reports", "Reason"),
             QT_TRANSLATE_NOOP("Reports", "What the profile lacks, and the profiler option that records it."),
             Unit::Text, [](const Row& row) { return textCell(row.obstacle); }},
        },
        checkRows);
}

} // namespace

std::vector<Report> findingReports()
{
    return {findingsReport(), planReport(), checksReport(), compareReport()};
}

} // namespace stepscope
