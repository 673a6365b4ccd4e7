#include "model/timeline/search.h"

#include "model/core/error.h"
#include "model/table/declare.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <map>

namespace stepscope {
namespace {

constexpr Nanos kLogarithmicRatio = 20;

struct MatchRow {
    int rank;
    std::string name;
    std::string track;
    Nanos start;
    Nanos duration;
};

std::vector<Field<MatchRow>> matchFields()
{
    return {
        {"name", QT_TRANSLATE_NOOP("Reports", "Name"), QT_TRANSLATE_NOOP("Reports", "The name of the event."),
         Unit::Text, [](const MatchRow& row) { return textCell(row.name); }},
        {"rank", QT_TRANSLATE_NOOP("Reports", "Rank"),
         QT_TRANSLATE_NOOP("Reports", "The rank that recorded it."), Unit::Id,
         [](const MatchRow& row) { return numberCell(row.rank); }},
        {"track", QT_TRANSLATE_NOOP("Reports", "Track"),
         QT_TRANSLATE_NOOP("Reports", "Its thread or stream."), Unit::Text,
         [](const MatchRow& row) { return textCell(row.track); }},
        {"start_ms", QT_TRANSLATE_NOOP("Reports", "Start"),
         QT_TRANSLATE_NOOP("Reports", "When it starts on the timeline's axis."), Unit::Milliseconds,
         [](const MatchRow& row) { return numberCell(row.start); }},
        {"duration_us", QT_TRANSLATE_NOOP("Reports", "Duration"),
         QT_TRANSLATE_NOOP("Reports", "How long it lasts."), Unit::Microseconds,
         [](const MatchRow& row) { return numberCell(row.duration); }},
    };
}

struct SearchQuestion {
    std::vector<Search::FarPart> parts;
    Search::Position position;
    bool backwards = false;
    std::size_t most = 0;
};

const FarWork<SearchQuestion, std::uint64_t>
    kFarCount("count", [](const RunPtr& run, const SearchQuestion& asked, const std::stop_token& stop) {
        return Search(run, asked.parts).countBefore(asked.position, stop);
    });
const FarWork<SearchQuestion, std::vector<SliceRef>>
    kFarMatches("matches", [](const RunPtr& run, const SearchQuestion& asked, const std::stop_token& stop) {
        return Search(run, asked.parts).matchesFrom(asked.position, asked.backwards, asked.most, stop);
    });
const FarWork<SearchQuestion, DurationHistogram> kFarHistogram("histogram", [](const RunPtr& run,
                                                                               const SearchQuestion& asked,
                                                                               const std::stop_token& stop) {
    return Search(run, asked.parts).histogram(asked.most, stop);
});

} // namespace

LabelTest namesContaining(const QString& text, bool isExpression)
{
    if (!isExpression)
        return
            [text](const Label& label) { return toQString(label.name).contains(text, Qt::CaseInsensitive); };
    const QRegularExpression expression(text, QRegularExpression::CaseInsensitiveOption);
    if (!expression.isValid())
        throw UsageError(QCoreApplication::translate("Search", "This is not a regular expression: %1.")
                             .arg(expression.errorString()));
    return [expression](const Label& label) { return expression.match(toQString(label.name)).hasMatch(); };
}

LabelTest sameAs(const Label& label)
{
    return [name = std::string(label.name), category = std::string(label.category)](const Label& other) {
        return other.name == name && other.category == category;
    };
}

bool DurationHistogram::isLogarithmic() const
{
    return max / kLogarithmicRatio > std::max<Nanos>(min, 1);
}

std::size_t DurationHistogram::binOf(Nanos duration) const
{
    if (max == min)
        return 0;
    const double share = isLogarithmic() ? std::log((double(duration) + 1) / (double(min) + 1)) /
                                               std::log((double(max) + 1) / (double(min) + 1))
                                         : double(duration - min) / double(max - min);
    return std::min(bins.size() - 1, std::size_t(std::max(0.0, share) * double(bins.size())));
}

Nanos DurationHistogram::binStart(std::size_t bin) const
{
    if (bin >= bins.size())
        return max;
    const double share = double(bin) / double(bins.size());
    if (isLogarithmic())
        return std::llround((double(min) + 1) * std::pow((double(max) + 1) / (double(min) + 1), share)) - 1;
    return min + std::llround(double(max - min) * share);
}

Search::Position Search::Position::of(const ShownRank& shown, const SliceRef& ref)
{
    return {shown.toAxis(ref.slice.start), ref.rank, ref.track, ref.lane, ref.slice.id};
}

bool Search::Part::anyPasses(std::span<const LabelSum> sums) const
{
    return std::ranges::any_of(sums, [this](const LabelSum& sum) { return passes[sum.label] != 0; });
}

Search::Search(std::vector<TrackChoice> choices, const LabelTest& test, const std::stop_token& stop)
{
    for (TrackChoice& choice : choices) {
        const auto labels = choice.shown.rank->labels();
        Part part{std::move(choice)};
        part.passes.reserve(labels->size());
        for (LabelId id = 0; id < labels->size(); ++id) {
            throwIfStopped(stop);
            part.passes.push_back(char(test(labels->at(id))));
        }
        addPart(std::move(part));
    }
}

Search::Search(const RunPtr& run, const std::vector<FarPart>& parts)
{
    for (const FarPart& part : parts) {
        ShownRank shown = shownRankOf(run, m_parts.size());
        shown.offset = part.offset;
        addPart({{std::move(shown), part.tracks}, part.passes});
    }
}

void Search::addPart(Part part)
{
    for (const TrackId id :
         std::ranges::contains(part.passes, 1) ? part.choice.tracks : std::vector<TrackId>()) {
        for (std::uint32_t lane = 0; lane < part.choice.shown.track(id).lanes.size(); ++lane)
            m_lanes.push_back({std::uint32_t(m_parts.size()), id, lane});
    }
    m_parts.push_back(std::move(part));
}

Far Search::far() const
{
    std::vector<const Rank*> ranks;
    std::vector<int> numbers;
    for (const Part& part : m_parts) {
        ranks.push_back(part.choice.shown.rank.get());
        numbers.push_back(part.choice.shown.number);
    }
    return Far(ranks, numbers);
}

std::vector<Search::FarPart> Search::farParts() const
{
    std::vector<FarPart> parts;
    parts.reserve(m_parts.size());
    for (const Part& part : m_parts)
        parts.push_back({part.choice.tracks, part.passes, part.choice.shown.offset});
    return parts;
}

const Search::Part* Search::partOf(int rank) const
{
    const auto part = std::ranges::lower_bound(m_parts, rank, {},
                                               [](const Part& each) { return each.choice.shown.number; });
    return part != m_parts.end() && part->choice.shown.number == rank ? &*part : nullptr;
}

bool Search::passes(int rank, LabelId label) const
{
    const Part* part = partOf(rank);
    return part && label < part->passes.size() && part->passes[label] != 0;
}

void Search::visitLane(int rank, const Lane& lane, TimeSpan span, const std::stop_token& stop,
                       const std::function<void(const Slice&)>& visit) const
{
    const Part* part = partOf(rank);
    if (!part)
        return;
    const auto enters = [&](TimeSpan, std::span<const LabelSum> sums) { return part->anyPasses(sums); };
    const auto visitBlock = [&](std::span<const Slice> slices) {
        for (const Slice& slice : slices) {
            if (part->passes[slice.label] != 0)
                visit(slice);
        }
        return true;
    };
    walkLane(*part->choice.shown.rank, lane, {span, enters, visitBlock}, stop);
}

SliceTotal Search::totalBefore(Position position, const std::stop_token& stop) const
{
    std::vector<SliceTotal> totals(m_lanes.size());
    parallelFor(m_lanes.size(), coreCount(), [&](std::size_t index, int) {
        const LaneRef lane = m_lanes[index];
        const Part& part = m_parts[lane.part];
        const ShownRank& shown = part.choice.shown;
        const Nanos time = position.time == kLatestTime ? kLatestTime : shown.toOwn(position.time);
        SliceTotal& total = totals[index];
        const auto enters = [&](TimeSpan covered, std::span<const LabelSum> sums) {
            if (covered.end >= time)
                return part.anyPasses(sums);
            for (const LabelSum& sum : sums) {
                if (part.passes[sum.label] != 0)
                    total.add(sum.total);
            }
            return false;
        };
        const auto visit = [&](std::span<const Slice> slices) {
            for (const Slice& slice : slices) {
                if (part.passes[slice.label] != 0 &&
                    Position::of(shown, {shown.number, lane.track, lane.lane, slice}) < position)
                    total.add(slice);
            }
            return true;
        };
        walkLane(*shown.rank, shown.track(lane.track).lanes[lane.lane], {{kNoTime, time}, enters, visit},
                 stop);
    });
    SliceTotal all;
    for (const SliceTotal& total : totals)
        all.add(total);
    return all;
}

std::uint64_t Search::countBefore(Position position, const std::stop_token& stop) const
{
    if (const Far there = far())
        return kFarCount.ask(there, {farParts(), position}, stop);
    return totalBefore(position, stop).count;
}

std::vector<SliceRef> Search::matchesFrom(Position position, bool backwards, std::size_t limit,
                                          const std::stop_token& stop) const
{
    if (const Far there = far())
        return kFarMatches.ask(there, {farParts(), position, backwards, limit}, stop);
    const auto isNearer = [backwards](const Position& left, const Position& right) {
        return backwards ? right < left : left < right;
    };
    std::multimap<Position, SliceRef, decltype(isNearer)> nearest(isNearer);
    for (const LaneRef& lane : m_lanes) {
        const Part& part = m_parts[lane.part];
        const ShownRank& shown = part.choice.shown;
        // Once there are enough, later lanes are read only up to the farthest of them.
        const Nanos farthest = nearest.size() == limit ? shown.toOwn(nearest.rbegin()->first.time)
                               : backwards             ? kNoTime
                                                       : kLatestTime;
        const bool isFromEdge = position.time == kNoTime || position.time == kLatestTime;
        const Nanos from = isFromEdge ? position.time : shown.toOwn(position.time);
        const auto enters = [&](TimeSpan, std::span<const LabelSum> sums) { return part.anyPasses(sums); };
        const auto visit = [&](std::span<const Slice> slices) {
            for (std::size_t turn = 0; turn < slices.size(); ++turn) {
                const Slice& slice = slices[backwards ? slices.size() - 1 - turn : turn];
                if (part.passes[slice.label] == 0)
                    continue;
                const SliceRef ref{shown.number, lane.track, lane.lane, slice};
                const Position own = Position::of(shown, ref);
                if (!isNearer(position, own))
                    continue;
                if (nearest.size() == limit) {
                    if (!isNearer(own, nearest.rbegin()->first))
                        return false;
                    nearest.erase(std::prev(nearest.end()));
                }
                nearest.emplace(own, ref);
            }
            return true;
        };
        const TimeSpan span = backwards ? TimeSpan{farthest, from} : TimeSpan{from, farthest};
        walkLane(*shown.rank, shown.track(lane.track).lanes[lane.lane], {span, enters, visit, backwards},
                 stop);
    }
    std::vector<SliceRef> matches;
    matches.reserve(nearest.size());
    for (const auto& [place, ref] : nearest)
        matches.push_back(ref);
    return matches;
}

std::optional<SliceRef> Search::next(Position position, bool backwards, const std::stop_token& stop) const
{
    for (const Position from :
         {position, backwards ? Position{kLatestTime, std::numeric_limits<int>::max()} : Position()}) {
        if (const std::vector<SliceRef> matches = matchesFrom(from, backwards, 1, stop); !matches.empty())
            return matches.front();
    }
    return std::nullopt;
}

std::optional<SliceRef> Search::nth(std::uint64_t index, const std::stop_token& stop) const
{
    constexpr std::uint64_t kFewEnoughToList = 4096;
    if (index >= count(stop))
        return std::nullopt;
    // Halves the time until few matches lie between its begin and the one wanted.
    const auto timeOf = [&](bool last) {
        const SliceRef ref = *next({last ? kLatestTime : kNoTime}, last, stop);
        return partOf(ref.rank)->choice.shown.toAxis(ref.slice.start);
    };
    TimeSpan span{timeOf(false), clampedSum(timeOf(true), 1)};
    std::uint64_t before = 0;
    while (index - before > kFewEnoughToList && clampedDifference(span.end, span.begin) > 1) {
        const Nanos middle = span.begin + clampedDifference(span.end, span.begin) / 2;
        if (const std::uint64_t earlier = countBefore({middle}, stop); earlier <= index) {
            span.begin = middle;
            before = earlier;
        } else {
            span.end = middle;
        }
    }
    return matchesFrom({span.begin}, false, index - before + 1, stop).back();
}

DurationHistogram Search::histogram(std::size_t bins, const std::stop_token& stop) const
{
    if (const Far there = far())
        return kFarHistogram.ask(there, {.parts = farParts(), .most = bins}, stop);
    const SliceTotal total = totalBefore({kLatestTime, std::numeric_limits<int>::max()}, stop);
    if (total.count == 0)
        return {};
    DurationHistogram histogram{total.min, total.max, total.count,
                                std::vector<std::uint64_t>(total.min == total.max ? 1 : bins)};
    for (const LaneRef& lane : m_lanes) {
        const ShownRank& shown = m_parts[lane.part].choice.shown;
        visitLane(shown.number, shown.track(lane.track).lanes[lane.lane], kAllTime, stop,
                  [&](const Slice& slice) { ++histogram.bins[histogram.binOf(slice.duration)]; });
    }
    return histogram;
}

TablePtr Search::table(const std::vector<SliceRef>& matches) const
{
    RowSet<MatchRow> set;
    for (const SliceRef& ref : matches) {
        const ShownRank& shown = partOf(ref.rank)->choice.shown;
        set.rows.push_back({ref.rank, std::string(shown.rank->label(ref.slice.label).name),
                            shown.outline->entries[ref.track].title.toStdString(),
                            shown.toAxis(ref.slice.start), ref.slice.duration});
    }
    return makeTable(matchFields(), std::move(set));
}

} // namespace stepscope
