#include "model/timeline/range_statistics.h"

#include "model/core/hash_map.h"
#include "model/store/pyramid.h"
#include "model/store/scan.h"
#include "model/table/declare.h"

#include <stepscope/recorder.h>

#include <QtGlobal>

#include <algorithm>
#include <mutex>
#include <set>
#include <tuple>

namespace stepscope {
namespace {

/// Whether one of the rising `times` lies in `span` and is neither of its ends.
bool straddlesAny(TimeSpan span, const std::vector<Nanos>& times)
{
    const auto time = std::ranges::upper_bound(times, span.begin);
    return time != times.end() && *time < span.end;
}

/// One track's totals. A slice within the range counts as stored, alone or in a summary's sums. One that
/// crosses an edge has its self time worked out anew, from the parts of its children that are in the range.
class TrackTotals {
public:
    TrackTotals(const Rank& rank, const Track& track, TimeSpan range, const std::stop_token& stop)
        : m_rank(rank), m_track(track), m_range(range), m_stop(stop)
    {
        findCrossing();
        const auto enters = [this](TimeSpan covered, std::span<const LabelSum> sums) {
            return !addSums(covered, sums);
        };
        const auto visit = [this](std::span<const Slice> slices) {
            for (const Slice& slice : slices)
                addSlice(slice);
            return true;
        };
        for (const Lane& lane : track.lanes)
            walkLane(rank, lane, {range, enters, visit}, stop);
        for (const Crossing& crossing : m_crossing) {
            Slice cut = crossing.slice;
            cut.duration = lengthInRange(cut);
            cut.self = std::max<Nanos>(0, cut.duration - crossing.children);
            byLabel[cut.label].add(cut);
        }
    }

    HashMap<LabelId, SliceTotal> byLabel;

private:
    struct Crossing {
        Slice slice;
        Nanos childrenUntil = 0; ///< Its end, or the start of the first later slice that outlasts it.
        Nanos children = 0;
    };

    Nanos lengthInRange(const Slice& slice) const
    {
        return std::min(slice.end(), m_range.end) - std::max(slice.start, m_range.begin);
    }

    /// Parents first.
    std::vector<Slice> slicesStraddling(const std::vector<Nanos>& times) const
    {
        std::vector<Slice> found;
        std::vector<Slice> slices;
        for (const Lane& lane : m_track.lanes) {
            for (const LaneNode& block : blocksIn(lane, m_range)) {
                if (!straddlesAny(block.span, times))
                    continue;
                throwIfStopped(m_stop);
                m_rank.readBlob(block.blob, slices);
                std::ranges::copy_if(slices, std::back_inserter(found), [&](const Slice& slice) {
                    return straddlesAny({slice.start, slice.end()}, times);
                });
            }
        }
        std::ranges::sort(found, {}, [](const Slice& slice) {
            return std::tuple(slice.start, -slice.duration, slice.depth);
        });
        return found;
    }

    void findCrossing()
    {
        const std::vector<Nanos> edges{m_range.begin, m_range.end};
        std::vector<Nanos> times = edges;
        for (const Slice& slice : slicesStraddling(edges))
            times.push_back(std::min(slice.end(), m_range.end));
        if (times.size() == edges.size())
            return;
        std::ranges::sort(times);

        std::vector<Crossing> around;
        std::vector<std::size_t> open;
        for (const Slice& slice : slicesStraddling(times)) {
            for (; !open.empty() && around[open.back()].slice.end() < slice.end(); open.pop_back())
                around[open.back()].childrenUntil = std::min(around[open.back()].childrenUntil, slice.start);
            open.push_back(around.size());
            around.push_back({slice, slice.end()});
        }
        std::ranges::copy_if(around, std::back_inserter(m_crossing), [&](const Crossing& each) {
            return straddlesAny({each.slice.start, each.slice.end()}, edges);
        });
        std::ranges::stable_sort(m_crossing, {}, [](const Crossing& each) { return each.slice.depth; });
    }

    /// The last crossing slice one level above `depth` that starts by `time`. Those of one depth take
    /// children one after the other.
    Crossing* lastAbove(std::uint32_t depth, Nanos time)
    {
        const auto after =
            std::ranges::upper_bound(m_crossing, std::pair(depth, time), {}, [](const Crossing& each) {
                return std::pair(each.slice.depth + 1, each.slice.start);
            });
        return after != m_crossing.begin() && std::prev(after)->slice.depth + 1 == depth ? &*std::prev(after)
                                                                                         : nullptr;
    }

    void addChild(std::uint32_t depth, Nanos start, Nanos length)
    {
        if (Crossing* parent = lastAbove(depth, start); parent && start < parent->childrenUntil)
            parent->children = saturatingSum(parent->children, length);
    }

    /// False if the slices must be looked at one by one.
    bool addSums(TimeSpan covered, std::span<const LabelSum> sums)
    {
        const auto hasSeveralParents = [&](const LabelSum& sum) {
            const Crossing* parent = lastAbove(sum.depth, covered.end);
            return parent && parent->childrenUntil > covered.begin &&
                   (parent->slice.start > covered.begin || covered.end >= parent->childrenUntil);
        };
        if (covered.begin <= m_range.begin || covered.end >= m_range.end ||
            std::ranges::any_of(sums, hasSeveralParents))
            return false;
        for (const LabelSum& sum : sums) {
            byLabel[sum.label].add(sum.total);
            addChild(sum.depth, covered.begin, sum.total.sum);
        }
        return true;
    }

    void addSlice(const Slice& slice)
    {
        if (!reachesInto({slice.start, slice.end()}, m_range))
            return;
        const Nanos length = lengthInRange(slice);
        if (length == slice.duration)
            byLabel[slice.label].add(slice);
        addChild(slice.depth, slice.start, length);
    }

    const Rank& m_rank;
    const Track& m_track;
    TimeSpan m_range;
    const std::stop_token& m_stop;
    std::vector<Crossing> m_crossing; ///< By depth, then start.
};

struct NameRow {
    std::string_view name;
    std::string_view category;
    SliceTotal total;
};

std::vector<Field<NameRow>> nameFields()
{
    return {
        {"name", QT_TRANSLATE_NOOP("Reports", "Name"),
         QT_TRANSLATE_NOOP("Reports", "The name that the slices share."), Unit::Text,
         [](const NameRow& row) { return textCell(row.name); }},
        {"category", QT_TRANSLATE_NOOP("Reports", "Category"),
         QT_TRANSLATE_NOOP("Reports", "The category that the trace gives them."), Unit::Text,
         [](const NameRow& row) { return textCell(row.category); }},
        {"count", QT_TRANSLATE_NOOP("Reports", "Count"),
         QT_TRANSLATE_NOOP("Reports", "How many of them reach into the range."), Unit::Count,
         [](const NameRow& row) { return numberCell(row.total.count); }},
        {"total_us", QT_TRANSLATE_NOOP("Reports", "Total"),
         QT_TRANSLATE_NOOP("Reports", "Their time within the range, with recursion counted once."),
         Unit::Microseconds, [](const NameRow& row) { return numberCell(row.total.total); }},
        {"self_us", QT_TRANSLATE_NOOP("Reports", "Self"),
         QT_TRANSLATE_NOOP("Reports", "Their time within the range, less that of the slices inside them."),
         Unit::Microseconds, [](const NameRow& row) { return numberCell(row.total.self); }},
        {"min_us", QT_TRANSLATE_NOOP("Reports", "Min"),
         QT_TRANSLATE_NOOP("Reports", "The least time that one has within the range."), Unit::Microseconds,
         [](const NameRow& row) { return numberCell(row.total.min); }},
        {"mean_us", QT_TRANSLATE_NOOP("Reports", "Mean"),
         QT_TRANSLATE_NOOP("Reports", "The mean time that one has within the range."), Unit::Microseconds,
         [](const NameRow& row) {
             return numberCell(saturatingSum(row.total.sum, Nanos(row.total.count / 2)) /
                               Nanos(row.total.count));
         }},
        {"max_us", QT_TRANSLATE_NOOP("Reports", "Max"),
         QT_TRANSLATE_NOOP("Reports", "The most time that one has within the range."), Unit::Microseconds,
         [](const NameRow& row) { return numberCell(row.total.max); }},
    };
}

} // namespace

TablePtr rangeStatistics(const std::vector<TrackChoice>& choices, TimeSpan range, const std::stop_token& stop)
{
    STEPSCOPE_TASK("total a range");
    using Chosen = std::pair<const ShownRank*, const Track*>;
    std::vector<Chosen> tracks;
    for (const TrackChoice& choice : choices) {
        for (const TrackId id : choice.tracks) {
            const Track& track = choice.shown.track(id);
            if (track.hasSlices() || track.kind == TrackKind::Summary)
                tracks.emplace_back(&choice.shown, &track);
        }
    }
    const auto isDerived = [](const Chosen& chosen) { return chosen.second->derived; };
    if (!std::ranges::all_of(tracks, isDerived))
        std::erase_if(tracks, isDerived);

    RowSet<NameRow> set;
    IdTable rowIds;
    const auto owners = std::make_shared<std::set<std::shared_ptr<const Labels>>>();
    std::mutex mutex;
    parallelFor(tracks.size(), coreCount(), [&](std::size_t index, int) {
        const auto [shown, track] = tracks[index];
        const TrackTotals totals(*shown->rank, *track, shown->toOwn(range), stop);
        const auto labels = shown->rank->labels();
        const std::scoped_lock lock(mutex);
        owners->insert(labels);
        for (const auto& [id, total] : totals.byLabel) {
            const Label label = labels->at(id);
            if (roleOf(*track, label) == Role::Bookkeeping)
                continue;
            const std::uint32_t row =
                rowIds.idOf(hashOf(label.name, label.category), [&](std::uint32_t known) {
                    return set.rows[known].name == label.name && set.rows[known].category == label.category;
                });
            if (row == set.rows.size())
                appendLarge(set.rows, {label.name, label.category});
            set.rows[row].total.add(total);
        }
    });
    set.owner = owners;
    std::ranges::sort(set.rows, {}, [](const NameRow& row) {
        return std::tuple(-row.total.total, row.name, row.category);
    });
    return makeTable(nameFields(), std::move(set));
}

} // namespace stepscope
