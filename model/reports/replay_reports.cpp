#include "model/reports/replay_reports.h"

#include "model/reports/catalog.h"
#include "model/table/declare.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

WhatIf changeIn(const Scope& scope)
{
    WhatIf change;
    for (const QString& text : toQString(scope.option("scale")).split(u'\n', Qt::SkipEmptyParts))
        change.scales.push_back(parseScale(text.toStdString()));
    const QStringList causes = toQString(scope.option("without")).split(u'\n');
    for (std::size_t cause = 0; cause < kCauseKeys.size(); ++cause) {
        if (causes.contains(toQString(kCauseKeys.at(cause))))
            change += WhatIf::without(StepCause(cause));
    }
    return change;
}

/// Null for a run that cannot be replayed, unless a change is asked of it.
std::shared_ptr<const Replay> replayFor(const RunPtr& run, const Scope& scope, const WhatIf& change,
                                        const std::stop_token& stop)
{
    auto replay = replayOf(run, scope.step, stop);
    if (!replay && !change.isEmpty())
        throw Error(QCoreApplication::translate(
            "Replay", "The profile has no steps with kernels or operators to replay."));
    return replay;
}

template <typename Row>
Report replayReport(std::string name, const char* description, const std::vector<Field<Row>>& fields,
                    std::vector<Row> (*rowsOf)(const Replay&, const WhatIf&, const Scope&,
                                               const std::stop_token&))
{
    return {
        std::move(name),
        description,
        columnsOf(fields),
        [fields, rowsOf](const RunPtr& run, const Scope& scope, const std::stop_token& stop) {
            const WhatIf change = changeIn(scope);
            const auto replay = replayFor(run, scope, change, stop);
            return makeTable(fields,
                             RowSet<Row>{replay ? rowsOf(*replay, change, scope, stop) : std::vector<Row>()});
        },
        {{"scale",
          "NAME=FACTOR[@RANKS]: scale the kernels, operators, modules or annotations of this name; * stands for any text; may be repeated",
          {},
          true},
         {"without", "Take this cause away; may be repeated", {kCauseKeys.begin(), kCauseKeys.end()}, true}}};
}

struct PathRow {
    CriticalPath::Total total;
    Nanos step = 0;

    std::optional<Place> place() const { return total.longest; }
};

std::vector<PathRow> rowsOfPath(const CriticalPath& path)
{
    std::vector<PathRow> rows;
    rows.reserve(path.totals.size());
    for (const CriticalPath::Total& total : path.totals)
        rows.push_back({total, path.step});
    return rows;
}

std::vector<PathRow> pathRows(const Replay& replay, const WhatIf& change, const Scope& scope,
                              const std::stop_token& stop)
{
    return rowsOfPath(
        criticalPathOf(replay, change, replay.play(change, stop), {scope.step},
                       scope.ranks.size() == 1 ? std::optional(scope.ranks.front()) : std::nullopt));
}

std::vector<Field<PathRow>> pathFields()
{
    return {
        {"kind", QT_TRANSLATE_NOOP("Reports", "Kind"),
         QT_TRANSLATE_NOOP("Reports", "One of host, loader, launch, compute, copy and transfer."), Unit::Text,
         [](const PathRow& row) { return Cell(pathKindKey(row.total.kind)); }},
        {"name", QT_TRANSLATE_NOOP("Reports", "Name"),
         QT_TRANSLATE_NOOP(
             "Reports",
             "The operator, or without one the kernel or range. A wait for a rank that was not captured is listed among the transfers."),
         Unit::Text, [](const PathRow& row) { return textCell(row.total.name); }},
        {"time_us", QT_TRANSLATE_NOOP("Reports", "Time"),
         QT_TRANSLATE_NOOP("Reports", "Its time on the path in one step. The rows add up to the step time."),
         Unit::Microseconds, [](const PathRow& row) { return numberCell(row.total.time); }},
        {"percent", QT_TRANSLATE_NOOP("Reports", "Share"), QT_TRANSLATE_NOOP("Reports", "Of the step time."),
         Unit::Percent,
         [](const PathRow& row) { return numberCell(100 * double(row.total.time) / double(row.step)); }},
        {"rank", QT_TRANSLATE_NOOP("Reports", "Rank"),
         QT_TRANSLATE_NOOP("Reports", "The rank that has its longest piece."), Unit::Id,
         [](const PathRow& row) { return numberCell(row.total.longest.rank); }},
    };
}

Report criticalPathReport()
{
    Report report = replayReport<PathRow>(
        "critical-path",
        QT_TRANSLATE_NOOP("Reports",
                          "The chain of work that sets the step's length, by kind and name, longest first."),
        pathFields(), pathRows);
    report.remark = [](const RunPtr& run, const Scope& scope) {
        const auto replay = replayOf(run, scope.step);
        return replay ? predictionOf(*replay, replay->unchanged(), {scope.step}).doubt() : QString();
    };
    return report;
}

struct WhatIfRow {
    Prediction prediction;
    std::string question;
    std::string limit;
    std::string doubt;
};

std::vector<WhatIfRow> whatIfRows(const Replay& replay, const WhatIf& change, const Scope& scope,
                                  const std::stop_token& stop)
{
    const Schedule schedule = replay.play(change, stop);
    const Prediction prediction = predictionOf(replay, schedule, {scope.step});
    QStringList question;
    for (const Scale& scale : change.scales)
        question << toQString(scaleText(scale));
    for (const QString& cause : toQString(scope.option("without")).split(u'\n', Qt::SkipEmptyParts))
        question << QStringLiteral("without ") + cause;
    const auto kinds = criticalPathOf(replay, change, schedule, {scope.step}).byKind();
    const auto limit = std::ranges::max_element(kinds, {}, [](const auto& each) { return each.second; });
    return {{prediction, question.join(u", ").toStdString(),
             std::string(limit == kinds.end() ? "" : pathKindKey(limit->first)),
             prediction.doubt().toStdString()}};
}

Report whatIfReport()
{
    using Row = WhatIfRow;
    return replayReport<Row>(
        "what-if",
        QT_TRANSLATE_NOOP(
            "Reports", "The step time that a replay predicts with some work scaled or a cause taken away."),
        {
            {"question", QT_TRANSLATE_NOOP("Reports", "Question"),
             QT_TRANSLATE_NOOP("Reports", "What is changed."), Unit::Text,
             [](const Row& row) { return textCell(row.question); }},
            {"step_us", QT_TRANSLATE_NOOP("Reports", "Step time"),
             QT_TRANSLATE_NOOP("Reports", "As recorded."), Unit::Microseconds,
             [](const Row& row) { return numberCell(row.prediction.recorded); }},
            {"replayed_us", QT_TRANSLATE_NOOP("Reports", "Replayed"),
             QT_TRANSLATE_NOOP("Reports", "The replay of the unchanged run, which checks the method."),
             Unit::Microseconds, [](const Row& row) { return numberCell(row.prediction.replayed); }},
            {"predicted_us", QT_TRANSLATE_NOOP("Reports", "Predicted"),
             QT_TRANSLATE_NOOP("Reports", "The replay with the change."), Unit::Microseconds,
             [](const Row& row) { return numberCell(row.prediction.predicted); }},
            {"gain_us", QT_TRANSLATE_NOOP("Reports", "Gain"),
             QT_TRANSLATE_NOOP("Reports", "The replayed time less the predicted one."), Unit::Microseconds,
             [](const Row& row) { return numberCell(row.prediction.gain()); }},
            {"limit", QT_TRANSLATE_NOOP("Reports", "Limited by"),
             QT_TRANSLATE_NOOP("Reports", "The largest kind on the critical path after the change."),
             Unit::Text, [](const Row& row) { return textCell(row.limit); }},
            {"doubt", QT_TRANSLATE_NOOP("Reports", "Doubt"),
             QT_TRANSLATE_NOOP("Reports", "Says so if the replay misses the recorded step by more than 5%."),
             Unit::Text, [](const Row& row) { return textCell(row.doubt); }},
        },
        whatIfRows);
}

} // namespace

TablePtr criticalPathTable(const CriticalPath& path)
{
    return makeTable(pathFields(), RowSet<PathRow>{rowsOfPath(path)});
}

std::vector<Report> replayReports()
{
    return {criticalPathReport(), whatIfReport()};
}

} // namespace stepscope
