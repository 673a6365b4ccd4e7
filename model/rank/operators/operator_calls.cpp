#include "model/rank/operators/operator_calls.h"

#include "model/rank/operators/calls.h"
#include "model/rank/steps/kernel_steps.h"
#include "model/store/far_side.h"
#include "model/table/declare.h"
#include "model/table/packed_table.h"

#include <QCoreApplication>

#include <cmath>

namespace stepscope {
namespace {

struct CallRow {
    Nanos start;
    Nanos offset;
    Nanos duration;
    Nanos self;
    Nanos launched;
    StepNumber step;
    const Track* track;
    TrackId trackId;
    int rank;

    std::optional<Place> place() const
    {
        return track ? std::optional(Place{rank, {start, start + duration}, trackId}) : std::nullopt;
    }
};

std::vector<Field<CallRow>> callFields()
{
    return {
        {"step", QT_TRANSLATE_NOOP("Reports", "Step"),
         QT_TRANSLATE_NOOP("Reports", "The step in which it started or was launched."), Unit::Id,
         [](const CallRow& row) { return numberCell(row.step); }},
        {"thread", QT_TRANSLATE_NOOP("Reports", "Thread"),
         QT_TRANSLATE_NOOP("Reports", "The name of its thread or stream, or else the id."), Unit::Text,
         [](const CallRow& row) { return row.track ? textCell(row.track->title()) : Cell(); }},
        {"start_ms", QT_TRANSLATE_NOOP("Reports", "Start"),
         QT_TRANSLATE_NOOP("Reports", "From the rank's first event."), Unit::Milliseconds,
         [](const CallRow& row) { return numberCell(row.offset); }},
        {"duration_us", QT_TRANSLATE_NOOP("Reports", "Duration"),
         QT_TRANSLATE_NOOP("Reports", "From its start to its end."), Unit::Microseconds,
         [](const CallRow& row) { return numberCell(row.duration); }},
        {"self_us", QT_TRANSLATE_NOOP("Reports", "Self"),
         QT_TRANSLATE_NOOP("Reports", "Its duration less that of its direct callees."), Unit::Microseconds,
         [](const CallRow& row) { return numberCell(row.self); }},
        {"launched_us", QT_TRANSLATE_NOOP("Reports", "Device time"),
         QT_TRANSLATE_NOOP("Reports", "The duration of the device work that it and its callees launched."),
         Unit::Microseconds, [](const CallRow& row) { return numberCell(row.launched); }},
    };
}

/// `calls` are longest first.
DurationBins binsOf(const std::vector<CallRow>& calls)
{
    constexpr std::size_t kMostBins = 30;
    if (calls.empty())
        return {};
    const auto low = double(calls.back().duration);
    const auto high = double(calls.front().duration);
    const std::size_t count = low == high ? 1 : std::clamp<std::size_t>(calls.size(), 8, kMostBins);
    const bool isGeometric = high > 20 * (low + 1);
    DurationBins bins{{}, std::vector<double>(count)};
    for (std::size_t edge = 0; edge <= count; ++edge) {
        const double part = double(edge) / double(count);
        bins.edges.push_back(isGeometric ? (low + 1) * std::pow((high + 1) / (low + 1), part) - 1
                                         : std::lerp(low, high, part));
    }
    std::size_t bin = count - 1;
    for (const CallRow& call : calls) {
        while (bin > 0 && double(call.duration) < bins.edges[bin])
            --bin;
        ++bins.counts[bin];
    }
    return bins;
}

using CallsQuestion = std::pair<OperatorQuery, OperatorKey>;
const FarWork<CallsQuestion, std::pair<PackedTable, DurationBins>>
    kFarCalls("calls", [](const RunPtr& run, const CallsQuestion& asked, const std::stop_token& stop) {
        const OperatorCalls calls = callsOf(run->ranks.at(0), asked.first, asked.second, stop);
        return std::pair(packTable(*calls.table, stop), calls.bins);
    });

} // namespace

OperatorCalls callsOf(const RankEntry& entry, OperatorQuery query, OperatorKey key,
                      const std::stop_token& stop)
{
    if (const Far far{*entry.rank, entry.number}) {
        auto [table, bins] = kFarCalls.ask(far, {query, key}, stop);
        return {unpackTable(std::move(table)), std::move(bins)};
    }
    const Rank& rank = *entry.rank;
    query.kind = key.kind;
    query.detail = OperatorDetail::Calls;
    key.tree.reset(); // Slices are in no tree.
    const std::string wanted = key.identity();
    const auto tracks = rank.tracks();
    const Nanos origin = rank.summary().extent.value_or(TimeSpan()).begin;
    const StepFinder steps(rank.summary());

    RowSet<CallRow> set{.owner = tracks};
    RankCalls calls(rank, query);
    std::vector<bool> isWanted;
    calls.visit(stop, [&](const Call& call) {
        while (isWanted.size() <= call.row)
            isWanted.push_back(calls.keys()[isWanted.size()].identity() == wanted);
        if (!isWanted[call.row])
            return;
        const Slice& slice = call.slice;
        set.rows.push_back(
            {slice.start, slice.start - origin, slice.duration, call.kernel ? kNoTime : slice.self,
             call.launched.value_or(kNoTime), call.kernel ? call.kernel->step : steps.at(slice.start),
             call.track == kNoTrack ? nullptr : &tracks->all[call.track], call.track, entry.number});
    });
    std::ranges::sort(set.rows, {}, [](const CallRow& row) { return std::pair(-row.duration, row.start); });
    DurationBins bins = binsOf(set.rows);
    return {makeTable(callFields(), std::move(set)), std::move(bins)};
}

} // namespace stepscope
