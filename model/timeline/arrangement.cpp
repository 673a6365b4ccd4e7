#include "model/timeline/arrangement.h"

#include <QCoreApplication>

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace stepscope {
namespace {

// Past these, a row starts out folded, so that the first view shows the shape of the whole run.
constexpr std::size_t kMostOpenRanks = 8;
constexpr std::size_t kMostOpenTracks = 48;
constexpr std::size_t kMostOpenLanes = 40;
constexpr std::size_t kMostHostLanesOfSeveralRanks = 8;

/// Orders `items` as the user has ordered the children of `parent`. Those never moved come last.
template <typename KeyOf>
std::vector<std::uint32_t> inUserOrder(std::vector<std::uint32_t> items, const TrackSettings& settings,
                                       const std::string& parent, const KeyOf& keyOfItem)
{
    const auto order = settings.order.find(parent);
    if (order == settings.order.end())
        return items;
    std::unordered_map<std::string_view, std::size_t> places;
    for (const std::string& key : order->second)
        places.emplace(key, places.size());
    std::ranges::stable_sort(items, {}, [&](std::uint32_t item) {
        const auto place = places.find(keyOfItem(item));
        return place == places.end() ? places.size() : place->second;
    });
    return items;
}

/// One rank's outline, seen through the user's settings.
struct Arranger {
    const Outline& outline;
    const TrackSettings& settings;
    const QString& filter;

    std::vector<std::uint32_t> groups() const
    {
        std::vector<std::uint32_t> all(outline.groups.size());
        std::iota(all.begin(), all.end(), 0U);
        return inUserOrder(
            std::move(all), settings, TrackSettings::kRankKey,
            [this](std::uint32_t group) -> const std::string& { return outline.groups[group].entry.key; });
    }

    std::vector<TrackId> tracks(const Outline::Group& group) const
    {
        return inUserOrder(group.tracks, settings, group.entry.key,
                           [this](TrackId id) -> const std::string& { return outline.entries[id].key; });
    }

    bool passes(const Outline::Entry& entry) const
    {
        return filter.isEmpty() || entry.title.contains(filter, Qt::CaseInsensitive);
    }
    bool isHidden(const Outline::Entry& entry) const { return settings.hidden.contains(entry.key); }

    std::vector<TrackId> shownTracks(const Outline::Group& group) const
    {
        if (isHidden(group.entry))
            return {};
        std::vector<TrackId> shown = tracks(group);
        const bool groupPasses = passes(group.entry);
        std::erase_if(shown, [&](TrackId id) {
            return isHidden(outline.entries[id]) || !(groupPasses || passes(outline.entries[id]));
        });
        return shown;
    }

    bool showsSummary() const
    {
        return outline.summary != kNoTrack && !isHidden(outline.entries[outline.summary]) &&
               passes(outline.entries[outline.summary]);
    }

    bool isCollapsed(const std::string& key, bool byDefault) const
    {
        const auto chosen = settings.collapsed.find(key);
        return chosen == settings.collapsed.end() ? byDefault : chosen->second;
    }

    TrackRow rowOf(std::uint32_t rank, TrackId id) const
    {
        const std::size_t lanes = outline.tracks->all[id].lanes.size();
        return {RowKind::Track, rank, id,
                lanes > 1 && isCollapsed(outline.entries[id].key, lanes > kMostOpenLanes)};
    }

    bool startsFolded(const Outline::Group& group, std::size_t ranks) const
    {
        const bool isLarge = group.tracks.size() > kMostOpenTracks && outline.groups.size() > 1;
        const bool partsRanks =
            ranks > 1 && group.isBesideDevice && group.lanes > kMostHostLanesOfSeveralRanks;
        const bool isComputed = outline.counters.streamOf(group.tracks.front()) != kNoTrack;
        return filter.isEmpty() && (isLarge || partsRanks || isComputed);
    }

    void addPinned(std::vector<TrackRow>& rows, std::uint32_t rank) const
    {
        for (const std::string& key : settings.pinned) {
            const auto entry = std::ranges::find(outline.entries, key, &Outline::Entry::key);
            if (entry != outline.entries.end() && !entry->title.isNull() && !isHidden(*entry))
                rows.emplace_back(rowOf(rank, TrackId(entry - outline.entries.begin()))).pinned = true;
        }
    }

    void addScrolling(std::vector<TrackRow>& rows, std::uint32_t rank, std::size_t ranks) const
    {
        const std::size_t heading = rows.size();
        const bool collapsed =
            isCollapsed(TrackSettings::kRankKey, ranks > kMostOpenRanks && filter.isEmpty());
        rows.push_back({RowKind::Rank, rank, 0, collapsed});
        if (collapsed && filter.isEmpty())
            return;
        const auto isPinned = [this](TrackId id) {
            return std::ranges::find(settings.pinned, outline.entries[id].key) != settings.pinned.end();
        };
        if (showsSummary() && !isPinned(outline.summary))
            rows.push_back(rowOf(rank, outline.summary));
        for (const std::uint32_t index : groups()) {
            std::vector<TrackId> shown = shownTracks(outline.groups[index]);
            std::erase_if(shown, isPinned);
            if (shown.empty())
                continue;
            const Outline::Group& group = outline.groups[index];
            rows.push_back(
                {RowKind::Process, rank, index, isCollapsed(group.entry.key, startsFolded(group, ranks))});
            if (rows.back().collapsed)
                continue;
            for (const TrackId id : shown)
                rows.push_back(rowOf(rank, id));
        }
        if (!filter.isEmpty() && rows.size() == heading + 1)
            rows.pop_back();
        else if (collapsed)
            rows.resize(heading + 1);
    }
};

void moveKey(std::vector<std::string>& keys, const std::string& moved, const std::string& target)
{
    const auto from = std::ranges::find(keys, moved);
    const auto to = std::ranges::find(keys, target);
    if (from == keys.end() || to == keys.end())
        return;
    if (from < to)
        std::rotate(from, from + 1, to + 1);
    else
        std::rotate(to, from, from + 1);
}

} // namespace

Arrangement arrange(std::span<const ShownRank> ranks, std::span<const Notebook> notebooks,
                    const QString& filter)
{
    Arrangement rows;
    for (std::uint32_t rank = 0; rank < ranks.size(); ++rank) {
        const Arranger arranger{*ranks[rank].outline, notebooks[rank].tracks, filter};
        arranger.addPinned(rows.pinned, rank);
        arranger.addScrolling(rows.scrolling, rank, ranks.size());
        rows.hidden += arranger.settings.hidden.size();
    }
    return rows;
}

std::string keyOf(const Outline& outline, const TrackRow& row)
{
    if (row.kind == RowKind::Rank)
        return TrackSettings::kRankKey;
    return row.kind == RowKind::Process ? outline.groups[row.item].entry.key : outline.entries[row.item].key;
}

QString titleOf(const ShownRank& shown, const TrackRow& row)
{
    if (row.kind == RowKind::Rank)
        return shown.title();
    const Outline& outline = *shown.outline;
    return row.kind == RowKind::Process ? outline.groups[row.item].entry.title
                                        : outline.entries[row.item].title;
}

std::vector<TrackId> tracksUnder(const Outline& outline, const TrackRow& row, const TrackSettings& settings,
                                 const QString& filter)
{
    const Arranger arranger{outline, settings, filter};
    if (row.kind == RowKind::Track)
        return {row.item};
    if (row.kind == RowKind::Process)
        return arranger.shownTracks(outline.groups[row.item]);
    std::vector<TrackId> tracks;
    for (const Outline::Group& group : outline.groups)
        std::ranges::copy(arranger.shownTracks(group), std::back_inserter(tracks));
    return tracks;
}

bool areSiblings(const Outline& outline, const TrackRow& left, const TrackRow& right)
{
    if (left.rank != right.rank || left.kind != right.kind || left.pinned != right.pinned ||
        left.kind == RowKind::Rank)
        return false;
    if (left.pinned || left.kind == RowKind::Process)
        return true;
    return left.item != outline.summary && right.item != outline.summary &&
           outline.groupOf[left.item] == outline.groupOf[right.item];
}

void moveRow(TrackSettings& settings, const Outline& outline, const TrackRow& row, const TrackRow& target)
{
    const QString noFilter;
    const Arranger arranger{outline, settings, noFilter};
    std::vector<std::string> keys;
    std::vector<std::string>* order = &settings.pinned;
    if (row.kind == RowKind::Process) {
        for (const std::uint32_t group : arranger.groups())
            keys.push_back(outline.groups[group].entry.key);
        order = &(settings.order[TrackSettings::kRankKey] = std::move(keys));
    } else if (!row.pinned) {
        const Outline::Group& group = outline.groups[outline.groupOf[row.item]];
        for (const TrackId id : arranger.tracks(group))
            keys.push_back(outline.entries[id].key);
        order = &(settings.order[group.entry.key] = std::move(keys));
    }
    moveKey(*order, keyOf(outline, row), keyOf(outline, target));
}

void reveal(TrackSettings& settings, const Outline& outline, TrackId track)
{
    std::vector<std::string> keys{TrackSettings::kRankKey, outline.entries[track].key};
    if (track != outline.summary)
        keys.push_back(outline.groups[outline.groupOf[track]].entry.key);
    for (const std::string& key : keys) {
        settings.hidden.erase(key);
        settings.collapsed[key] = false;
    }
}

} // namespace stepscope
