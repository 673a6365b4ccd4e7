#include "model/timeline/alignment.h"

#include "model/core/parallel.h"
#include "model/run/collectives.h"
#include "model/timeline/search.h"

#include <map>

namespace stepscope {
namespace {

/// The rank's own time of what is aligned on.
std::optional<Nanos> anchorOf(const ShownRank& shown, const Alignment& alignment, const std::stop_token& stop)
{
    if (alignment.kind == Alignment::Kind::Slice) {
        const auto ref =
            Search({eventTracksOf(shown)}, sameAs(alignment.label), stop).nth(alignment.occurrence, stop);
        return ref ? std::optional(ref->slice.start) : std::nullopt;
    }
    for (const Step& step : shown.rank->summary().steps) {
        if (const auto span = spanOf(step); span && (!alignment.step || step.number == *alignment.step))
            return span->begin;
    }
    return std::nullopt;
}

} // namespace

std::optional<TimeSpan> spanOf(const Step& step)
{
    return step.stretch ? step.stretch : step.host ? step.host : step.window;
}

Alignment alignmentOn(const ShownRank& shown, const SliceRef& ref, const std::stop_token& stop)
{
    Alignment alignment{.kind = Alignment::Kind::Slice, .label = shown.rank->label(ref.slice.label)};
    alignment.occurrence = Search({eventTracksOf(shown)}, sameAs(alignment.label), stop)
                               .countBefore(Search::Position::of(shown, ref), stop);
    return alignment;
}

std::vector<ShownRank> ranksToShow(const Run& run, const std::vector<int>& numbers,
                                   const std::vector<ShownRank>& known, const std::stop_token& stop)
{
    std::vector<ShownRank> ranks(numbers.size());
    parallelFor(numbers.size(), coreCount(), [&](std::size_t index, int) {
        throwIfStopped(stop);
        const RankEntry* entry = run.find(numbers[index]);
        if (!entry || !entry->rank)
            return;
        const ShownRank* before = findRank(known, entry->number);
        ranks[index] =
            before && before->rank == entry->rank
                ? *before
                : ShownRank{.number = entry->number,
                            .rank = entry->rank,
                            .outline = std::make_shared<const Outline>(*entry->rank),
                            .companion = entry->number < 0
                                             ? toQString(printable(entry->location.filename().native()))
                                             : QString()};
    });
    std::erase_if(ranks, [](const ShownRank& shown) {
        return !shown.rank || (shown.outline->groups.empty() && shown.outline->summary == kNoTrack);
    });
    return ranks;
}

TimeAxis align(std::vector<ShownRank>& ranks, const RunPtr& run, const Alignment& alignment,
               const std::stop_token& stop)
{
    TimeAxis axis;
    std::map<int, Nanos> corrections;
    if (alignment.kind == Alignment::Kind::Collectives)
        corrections = clockOffsets(run, stop);
    std::optional<Nanos> meeting; // The wall-clock time of the first rank's anchor.
    std::optional<TimeSpan> extent;
    for (ShownRank& shown : ranks) {
        const RankSummary& summary = shown.rank->summary();
        shown.offset = summary.clockBase;
        if (alignment.kind == Alignment::Kind::Collectives) {

            shown.offset = clampedSum(shown.offset, corrections[shown.number]);
        } else if (alignment.kind != Alignment::Kind::WallClock) {
            if (const auto anchor = anchorOf(shown, alignment, stop)) {
                meeting = meeting.value_or(shown.toAxis(*anchor));
                shown.offset = clampedDifference(*meeting, *anchor);
            } else {
                ++axis.unaligned;
            }
        }
        if (const auto own = summary.extent ? summary.extent : shown.outline->reach)
            extent = shown.toAxis(*own).hull(extent.value_or(shown.toAxis(*own)));
    }
    const TimeSpan whole = extent.value_or(TimeSpan());
    axis.reach = axis.extent = {0, clampedDifference(whole.end, whole.begin)};
    for (ShownRank& shown : ranks) {
        shown.offset = clampedDifference(shown.offset, whole.begin);
        if (shown.outline->reach)
            axis.reach = axis.reach.hull(shown.toAxis(*shown.outline->reach));
    }
    return axis;
}

} // namespace stepscope
