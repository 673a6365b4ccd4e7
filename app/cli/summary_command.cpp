#include "app/cli/commands.h"

#include "model/core/quantities.h"
#include "model/findings/finding.h"
#include "model/rank/memory/memory.h"
#include "model/rank/operators/selection.h"
#include "model/rank/steps/step_times.h"
#include "model/reports/catalog.h"
#include "model/table/declare.h"

#include <QCoreApplication>

namespace stepscope::cli {
namespace {

struct RankRow {
    const RankSummary* summary;
    MeanStep step;

    Cell mean(Nanos Breakdown::* part) const { return step.parts ? numberCell((*step.parts).*part) : Cell(); }
};

TablePtr meanSteps(const Opened& opened)
{
    const Report report = rankReport<RankRow>(
        "summary", "",
        {
            {"source", "", "", Unit::Text, [](const RankRow& row) { return textCell(row.summary->source); }},
            {"steps", "", "", Unit::Count,
             [](const RankRow& row) { return numberCell(row.summary->steps.size()); }},
            {"slices", "", "", Unit::Count,
             [](const RankRow& row) { return numberCell(row.summary->slices); }},
            {"kernels", "", "", Unit::Count,
             [](const RankRow& row) { return numberCell(row.summary->kernels); }},
            {"span_us", "", "", Unit::Microseconds,
             [](const RankRow& row) { return row.mean(&Breakdown::span); }},
            {"computing_us", "", "", Unit::Microseconds,
             [](const RankRow& row) { return row.mean(&Breakdown::computing); }},
            {"not_overlapped_us", "", "", Unit::Microseconds,
             [](const RankRow& row) { return row.mean(&Breakdown::notOverlapped); }},
            {"free_us", "", "", Unit::Microseconds,
             [](const RankRow& row) { return row.mean(&Breakdown::free); }},
            {"step_us", "", "", Unit::Microseconds,
             [](const RankRow& row) { return row.step.time > 0 ? numberCell(row.step.time) : Cell(); }},
            {"idle_us", "", "", Unit::Microseconds,
             [](const RankRow& row) { return row.step.parts ? numberCell(row.step.idle()) : Cell(); }},
        },
        [](const Rank& rank, const Scope& scope, const std::stop_token&) {
            return RowSet<RankRow>{{{&rank.summary(), meanStepOf(rank.summary(), scope.step)}}};
        });
    return report.rows(opened.run, opened.scope, {});
}

QString headline(const Opened& opened)
{
    const auto entries = opened.scope.ranksOf(*opened.run);
    std::uint64_t events = 0;

    for (const RankEntry* entry : entries)
        events += entry->rank->summary().events();
    QString text =
        QCoreApplication::translate("Cli", "%1: %Ln ranks, %2 events.", nullptr, int(entries.size()))
            .arg(toQString(printable(opened.run->name)), formatCount(events));
    if (opened.run->madeUp)
        text += u' ' + QCoreApplication::translate("Cli", "All figures are made up.");
    const MeanStep mean = meanStepOf(RankSelection::of(*opened.run, opened.scope).ranks, opened.scope.step);
    const auto share = [&](Nanos part) { return formatShare(double(part), double(mean.time)); };
    if (mean.parts && mean.time > 0) {
        text += u'\n' +
                QCoreApplication::translate(
                    "Cli", "The mean step takes %1: %2 computing, %3 communication not overlapped, %4 idle.")
                    .arg(formatDuration(mean.time), share(mean.parts->computing),
                         share(mean.parts->notOverlapped), share(mean.idle()));
    } else if (mean.time > 0) {
        text += u'\n' +
                QCoreApplication::translate("Cli", "The mean step takes %1.").arg(formatDuration(mean.time));
    }
    return text;
}

QString findingsText(const Diagnosis& diagnosis)
{
    QStringList lines;
    if (!diagnosis.leadsWithFinding())
        lines << diagnosis.headline() + u' ' + diagnosis.explanation() << QString();
    for (const Finding& finding : diagnosis.findings) {
        QStringList tags{toQString(finding.rule), diagnosis.costText(finding)};
        tags.removeAll(QString());
        lines << QStringLiteral("%1: %2 [%3]")
                     .arg(severityTitle(finding.severity), finding.message, tags.join(u", "))
              << QStringLiteral("  ") + (&finding == diagnosis.findings.data() && diagnosis.leadsWithFinding()
                                             ? diagnosis.explanation()
                                             : finding.detail)
              << QStringLiteral("  ") + finding.advice << QString();
    }
    if (diagnosis.plan.size() > 1) {
        lines << QCoreApplication::translate("Cli", "The step after each fix, in the best order:");
        for (const PlannedFix& fix : diagnosis.plan)
            lines << QStringLiteral("  %1  %2")
                         .arg(formatDuration(fix.stepTime), 8)
                         .arg(diagnosis.findings[fix.finding].title);
        lines << QString();
    }
    if (const QStringList obstacles = diagnosis.obstacles(); !obstacles.isEmpty()) {
        lines << QCoreApplication::translate("Cli", "Not checked:");
        for (const QString& obstacle : obstacles)
            lines << QStringLiteral("  ") + obstacle;
        lines << QString();
    }
    QString text;
    for (const QString& line : lines)
        text += toQString(printable(line.toStdString())) + u'\n';
    return text;
}

} // namespace

ExitCode runSummary(const Request& request)
{
    const Opened opened = open(request);
    const bool showsMemory = request.isForReading() && holdsOnlyMemory(*opened.run);
    if (request.isForReading())
        print((findingsText(diagnose(opened.run, opened.scope.step)) + headline(opened) +
               QStringLiteral("\n\n") +
               (showsMemory ? QCoreApplication::translate("Cli", "The memory of each device:")
                            : QCoreApplication::translate("Cli", "The mean step of each rank:")) +
               u'\n')
                  .toStdString());
    printTable(*(showsMemory ? reportNamed("memory").rows(opened.run, opened.scope, {}) : meanSteps(opened)),
               request);
    return opened.exitCode();
}

} // namespace stepscope::cli
