#include "app/cli/commands.h"

#include "model/core/quantities.h"
#include "model/rank/memory/memory.h"
#include "model/reports/catalog.h"
#include "model/run/comparison.h"

#include <QCoreApplication>

#include <cmath>

namespace stepscope::cli {
namespace {

QString splitOf(const Comparison& comparison)
{
    QString text;
    const auto addLine = [&](const QString& title, const Difference& difference) {
        const auto padding = 32 - qsizetype(terminalWidth(title.toStdString()));
        text += QStringLiteral("  %1 %2 → %3 %4")
                    .arg(title.leftJustified(title.size() + padding),
                         formatDuration(difference.baseline).rightJustified(8),
                         formatDuration(difference.current).rightJustified(8),
                         formatDelta(difference.delta()).rightJustified(10));
        if (difference.isNoise() && difference.delta() != 0)
            text += QStringLiteral("  ") + QCoreApplication::translate("Cli", "within the noise");
        text += u'\n';
    };
    if (comparison.meanStep)
        addLine(QCoreApplication::translate("Cli", "Mean step"), *comparison.meanStep);
    for (const StepPartChange& part : comparison.parts)
        addLine(QStringLiteral("  ") + part.title, part);
    return text;
}

ExitCode judge(const Comparison& comparison, double limit)
{
    const std::optional<double> slowdown = comparison.slowdown();
    if (!slowdown)
        throw Error(QCoreApplication::translate("Cli", "--fail-above needs step times on both sides."));
    if (*slowdown <= limit)
        return Success;
    warn(QCoreApplication::translate("Cli", "The median step is %1 slower, which is above %2%.")
             .arg(formatShare(*slowdown, 100))
             .arg(limit));
    return TooSlow;
}

} // namespace

ExitCode runCompare(const Request& request)
{
    if (request.baseline.empty() && !request.options.contains("baseline-rank") &&
        !request.options.contains("baseline-step"))
        throw UsageError(QCoreApplication::translate(
            "Cli", "Say what to compare with: --baseline, --baseline-rank or --baseline-step."));
    if (request.failAbove && (!std::isfinite(*request.failAbove) || *request.failAbove < 0))
        throw UsageError(QCoreApplication::translate("Cli", "--fail-above takes a percentage of 0 or more."));
    const Opened opened = open(request);
    const RunPtr baseline = baselineOf(opened.run, opened.scope);
    if (!baseline || Scope().ranksOf(*baseline).empty())
        throw Error(QCoreApplication::translate("Cli", "No rank of the baseline could be read."));
    const Comparison comparison = compare(*opened.run, opened.scope, *baseline);
    Scope holders = opened.scope;
    holders.baseline = baseline;
    holders.options = {{"by", "source"}};
    const bool showsMemory = request.isForReading() && holdsOnlyMemory(*opened.run);
    const TablePtr table = showsMemory ? reportNamed("memory-stacks").rows(opened.run, holders, {})
                                       : comparisonTable(comparison, *opened.run, opened.scope, *baseline);

    Request shown = request;
    if (request.isForReading()) {
        constexpr std::size_t kRowsForReading = 20;
        QString text =
            toQString(printable(
                (comparison.headline() + u' ' + comparison.explanation()).trimmed().toStdString())) +
            QStringLiteral("\n\n") + splitOf(comparison) + u'\n';
        if (!showsMemory && !request.limit && request.conditions.empty() &&
            table->rowCount() > kRowsForReading) {
            shown.limit = kRowsForReading;
            text += QCoreApplication::translate("Cli", "The first %1 of %2 operators; --limit shows more:")
                        .arg(kRowsForReading)
                        .arg(table->rowCount()) +
                    u'\n';
        }
        print(text.toStdString());
    }
    printTable(*table, shown);

    // A verdict on a part of either run is none that CI could rely on.
    if (opened.exitCode() != Success || Opened{baseline}.exitCode() != Success)
        return UnusableInput;
    return request.failAbove ? judge(comparison, *request.failAbove) : Success;
}

} // namespace stepscope::cli
