#include "model/core/hash_map.h"
#include "model/rank/links/links.h"
#include "model/rank/operators/selection.h"
#include "model/reports/catalog.h"
#include "model/table/declare.h"

namespace stepscope {
namespace {

struct FlowRow {
    EventId from = kNoEvent;
    EventId to = kNoEvent;
    std::string_view kind;
    std::string_view origin;
};

RowSet<FlowRow> flowRows(const Rank& rank, const Scope& scope, const std::stop_token& stop)
{
    const auto labels = rank.labels();
    const TimeSpan span = StepFilter(rank, scope.step, false).span();
    RowSet<FlowRow> set{.owner = labels};
    HashMap<EventId, bool> hasArrow;
    scanBoundArrows(rank, span, [&](const Arrow& arrow, ArrowEnds::Pair ends) {
        throwIfStopped(stop);
        hasArrow[ends.to] = true;
        if (span.contains(arrow.fromTime))
            set.rows.push_back({ends.from, ends.to, labels->at(arrow.category).category, "arrow"});
    });
    const auto table = rank.kernels();
    const auto origins = rank.result<KernelOrigins>();
    for (const Kernel& kernel : table->kernels) {
        const KernelOrigin origin = origins->of(*table, kernel);
        if (origin.caller != kNoEvent && origin.caller != kernel.id && scope.hasStep(kernel.step) &&
            !hasArrow.contains(kernel.id))
            set.rows.push_back({origin.caller, kernel.id, "launch", "ids"});
    }
    for (const EventLink& link : rank.result<EventLinks>()->all) {
        if (span.contains(link.fromTime))
            set.rows.push_back({link.from, link.to, link.kind == EventLink::Kind::Wait ? "wait" : "backward",
                                link.isInferred ? "inferred" : "ids"});
    }
    return set;
}

} // namespace

std::vector<Report> flowReports()
{
    Report report = rankReport<FlowRow>(
        "flows",
        QT_TRANSLATE_NOOP("Reports",
                          "Every link from one event to another. With a step, those that leave from it."),
        {
            {"from_id", QT_TRANSLATE_NOOP("Reports", "From"),
             QT_TRANSLATE_NOOP("Reports", "The id of the slice that it leaves; empty if there is none."),
             Unit::Id, [](const FlowRow& row) { return eventCell(row.from); }},
            {"to_id", QT_TRANSLATE_NOOP("Reports", "To"),
             QT_TRANSLATE_NOOP("Reports", "The id of the slice that it reaches."), Unit::Id,
             [](const FlowRow& row) { return eventCell(row.to); }},
            {"kind", QT_TRANSLATE_NOOP("Reports", "Kind"),
             QT_TRANSLATE_NOOP("Reports",
                               "An arrow's category as written, or else “launch”, “wait” or “backward”."),
             Unit::Text, [](const FlowRow& row) { return textCell(row.kind); }},
            {"origin", QT_TRANSLATE_NOOP("Reports", "Known from"),
             QT_TRANSLATE_NOOP("Reports",
                               "“arrow” and “ids” are recorded in the profile; “inferred” is not."),
             Unit::Text, [](const FlowRow& row) { return textCell(row.origin); }},
        },
        flowRows);
    report.isAsLargeAsTrace = true;
    return {report};
}

} // namespace stepscope
