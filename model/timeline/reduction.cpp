#include "model/timeline/reduction.h"

#include "model/core/error.h"
#include "model/timeline/search.h"

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

constexpr int kWidestShift = 56;
constexpr std::size_t kActivityLanes = 48; // Shared among a group's tracks. Deeper lanes add little.

void addSlices(std::vector<SliceGroup>& groups, const SliceGroup& group, int shift)
{
    const bool isShort = group.longest >> shift == 0;
    if (isShort && !groups.empty() && groups.back().start >> shift == group.start >> shift)
        groups.back().absorb(group);
    else
        groups.push_back(group);
}

void visitCounter(const ShownRank& shown, TrackId track, TimeSpan span, Nanos resolution,
                  const std::function<void(const SampleGroup&)>& visit)
{
    if (shown.outline->counters.has(track))
        shown.outline->counters.visit(*shown.rank, track, span, resolution, visit);
    else
        visitSamples(*shown.rank, shown.track(track).lanes.front(), span, resolution, visit);
}

/// Adds up busy time in buckets. A long slice costs no more than a short one.
class BusyBuckets {
public:
    explicit BusyBuckets(Buckets buckets)
        : m_buckets(buckets), m_parts(indexOf(buckets.span.end) + 2), m_steps(m_parts.size()),
          m_events(m_parts.size())
    {
    }

    void add(TimeSpan span, double density)
    {
        span = {std::max(span.begin, m_buckets.span.begin), std::min(span.end, m_buckets.span.end)};
        if (span.end < span.begin)
            return;
        const std::size_t first = indexOf(span.begin);
        const std::size_t last = indexOf(span.end);
        m_steps[first] += density;
        m_steps[last] -= density;
        m_parts[first] -= density * shareOf(span.begin);
        m_parts[last] += density * shareOf(span.end);
        ++m_events[first];
        --m_events[indexOf(std::max(span.begin, span.end - (span.end > span.begin ? 1 : 0))) + 1];
    }

    std::vector<float> levels(std::size_t lanes) const
    {
        constexpr double kFaintest = 1e-6;
        std::vector<float> all(m_parts.size() - 1);
        double whole = 0;
        std::int64_t events = 0;
        for (std::size_t index = 0; index < all.size(); ++index) {
            whole += m_steps[index];
            events += m_events[index];
            if (events > 0)
                all[index] = float(std::clamp((whole + m_parts[index]) / double(lanes), kFaintest, 1.0));
        }
        return all;
    }

private:
    std::size_t indexOf(Nanos time) const
    {
        return std::size_t((time >> m_buckets.shift) - (m_buckets.span.begin >> m_buckets.shift));
    }
    double shareOf(Nanos time) const
    {
        return double(time & (m_buckets.width() - 1)) / double(m_buckets.width());
    }

    Buckets m_buckets;
    std::vector<double> m_parts;        ///< Corrections for buckets that are covered in part.
    std::vector<double> m_steps;        ///< Differences from the bucket before.
    std::vector<std::int64_t> m_events; ///< Likewise.
};

struct LaneQuestion {
    std::vector<Search::FarPart> parts;
    int rank = 0;
    TrackId track = kNoTrack;
    std::uint32_t lane = 0;
    Buckets buckets;
};

const FarWork<LaneQuestion, std::vector<SliceGroup>> kFarMatchGroups(
    "match-groups", [](const RunPtr& run, const LaneQuestion& asked, const std::stop_token& stop) {
        const auto place = std::ranges::find(run->ranks, asked.rank, &RankEntry::number) - run->ranks.begin();
        return reduceMatches(Search(run, asked.parts), shownRankOf(run, place), asked.track, asked.lane,
                             asked.buckets, stop);
    });

} // namespace

Buckets Buckets::covering(TimeSpan span, double nanosPerPixel)
{
    const int shift = nanosPerPixel < 1 ? 0 : std::min(std::ilogb(nanosPerPixel), kWidestShift);
    const Nanos mask = (Nanos(1) << shift) - 1;
    return {{span.begin & ~mask, span.end | mask}, shift};
}

std::vector<SliceGroup> reduceSlices(const Rank& rank, const Lane& lane, Buckets buckets)
{
    std::vector<SliceGroup> groups;
    visitSlices(rank, lane, buckets.span, buckets.width(),
                [&](const SliceGroup& group) { addSlices(groups, group, buckets.shift); });
    return groups;
}

std::vector<SliceGroup> reduceMatches(const Search& search, const ShownRank& shown, TrackId track,
                                      std::uint32_t lane, Buckets buckets, const std::stop_token& stop)
{
    if (const Far far = search.far())
        return kFarMatchGroups.ask(far, {search.farParts(), shown.number, track, lane, buckets}, stop);
    std::vector<SliceGroup> groups;
    search.visitLane(shown.number, shown.track(track).lanes[lane], buckets.span, stop,
                     [&](const Slice& slice) { addSlices(groups, SliceGroup::of(slice), buckets.shift); });
    return groups;
}

std::vector<SampleGroup> reduceSamples(const ShownRank& shown, TrackId track, Buckets buckets)
{
    std::vector<SampleGroup> groups;
    visitCounter(shown, track, buckets.span, buckets.width(), [&](const SampleGroup& group) {
        if (!groups.empty() && groups.back().start >> buckets.shift == group.start >> buckets.shift)
            groups.back().absorb(group);
        else
            groups.push_back(group);
    });
    return groups;
}

SampleGroup wholeCounter(const ShownRank& shown, TrackId track)
{
    std::optional<SampleGroup> whole;
    visitCounter(shown, track, kAllTime, kLatestTime, [&](const SampleGroup& group) {
        if (whole)
            whole->absorb(group);
        else
            whole = group;
    });
    return whole.value_or(SampleGroup());
}

std::vector<float> activityOf(const ShownRank& shown, std::span<const TrackId> tracks, Buckets buckets,
                              const std::stop_token& stop)
{
    BusyBuckets busy(buckets);
    std::size_t lanes = 0;
    const std::size_t lanesEach =
        std::max<std::size_t>(2, kActivityLanes / std::max<std::size_t>(1, tracks.size()));
    for (TrackId id : tracks) {
        throwIfStopped(stop);
        // A folded group must not cost working its counters out.
        if (shown.outline->counters.streamOf(id) != kNoTrack)
            id = shown.outline->counters.streamOf(id);
        const Track& track = shown.track(id);
        if (track.kind == TrackKind::Counter) {
            visitCounter(shown, id, buckets.span, buckets.width(),
                         [&](const SampleGroup& group) { busy.add({group.start, group.finish}, 0); });
            continue;
        }
        for (const Lane& lane : std::span(track.lanes).first(std::min(track.lanes.size(), lanesEach))) {
            lanes += track.hasSlices() ? 1 : 0;
            visitSlices(*shown.rank, lane, buckets.span, buckets.width(), [&](const SliceGroup& group) {
                busy.add({group.start, group.finish},
                         group.busy == 0 ? 0 : double(group.busy) / double(group.finish - group.start));
            });
        }
    }
    return busy.levels(std::max<std::size_t>(lanes, 1));
}

} // namespace stepscope
