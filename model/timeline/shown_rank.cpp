#include "model/timeline/shown_rank.h"

#include "model/core/decimal.h"
#include "model/rank/device/idle_time.h"

#include <QCoreApplication>

#include <algorithm>
#include <map>

#include <set>
#include <tuple>

namespace stepscope {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Outline)
};

QString shownText(std::string_view text)
{
    return toQString(printable(trimmed(text)));
}

/// A bare number needs a noun, while an id that is a word is a name already.
QString titleOfId(const std::string& id, const QString& numbered)
{
    return parseReal(id) || trimmed(id).empty() ? numbered.arg(shownText(id)).trimmed() : shownText(id);
}

QString titleOf(const Process& process)
{
    QString title = shownText(process.name);
    if (title.isEmpty())
        title = titleOfId(process.id, Text::tr("Process %1"));
    return process.labels.empty() ? title : QStringLiteral("%1 · %2").arg(title, shownText(process.labels));
}

/// `thread` is the track that carries the name of the thread which `track` belongs to.
QString titleOf(const Track& track, const Track& thread)
{
    if (track.kind == TrackKind::Summary)
        return Text::tr("Summary");
    if (track.kind == TrackKind::Counter)
        return shownText(track.title());
    QString name = shownText(thread.name);
    if (name.isEmpty())
        name = titleOfId(thread.thread, Text::tr("Thread %1"));
    if (track.kind == TrackKind::Instants)
        return Text::tr("Instants · %1").arg(name);
    if (track.kind == TrackKind::Async)
        return Text::tr("Async · %1")
            .arg(track.category.empty() ? name : shownText(track.category) + QStringLiteral(" · ") + name);
    return name;
}

std::string keyOf(const Process& process, const Track& track)
{
    return process.id + '/' + track.thread + '/' + std::to_string(int(track.kind)) + '/' +
           (track.kind == TrackKind::Counter && !track.derived ? track.name : track.category);
}

/// What has no sort index follows what has one.
std::int64_t orderOf(const std::optional<std::int64_t>& sortIndex)
{
    return sortIndex.value_or(std::numeric_limits<std::int64_t>::max());
}

} // namespace

Outline::Outline(const Rank& rank)
    : tracks(counters.addTo(rank)), entries(tracks->all.size()), groupOf(tracks->all.size()),
      reach(rank.summary().extent)
{
    const std::vector<Track>& all = tracks->all;
    std::map<std::pair<std::uint32_t, std::string_view>, TrackId> threads;
    for (TrackId id = 0; id < all.size(); ++id) {
        if (all[id].kind == TrackKind::Thread)
            threads[{all[id].process, all[id].thread}] = id;
    }

    std::vector<TrackId> threadOf(all.size());
    std::vector<TrackId> shown;
    for (TrackId id = 0; id < all.size(); ++id) {
        const Track& track = all[id];
        if (track.lanes.empty())
            continue;
        if (!counters.has(id)) {
            // Time 0 outside the extent is a lost time, which would shrink the run to a dot.
            const TimeSpan own = track.lanes.front().levels.back().front().span;
            if (own.begin != 0 || !reach)
                reach = own.hull(reach.value_or(own));
        }
        const auto thread = threads.find({track.process, track.thread});
        threadOf[id] = thread == threads.end() || track.kind == TrackKind::Counter ? id : thread->second;
        entries[id] = {keyOf(tracks->processes[track.process], track), titleOf(track, all[threadOf[id]])};
        if (track.kind == TrackKind::Summary)
            summary = id;
        else
            shown.push_back(id);
    }
    std::ranges::stable_sort(shown, {}, [&](TrackId id) {
        const Track& track = all[id];
        return std::tuple(orderOf(tracks->processes[track.process].sortIndex), track.process,
                          track.kind == TrackKind::Counter, orderOf(all[threadOf[id]].sortIndex),
                          threadOf[id], track.kind);
    });

    for (const TrackId id : shown) {
        if (groups.empty() || all[groups.back().tracks.front()].process != all[id].process) {
            const Process& process = tracks->processes[all[id].process];
            groups.push_back({{"process " + process.id, titleOf(process)}});
        }
        groups.back().tracks.push_back(id);
        groups.back().lanes += all[id].lanes.size();
        groupOf[id] = std::uint32_t(groups.size() - 1);
    }
    if (const auto idle = rank.result<IdleTime>()) {
        std::set<std::uint32_t> devices;
        for (const StreamUse& stream : idle->streams) {
            if (stream.track != kNoTrack)
                devices.insert(all[stream.track].process);
        }
        for (Group& group : groups)
            group.isBesideDevice = !devices.empty() && !devices.contains(all[group.tracks.front()].process);
    }
}

QString ShownRank::title() const
{
    return companion.isEmpty() ? QCoreApplication::translate("Outline", "Rank %1").arg(number) : companion;
}

ShownRank shownRankOf(const RunPtr& run, std::size_t place)
{
    using Outlines = std::vector<std::shared_ptr<const Outline>>;
    const auto& outlines = run->memo.get<Outlines>({}, [&] {
        auto all = std::make_shared<Outlines>();
        for (const RankEntry& entry : run->ranks)
            all->push_back(std::make_shared<const Outline>(*entry.rank));
        return all;
    });
    return {run->ranks.at(place).number, run->ranks[place].rank, outlines[place]};
}

const ShownRank* findRank(const std::vector<ShownRank>& ranks, int number)
{
    const auto found = std::ranges::lower_bound(ranks, number, {}, &ShownRank::number);
    return found != ranks.end() && found->number == number ? &*found : nullptr;
}

TrackChoice eventTracksOf(const ShownRank& shown)
{
    TrackChoice choice{shown};
    for (const Outline::Group& group : shown.outline->groups) {
        std::ranges::copy_if(group.tracks, std::back_inserter(choice.tracks),
                             [&](TrackId id) { return shown.track(id).kind != TrackKind::Counter; });
    }
    return choice;
}

} // namespace stepscope
