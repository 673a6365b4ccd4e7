#include "model/rank/device/idle_time.h"
#include "model/reports/catalog.h"
#include "model/table/declare.h"

namespace stepscope {
namespace {

constexpr std::size_t kMostGaps = 200;

Cell causeCell(IdleCause cause)
{
    static constexpr std::string_view kNames[] = {"host", "between-kernels", "other-stream", "unknown",
                                                  "launch"};
    return kNames[std::size_t(cause)];
}

struct IdleRow {
    std::string_view stream;
    IdleTotal total;
    Nanos streamIdle = 0;

    std::optional<Place> place() const
    {
        return Place{0, {total.longestStart, total.longestStart + total.longest}};
    }
};

RowSet<IdleRow> idleRows(const Rank& rank, const Scope& scope, const std::stop_token& /*stop*/)
{
    const auto idle = rank.result<IdleTime>();
    if (!idle)
        return {};
    std::map<std::pair<std::uint32_t, IdleCause>, IdleTotal> sums;
    std::map<std::uint32_t, Nanos> byStream;
    for (const IdleTotal& total : idle->totals) {
        if (!scope.hasStep(total.step))
            continue;
        byStream[total.stream] += total.duration;
        // The whole device wraps round to come first.
        const auto [found, isNew] = sums.try_emplace({total.stream + 1, total.cause}, total);
        if (isNew)
            continue;
        IdleTotal& sum = found->second;
        sum.gaps += total.gaps;
        sum.duration += total.duration;
        if (total.longest > sum.longest) {
            sum.longest = total.longest;
            sum.longestStart = total.longestStart;
        }
    }
    RowSet<IdleRow> set{.owner = idle};
    for (const auto& [key, sum] : sums) {
        const std::string_view stream =
            sum.stream == kWholeDevice ? std::string_view("all") : idle->streams[sum.stream].name;
        set.rows.push_back({stream, sum, byStream[sum.stream]});
    }
    return set;
}

struct StreamRow {
    const StreamUse* use;

    Cell ofLaunches(Nanos value) const { return use->delays.count > 0 ? numberCell(value) : Cell(); }
    std::optional<Place> place() const { return Place{0, use->extent, use->track}; }
};

RowSet<StreamRow> streamRows(const Rank& rank, const Scope& /*scope*/, const std::stop_token& /*stop*/)
{
    const auto idle = rank.result<IdleTime>();
    RowSet<StreamRow> set{.owner = idle};
    for (std::size_t stream = 0; idle && stream < idle->streams.size(); ++stream)
        set.rows.push_back({&idle->streams[stream]});
    return set;
}

struct GapRow {
    const RankEntry* entry;
    Gap gap;
    std::string next;
    std::string stream;
    std::optional<HostActivity> host;

    std::optional<Place> place() const { return Place{entry->number, {gap.start, gap.start + gap.duration}}; }
};

void explain(GapRow& row, const std::stop_token& stop)
{
    const Rank& rank = *row.entry->rank;
    row.next = rank.result<LongestGaps>()->names[row.gap.next];
    row.stream = rank.result<IdleTime>()->streams[row.gap.stream].name;
    if (row.gap.launchTrack == kNoTrack)
        return;
    const TimeSpan span = row.place()->span;
    IntervalSet gap;
    gap.add(span);
    row.host = hostActivityDuring(rank, row.gap.launchTrack, gap, span, stop).front();
    if (row.host->name.empty())
        row.host->name = enclosingName(rank, row.gap.launchTrack, span, stop);
}

RowSet<GapRow> gapRows(const Run& run, const Scope& scope, const std::stop_token& stop)
{
    std::vector<GapRow> rows;
    for (const RankEntry* entry : scope.ranksOf(run)) {
        throwIfStopped(stop);
        const auto gaps = entry->rank->result<LongestGaps>();
        const std::size_t before = rows.size();
        for (std::size_t index = 0; gaps && index < gaps->all.size() && rows.size() < before + kMostGaps;
             ++index) {
            if (scope.hasStep(gaps->all[index].step))
                rows.push_back({entry, gaps->all[index]});
        }
        std::ranges::inplace_merge(rows, rows.begin() + before, std::greater(),
                                   [](const GapRow& row) { return row.gap.duration; });
        rows.resize(std::min(rows.size(), kMostGaps));
    }
    parallelFor(rows.size(), coreCount(), [&](std::size_t index, int) { explain(rows[index], stop); });
    return {std::move(rows)};
}

} // namespace

std::vector<Report> idleReports()
{
    return {
        rankReport<IdleRow>(
            "idle",
            QT_TRANSLATE_NOOP("Reports",
                              "Why each stream, and the whole device, ran nothing between two kernels."),
            {
                {"stream", QT_TRANSLATE_NOOP("Reports", "Stream"),
                 QT_TRANSLATE_NOOP("Reports",
                                   "The stream; “all” is the time in which no stream ran anything."),
                 Unit::Text, [](const IdleRow& row) { return textCell(row.stream); }},
                {"cause", QT_TRANSLATE_NOOP("Reports", "Waiting for"),
                 QT_TRANSLATE_NOOP(
                     "Reports",
                     "“host”: the next kernel was not launched yet; “launch”: its launch was under way; “between-kernels”: it was launched, and the gap is under 30 µs; “other-stream”: it was, and the gap is longer; “unknown”: no launches were recorded."),
                 Unit::Text, [](const IdleRow& row) { return causeCell(row.total.cause); }},
                {"gaps", QT_TRANSLATE_NOOP("Reports", "Gaps"),
                 QT_TRANSLATE_NOOP("Reports", "How many gaps had this cause."), Unit::Count,
                 [](const IdleRow& row) { return numberCell(row.total.gaps); }},
                {"duration_us", QT_TRANSLATE_NOOP("Reports", "Duration"),
                 QT_TRANSLATE_NOOP("Reports", "The sum of those gaps."), Unit::Microseconds,
                 [](const IdleRow& row) { return numberCell(row.total.duration); }},
                {"percent", QT_TRANSLATE_NOOP("Reports", "Share"),
                 QT_TRANSLATE_NOOP("Reports", "Of all the stream's gaps."), Unit::Percent,
                 [](const IdleRow& row) {
                     return Cell(100.0 * double(row.total.duration) / double(row.streamIdle));
                 }},
                {"longest_us", QT_TRANSLATE_NOOP("Reports", "Longest"),
                 QT_TRANSLATE_NOOP("Reports", "The longest of those gaps."), Unit::Microseconds,
                 [](const IdleRow& row) { return numberCell(row.total.longest); }},
            },
            idleRows),
        runReport<GapRow>(
            "gaps",
            QT_TRANSLATE_NOOP(
                "Reports",
                "The 200 longest times in which a device ran nothing, up to 20 for each rank and step."),
            {
                {"rank", QT_TRANSLATE_NOOP("Reports", "Rank"),
                 QT_TRANSLATE_NOOP("Reports", "The process of the job."), Unit::Id,
                 [](const GapRow& row) { return numberCell(row.entry->number); }},
                {"step", QT_TRANSLATE_NOOP("Reports", "Step"),
                 QT_TRANSLATE_NOOP("Reports", "The step of the kernel that ended the gap."), Unit::Id,
                 [](const GapRow& row) { return numberCell(row.gap.step); }},
                {"start_ms", QT_TRANSLATE_NOOP("Reports", "Start"),
                 QT_TRANSLATE_NOOP("Reports", "Counted from the rank's first event."), Unit::Milliseconds,
                 [](const GapRow& row) {
                     return numberCell(row.gap.start - row.entry->rank->summary().extent->begin);
                 }},
                {"duration_us", QT_TRANSLATE_NOOP("Reports", "Duration"),
                 QT_TRANSLATE_NOOP("Reports", "From its start to its end."), Unit::Microseconds,
                 [](const GapRow& row) { return numberCell(row.gap.duration); }},
                {"cause", QT_TRANSLATE_NOOP("Reports", "Waiting for"),
                 QT_TRANSLATE_NOOP("Reports", "The cause, as in the idle report."), Unit::Text,
                 [](const GapRow& row) { return causeCell(row.gap.cause); }},
                {"host", QT_TRANSLATE_NOOP("Reports", "Host was in"),
                 QT_TRANSLATE_NOOP("Reports", "What the launching thread spent most of the gap in."),
                 Unit::Text, [](const GapRow& row) { return row.host ? textCell(row.host->name) : Cell(); }},
                {"host_us", QT_TRANSLATE_NOOP("Reports", "For"),
                 QT_TRANSLATE_NOOP("Reports", "How much of the gap that took."), Unit::Microseconds,
                 [](const GapRow& row) {
                     return row.host && !row.host->name.empty() ? numberCell(row.host->duration) : Cell();
                 }},
                {"next", QT_TRANSLATE_NOOP("Reports", "Next kernel"),
                 QT_TRANSLATE_NOOP("Reports", "The kernel that ended the gap."), Unit::Text,
                 [](const GapRow& row) { return textCell(row.next); }},
                {"stream", QT_TRANSLATE_NOOP("Reports", "Stream"),
                 QT_TRANSLATE_NOOP("Reports", "Where that kernel ran."), Unit::Text,
                 [](const GapRow& row) { return textCell(row.stream); }},
            },
            gapRows),
        rankReport<StreamRow>(
            "streams",
            QT_TRANSLATE_NOOP("Reports", "Each stream's work and launch queue over the whole capture."),
            {
                {"stream", QT_TRANSLATE_NOOP("Reports", "Stream"),
                 QT_TRANSLATE_NOOP("Reports", "The device's stream."), Unit::Text,
                 [](const StreamRow& row) { return textCell(row.use->name); }},
                {"kernels", QT_TRANSLATE_NOOP("Reports", "Kernels"),
                 QT_TRANSLATE_NOOP("Reports", "How many kernels and copies it ran."), Unit::Count,
                 [](const StreamRow& row) { return numberCell(row.use->kernels); }},
                {"busy_us", QT_TRANSLATE_NOOP("Reports", "Busy"),
                 QT_TRANSLATE_NOOP("Reports", "The time in which it ran one."), Unit::Microseconds,
                 [](const StreamRow& row) { return numberCell(row.use->busy); }},
                {"max_queue", QT_TRANSLATE_NOOP("Reports", "Deepest queue"),
                 QT_TRANSLATE_NOOP(
                     "Reports",
                     "The most kernels that were launched and had not started; near 0, the host is the limit."),
                 Unit::Count,
                 [](const StreamRow& row) { return row.ofLaunches(Nanos(row.use->deepestQueue)); }},
                {"median_delay_us", QT_TRANSLATE_NOOP("Reports", "Median launch delay"),
                 QT_TRANSLATE_NOOP("Reports", "From the end of a launch call to the start of its kernel."),
                 Unit::Microseconds,
                 [](const StreamRow& row) { return row.ofLaunches(row.use->delays.median); }},
                {"max_delay_us", QT_TRANSLATE_NOOP("Reports", "Longest launch delay"),
                 QT_TRANSLATE_NOOP("Reports", "The longest of those delays."), Unit::Microseconds,
                 [](const StreamRow& row) { return row.ofLaunches(row.use->delays.longest); }},
                {"long_delays", QT_TRANSLATE_NOOP("Reports", "Delays over 100 µs"),
                 QT_TRANSLATE_NOOP("Reports",
                                   "How many kernels were queued that long, which shows a busy device."),
                 Unit::Count,
                 [](const StreamRow& row) { return row.ofLaunches(Nanos(row.use->delays.overLong)); }},
            },
            streamRows)};
}

} // namespace stepscope
