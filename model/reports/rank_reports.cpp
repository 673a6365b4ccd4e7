#include "model/rank/steps/counted_steps.h"
#include "model/reports/catalog.h"
#include "model/store/scan.h"
#include "model/table/declare.h"
#include "model/table/slice_mark.h"

namespace stepscope {
namespace {

Report ranksReport()
{
    using Row = const RankSummary*;
    return rankReport<Row>(
        "ranks", QT_TRANSLATE_NOOP("Reports", "What each rank's profile holds."),
        {
            {"source", QT_TRANSLATE_NOOP("Reports", "Source"),
             QT_TRANSLATE_NOOP("Reports", "The framework or format that wrote the profile."), Unit::Text,
             [](const Row& row) { return textCell(row->source); }},
            {"host", QT_TRANSLATE_NOOP("Reports", "Host"),
             QT_TRANSLATE_NOOP("Reports", "The machine that the rank ran on."), Unit::Text,
             [](const Row& row) { return textCell(row->host); }},
            {"device", QT_TRANSLATE_NOOP("Reports", "Device"),
             QT_TRANSLATE_NOOP("Reports", "The accelerator's number on its host."), Unit::Id,
             [](const Row& row) { return numberCell(row->device); }},
            {"steps", QT_TRANSLATE_NOOP("Reports", "Steps"),
             QT_TRANSLATE_NOOP("Reports", "Steps captured; a capture that marks none is one step."),
             Unit::Count, [](const Row& row) { return numberCell(row->steps.size()); }},
            {"slices", QT_TRANSLATE_NOOP("Reports", "Slices"),
             QT_TRANSLATE_NOOP("Reports", "Events that have a duration."), Unit::Count,
             [](const Row& row) { return numberCell(row->slices); }},
            {"instants", QT_TRANSLATE_NOOP("Reports", "Instants"),
             QT_TRANSLATE_NOOP("Reports", "Events that have no duration."), Unit::Count,
             [](const Row& row) { return numberCell(row->instants); }},
            {"counter_samples", QT_TRANSLATE_NOOP("Reports", "Counter samples"),
             QT_TRANSLATE_NOOP("Reports", "Values of counters."), Unit::Count,
             [](const Row& row) { return numberCell(row->counterSamples); }},
            {"flows", QT_TRANSLATE_NOOP("Reports", "Flows"),
             QT_TRANSLATE_NOOP("Reports", "Arrows between events."), Unit::Count,
             [](const Row& row) { return numberCell(row->arrows); }},
            {"kernels", QT_TRANSLATE_NOOP("Reports", "Kernels"),
             QT_TRANSLATE_NOOP("Reports",
                               "Items of device work, or the host operators that stand in for them."),
             Unit::Count, [](const Row& row) { return numberCell(row->kernels); }},
            {"device_name", QT_TRANSLATE_NOOP("Reports", "Device name"),
             QT_TRANSLATE_NOOP("Reports", "The model of its accelerator."), Unit::Text,
             [](const Row& row) { return textCell(row->deviceProperties.name); }},
        },
        [](const Rank& rank, const Scope&, const std::stop_token&) {
            return RowSet<Row>{{&rank.summary()}};
        });
}

Report notesReport()
{
    struct Row {
        const Note* note;
        std::string message;
    };
    return rankReport<Row>(
        "notes", QT_TRANSLATE_NOOP("Reports", "What was repaired or skipped in the input."),
        {
            {"file", QT_TRANSLATE_NOOP("Reports", "File"),
             QT_TRANSLATE_NOOP("Reports", "The file, within the rank's folder."), Unit::Text,
             [](const Row& row) { return textCell(row.note->file); }},
            {"kind", QT_TRANSLATE_NOOP("Reports", "Kind"),
             QT_TRANSLATE_NOOP("Reports", "The kind of problem."), Unit::Text,
             [](const Row& row) { return textCell(row.note->kind); }},
            {"count", QT_TRANSLATE_NOOP("Reports", "Count"),
             QT_TRANSLATE_NOOP("Reports", "How often it occurs in the file."), Unit::Count,
             [](const Row& row) { return numberCell(row.note->count); }},
            {"offset", QT_TRANSLATE_NOOP("Reports", "Offset"),
             QT_TRANSLATE_NOOP("Reports", "The byte of its first occurrence, after decompression."),
             Unit::Count, [](const Row& row) { return numberCell(row.note->offset); }},
            {"message", QT_TRANSLATE_NOOP("Reports", "Message"),
             QT_TRANSLATE_NOOP("Reports", "What was found, and what was done about it."), Unit::Text,
             [](const Row& row) { return textCell(row.message); }},
        },
        [](const Rank& rank, const Scope&, const std::stop_token&) {
            RowSet<Row> set;
            for (const Note& note : rank.summary().notes)
                set.rows.push_back({&note, note.text().toStdString()});
            return set;
        });
}

struct SliceNames {
    std::shared_ptr<const Labels> labels;
    std::shared_ptr<const Tracks> tracks;
};

struct SliceRow {
    const SliceNames* names;
    Nanos start;
    Nanos duration;
    LabelId labelId;
    TrackId trackId;
    std::uint32_t depth;
    std::uint16_t flags;
    EventId id;
    EventId parent;

    Label label() const { return names->labels->at(labelId); }
    const Track& track() const { return names->tracks->all[trackId]; }
    std::optional<Place> place() const { return Place{0, {start, start + duration}, trackId}; }
};

RowSet<SliceRow> sliceRows(const Rank& rank, const Scope& scope, const std::stop_token& stop)
{
    const auto names = std::make_shared<const SliceNames>(SliceNames{rank.labels(), rank.tracks()});
    RowSet<SliceRow> set{.owner = names};
    TimeSpan span = kAllTime;
    if (scope.step) {
        const Step* step = rank.summary().findStep(*scope.step);
        if (!step || !(step->host || step->window))
            return set;
        span = step->host ? *step->host : *step->window;
    } else {
        set.rows.reserve(rank.summary().slices);
    }
    for (TrackId id = 0; id < names->tracks->all.size(); ++id) {
        if (!names->tracks->all[id].hasSlices())
            continue;
        scanNested(rank, names->tracks->all[id], span, stop, [&](const Slice& slice) {
            if (!scope.step || span.contains(slice.start))
                set.rows.push_back({names.get(), slice.start, slice.duration, slice.label, id, slice.depth,
                                    slice.flags, slice.id, slice.parent});
        });
    }
    return set;
}

Report slicesReport()
{
    Report report = rankReport<SliceRow>(
        "slices",
        QT_TRANSLATE_NOOP("Reports", "Every slice, track by track. With a step, those that start in it."),
        {
            {"process", QT_TRANSLATE_NOOP("Reports", "Process"),
             QT_TRANSLATE_NOOP("Reports", "The name of its process, or else the id."), Unit::Text,
             [](const SliceRow& row) {
                 return textCell(row.names->tracks->processes[row.track().process].title());
             }},
            {"thread", QT_TRANSLATE_NOOP("Reports", "Thread"),
             QT_TRANSLATE_NOOP("Reports", "The name of its thread or stream, or else the id."), Unit::Text,
             [](const SliceRow& row) { return textCell(row.track().title()); }},
            {"name", QT_TRANSLATE_NOOP("Reports", "Name"),
             QT_TRANSLATE_NOOP("Reports", "The name as written."), Unit::Text,
             [](const SliceRow& row) { return textCell(row.label().name); }},
            {"category", QT_TRANSLATE_NOOP("Reports", "Category"),
             QT_TRANSLATE_NOOP("Reports", "The category as written."), Unit::Text,
             [](const SliceRow& row) { return textCell(row.label().category); }},
            {"start_ns", QT_TRANSLATE_NOOP("Reports", "Timestamp"),
             QT_TRANSLATE_NOOP("Reports", "The start on the profile's own clock."), Unit::Nanoseconds,
             [](const SliceRow& row) { return numberCell(row.start); }},
            {"duration_ns", QT_TRANSLATE_NOOP("Reports", "Duration"),
             QT_TRANSLATE_NOOP("Reports", "From its start to its end."), Unit::Nanoseconds,
             [](const SliceRow& row) { return numberCell(row.duration); }},
            {"depth", QT_TRANSLATE_NOOP("Reports", "Depth"),
             QT_TRANSLATE_NOOP("Reports", "How many slices of its track contain it."), Unit::Count,
             [](const SliceRow& row) { return numberCell(row.depth); }},
            {"mark", QT_TRANSLATE_NOOP("Reports", "Mark"),
             QT_TRANSLATE_NOOP("Reports", "Set if it never ended, or if its duration was unusable."),
             Unit::Text, [](const SliceRow& row) { return sliceMark(row.flags); }},
            {"id", QT_TRANSLATE_NOOP("Reports", "Id"),
             QT_TRANSLATE_NOOP("Reports", "The event's number within the rank."), Unit::Id,
             [](const SliceRow& row) { return eventCell(row.id); }},
            {"parent_id", QT_TRANSLATE_NOOP("Reports", "Parent"),
             QT_TRANSLATE_NOOP("Reports", "The id of the slice that it lies in."), Unit::Id,
             [](const SliceRow& row) { return eventCell(row.parent); }},
        },
        sliceRows);
    report.isAsLargeAsTrace = true;
    return report;
}

Cell partOf(const std::optional<Breakdown>& breakdown, Nanos Breakdown::* part)
{
    return breakdown ? numberCell((*breakdown).*part) : Cell();
}

Report stepsReport()
{
    struct Row {
        const Step* step;

        Cell span() const
        {
            return step->breakdown || !step->window ? partOf(step->breakdown, &Breakdown::span)
                                                    : numberCell(step->window->length());
        }
        std::optional<Place> place() const
        {
            return step->window ? std::optional(Place{0, *step->window}) : std::nullopt;
        }
    };
    return rankReport<Row>(
        "steps",
        QT_TRANSLATE_NOOP("Reports",
                          "Where each step's time goes: computing, communication not overlapped and free."),
        {
            {"step", QT_TRANSLATE_NOOP("Reports", "Step"),
             QT_TRANSLATE_NOOP("Reports", "The step's number; none if the capture marks no steps."), Unit::Id,
             [](const Row& row) { return numberCell(row.step->number); }},
            {"span_us", QT_TRANSLATE_NOOP("Reports", "Span"),
             QT_TRANSLATE_NOOP("Reports", "The length of the step's window."), Unit::Microseconds,
             [](const Row& row) { return row.span(); }},
            {"computing_us", QT_TRANSLATE_NOOP("Reports", "Computing"),
             QT_TRANSLATE_NOOP("Reports", "Time in the window when a compute kernel ran."),
             Unit::Microseconds,
             [](const Row& row) { return partOf(row.step->breakdown, &Breakdown::computing); }},
            {"not_overlapped_us", QT_TRANSLATE_NOOP("Reports", "Not overlapped"),
             QT_TRANSLATE_NOOP("Reports", "Communication with no computing beside it."), Unit::Microseconds,
             [](const Row& row) { return partOf(row.step->breakdown, &Breakdown::notOverlapped); }},
            {"overlapped_us", QT_TRANSLATE_NOOP("Reports", "Overlapped"),
             QT_TRANSLATE_NOOP("Reports", "Communication during computing."), Unit::Microseconds,
             [](const Row& row) { return partOf(row.step->breakdown, &Breakdown::overlapped); }},
            {"free_us", QT_TRANSLATE_NOOP("Reports", "Free"),
             QT_TRANSLATE_NOOP("Reports", "Time with neither computing nor communication."),
             Unit::Microseconds,
             [](const Row& row) { return partOf(row.step->breakdown, &Breakdown::free); }},
            {"copying_us", QT_TRANSLATE_NOOP("Reports", "Copying"),
             QT_TRANSLATE_NOOP("Reports", "The part of the free time in which a copy ran."),
             Unit::Microseconds,
             [](const Row& row) {
                 return row.step->reported ? Cell() : partOf(row.step->breakdown, &Breakdown::copying);
             }},
            {"launched_computing_us", QT_TRANSLATE_NOOP("Reports", "Launched computing"),
             QT_TRANSLATE_NOOP("Reports",
                               "Computing by the kernels that the step launched, whenever they ran."),
             Unit::Microseconds,
             [](const Row& row) { return partOf(row.step->launched, &Breakdown::computing); }},
            {"launched_not_overlapped_us", QT_TRANSLATE_NOOP("Reports", "Launched, not overlapped"),
             QT_TRANSLATE_NOOP("Reports", "Their communication with none of their computing beside it."),
             Unit::Microseconds,
             [](const Row& row) { return partOf(row.step->launched, &Breakdown::notOverlapped); }},
            {"launched_span_us", QT_TRANSLATE_NOOP("Reports", "Launched span"),
             QT_TRANSLATE_NOOP("Reports", "From their first start to their last end."), Unit::Microseconds,
             [](const Row& row) { return partOf(row.step->launched, &Breakdown::span); }},
            {"bubble_us", QT_TRANSLATE_NOOP("Reports", "Bubble"),
             QT_TRANSLATE_NOOP("Reports", "Time in receive operations."), Unit::Microseconds,
             [](const Row& row) { return numberCell(row.step->bubble); }},
            {"preparing_us", QT_TRANSLATE_NOOP("Reports", "Preparing"),
             QT_TRANSLATE_NOOP("Reports", "From the host's start of the step to its first kernel."),
             Unit::Microseconds, [](const Row& row) { return numberCell(row.step->preparing); }},
            {"data_loader_us", QT_TRANSLATE_NOOP("Reports", "Data loader"),
             QT_TRANSLATE_NOOP("Reports", "Host time in the data loader."), Unit::Microseconds,
             [](const Row& row) { return numberCell(row.step->input); }},
            {"reported", QT_TRANSLATE_NOOP("Reports", "Reported"),
             QT_TRANSLATE_NOOP(
                 "Reports", "Whether the figures are the exporter's own, because the rank has no kernels."),
             Unit::Flag, [](const Row& row) { return Cell(row.step->reported); }},
            {"step_us", QT_TRANSLATE_NOOP("Reports", "Step time"),
             QT_TRANSLATE_NOOP("Reports", "Computing, communication that is not overlapped, and idle time."),
             Unit::Microseconds,
             [](const Row& row) { return row.step->time > 0 ? numberCell(row.step->time) : Cell(); }},
            {"idle_us", QT_TRANSLATE_NOOP("Reports", "Idle"),
             QT_TRANSLATE_NOOP("Reports",
                               "The part of the step time with neither computing nor communication."),
             Unit::Microseconds, [](const Row& row) { return numberCell(row.step->idle()); }},
            {"counted", QT_TRANSLATE_NOOP("Reports", "Counted"),
             QT_TRANSLATE_NOOP("Reports", "Whether the step is in the means."), Unit::Flag,
             [](const Row& row) { return Cell(row.step->isCounted()); }},
            {"reason", QT_TRANSLATE_NOOP("Reports", "Not counted as"),
             QT_TRANSLATE_NOOP(
                 "Reports", "Why it is not: “warm-up”, “stub”, “kernels lost”, “only copies” or “no time”."),
             Unit::Text, [](const Row& row) { return textCell(uncountedKey(row.step->uncounted)); }},
            {"kind", QT_TRANSLATE_NOOP("Reports", "Kind"),
             QT_TRANSLATE_NOOP(
                 "Reports",
                 "Where steps differ: “prefill”, “decode”, “mixed”, “accumulating” or “updating”."),
             Unit::Text, [](const Row& row) { return textCell(kindKey(row.step->kind)); }},
            {"batch", QT_TRANSLATE_NOOP("Reports", "Batch"),
             QT_TRANSLATE_NOOP("Reports", "How many requests a server worked on."), Unit::Count,
             [](const Row& row) { return numberCell(row.step->batch); }},
        },
        [](const Rank& rank, const Scope& scope, const std::stop_token&) {
            RowSet<Row> set;
            for (const Step& step : rank.summary().steps) {
                if (scope.hasStep(step.number))
                    set.rows.push_back({&step});
            }
            return set;
        });
}

} // namespace

std::vector<Report> rankReports()
{
    return {ranksReport(), notesReport(), stepsReport(), slicesReport()};
}

} // namespace stepscope
