#include "app/cli/commands.h"
#include "model/export/trace_export.h"
#include "model/timeline/alignment.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace stepscope::cli {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(ExportTrace)
};

Nanos nanosOf(double milliseconds)
{
    if (std::isnan(milliseconds))
        throw UsageError(Text::tr("The ends of the time range must be numbers."));
    return std::llround(std::clamp(milliseconds * 1e6, -4e18, 4e18));
}

} // namespace

ExitCode exportTrace(const Request& request)
{
    const TimeSpan range{request.fromMs ? nanosOf(*request.fromMs) : kNoTime,
                         request.toMs ? nanosOf(*request.toMs) : kLatestTime};
    if (range.begin >= range.end)
        throw UsageError(Text::tr("The time range must end after it begins."));

    const Opened opened = open(request);
    std::vector<int> numbers;
    for (const RankEntry* entry : opened.scope.ranksOf(*opened.run))
        numbers.push_back(entry->number);
    std::ranges::sort(numbers);
    std::vector<ShownRank> ranks = ranksToShow(*opened.run, numbers);
    const TimeAxis axis = align(ranks, opened.run, {});
    if (!ranks.empty() && (range.begin > axis.extent.end || range.end <= 0))
        throw UsageError(Text::tr("The time range lies outside the run, which lasts %1 ms.")
                             .arg(double(axis.extent.end) / 1e6, 0, 'f', 3));

    std::vector<TracePart> parts;
    for (const ShownRank& shown : ranks) {
        TimeSpan span{request.fromMs ? shown.toOwn(range.begin) : kNoTime,
                      request.toMs ? shown.toOwn(range.end) : kLatestTime};
        if (opened.scope.step) {
            const Step* step = shown.rank->summary().findStep(*opened.scope.step);
            const auto own = step ? spanOf(*step) : std::nullopt;
            if (!own)
                continue;
            span = {std::max(span.begin, own->begin), std::min(span.end, own->end)};
            if (span.begin >= span.end && (request.fromMs || request.toMs))
                throw UsageError(Text::tr("The time range lies outside step %1.").arg(*opened.scope.step));
        }
        parts.push_back({opened.run->find(shown.number),
                         span,
                         {},
                         request.fromMs || request.toMs ? std::nullopt : opened.scope.step});
    }
    saveTrace(parts, request.output);
    return opened.exitCode();
}

} // namespace stepscope::cli
