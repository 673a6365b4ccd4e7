#include "app/cli/commands.h"

#include "model/findings/finding.h"
#include "model/reports/declare.h"
#include "model/reports/quantities.h"

#include <QCoreApplication>

namespace stepscope::cli {
namespace {

struct RankRow {
    const RankSummary* summary;
    std::int64_t steps = 0;
    std::optional<Breakdown> total;

    Cell mean(Nanos Breakdown::* part) const
    {
        return total ? numberCell(((*total).*part + steps / 2) / steps) : Cell();
    }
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
        },
        [](const Rank& rank, const Scope& scope, const std::stop_token&) {
            const auto steps = std::ranges::count_if(rank.summary().steps, [&](const Step& step) {
                return step.breakdown && scope.hasStep(step.number);
            });
            return RowSet<RankRow>{{{&rank.summary(), steps, rank.summary().breakdown(scope.step)}}};
        });
    return report.rows(opened.run, opened.scope, {});
}

QString headline(const Opened& opened)
{
    const auto entries = opened.scope.ranksOf(*opened.run);
    std::uint64_t events = 0;
    std::int64_t steps = 0;
    Breakdown total;
    for (const RankEntry* entry : entries) {
        const RankSummary& summary = entry->rank->summary();
        events += summary.slices + summary.instants + summary.counterSamples;
        steps += std::ranges::count_if(summary.steps, [&](const Step& step) {
            return step.breakdown && opened.scope.hasStep(step.number);
        });
        total += summary.breakdown(opened.scope.step).value_or(Breakdown());
    }
    QString text =
        QCoreApplication::translate("Cli", "%1: %Ln ranks, %2 events.", nullptr, int(entries.size()))
            .arg(toQString(printable(opened.run->name)), formatCount(events));
    if (opened.run->madeUp)
        text += u' ' + QCoreApplication::translate("Cli", "All figures are made up.");
    if (steps > 0) {
        const auto share = [&](Nanos part) { return formatShare(double(part), double(total.span)); };
        text += u'\n' +
                QCoreApplication::translate(
                    "Cli", "The mean step takes %1: %2 computing, %3 communication not overlapped, %4 free.")
                    .arg(formatDuration(total.span / steps), share(total.computing),
                         share(total.notOverlapped), share(total.free));
    }
    return text;
}

QString findingsText(const Diagnosis& diagnosis)
{
    QStringList lines;
    if (diagnosis.findings.empty())
        lines << diagnosis.headline() + u' ' + diagnosis.explanation() << QString();
    for (const Finding& finding : diagnosis.findings) {
        QStringList tags{toQString(finding.rule), diagnosis.costText(finding)};
        tags.removeAll(QString());
        lines << QStringLiteral("%1: %2 [%3]")
                     .arg(severityTitle(finding.severity), finding.message, tags.join(u", "))
              << QStringLiteral("  ") +
                     (&finding == diagnosis.findings.data() ? diagnosis.explanation() : finding.detail)
              << QStringLiteral("  ") + finding.advice << QString();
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
    if (request.isForReading())
        print((findingsText(diagnose(opened.run, opened.scope.step)) + headline(opened) +
               QStringLiteral("\n\n") + QCoreApplication::translate("Cli", "The mean step of each rank:") +
               u'\n')
                  .toStdString());
    printTable(*meanSteps(opened), request);
    return opened.exitCode();
}

} // namespace stepscope::cli
