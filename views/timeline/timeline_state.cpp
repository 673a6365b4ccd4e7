#include "views/timeline/timeline_state.h"

#include <algorithm>
#include <map>
#include <utility>

namespace stepscope {
namespace {

constexpr qint64 kGesturePause = 600; // Milliseconds.
constexpr std::size_t kLongestHistory = 200;
constexpr double kZoomedShare = 0.2; // Of the view, for a slice that is gone to.
constexpr double kLegibleShare = 0.004;

} // namespace

struct TimelineState::Loaded {
    std::vector<ShownRank> ranks;
    std::map<int, NotebookFiles::Result> notebooks;            ///< Of the ranks that were not shown before.
    std::map<int, std::shared_ptr<const NotebookFiles>> files; ///< Of the same ranks.
    Alignment alignment;
    TimeAxis axis;
};

TimelineState::TimelineState(QObject* parent) : QObject(parent)
{
    connect(&m_saver, &NotebookSaver::problemFound, this, &TimelineState::problemFound);
}

void TimelineState::showRanks(RunPtr run, std::vector<int> numbers)
{
    // While a run loads, each further rank brings a new snapshot. It must not disturb work on those shown.
    const auto isUnchanged = [&](int number) {
        const RankEntry* before = m_run->find(number);
        const RankEntry* now = run->find(number);
        return before && now && before->rank == now->rank;
    };
    const bool isSame = !m_ranks.empty() && numbers == m_numbers && std::ranges::all_of(numbers, isUnchanged);
    m_run = std::move(run);
    m_numbers = std::move(numbers);
    if (!isSame || m_alignment.kind == Alignment::Kind::Collectives)
        load();
}

void TimelineState::setAlignment(Alignment alignment)
{
    m_alignment = std::move(alignment);
    load();
}

void TimelineState::alignOnSelection()
{
    if (m_selection)
        load(m_selection->ref);
}

void TimelineState::load(const std::optional<SliceRef>& anchor)
{
    const auto work = [run = m_run, numbers = m_numbers, known = m_ranks, alignment = m_alignment,
                       saved = m_saver.pending(), anchor](const std::stop_token& stop) {
        saved.wait();
        Loaded loaded{.ranks = ranksToShow(*run, numbers, known, stop), .alignment = alignment};
        if (const ShownRank* shown = anchor ? findRank(loaded.ranks, anchor->rank) : nullptr)
            loaded.alignment = alignmentOn(*shown, *anchor, stop);
        loaded.axis = align(loaded.ranks, run, loaded.alignment, stop);
        for (const ShownRank& shown : loaded.ranks) {
            if (const ShownRank* before = findRank(known, shown.number); before && before->rank == shown.rank)
                continue;
            throwIfStopped(stop);
            try {
                loaded.files[shown.number] = std::make_shared<NotebookFiles>(*run->find(shown.number));
                loaded.notebooks[shown.number] = loaded.files[shown.number]->load();
            } catch (const Error& error) { // The index still shows a profile whose files have gone.
                loaded.notebooks[shown.number].problem =
                    tr("Marks can be neither shown nor saved. %1").arg(toQString(error.what()));
            }
        }
        return loaded;
    };
    m_loading.run(work, [this](Loaded loaded) { adopt(std::move(loaded)); });
}

void TimelineState::adopt(Loaded loaded)
{
    // What is in view stays there, as seen from the selected rank or else the first that stays.
    std::optional<Nanos> shift;
    bool selectionStays = false;
    std::vector<Notebook> notebooks;
    for (const ShownRank& shown : loaded.ranks) {
        if (const auto fresh = loaded.notebooks.find(shown.number); fresh != loaded.notebooks.end()) {
            if (!fresh->second.problem.isEmpty())
                emit problemFound(fresh->second.problem);
            notebooks.push_back(std::move(fresh->second.notebook));
            m_files[shown.number] = loaded.files[shown.number];
            continue;
        }
        const ShownRank& before = *rankNumbered(shown.number);
        notebooks.push_back(std::move(m_notebooks[indexOf(before)]));
        const bool isSelected = m_selection && m_selection->ref.rank == shown.number;
        selectionStays |= isSelected;
        if (!shift || isSelected)
            shift = clampedDifference(shown.offset, before.offset);
    }
    const bool showedAll = m_ranks.empty() || showsAll();
    const bool isSameRanks = loaded.notebooks.empty() && loaded.ranks.size() == m_ranks.size();
    if (m_ranks.empty() && !notebooks.empty() && m_filter.isEmpty())
        m_filter = notebooks.front().tracks.filter;

    m_ranks = std::move(loaded.ranks);
    m_notebooks = std::move(notebooks);
    m_alignment = std::move(loaded.alignment);
    m_axis = loaded.axis;
    m_search.reset();
    m_lookups.clear();
    m_selecting.cancel();
    if (!selectionStays) {
        m_selection.reset();
        m_flows = {};
        m_following.cancel();
    }
    if (m_range && isSameRanks && shift)
        m_range->span = {clampedSum(m_range->span.begin, *shift), clampedSum(m_range->span.end, *shift)};
    else
        m_range.reset();
    m_view.begin = clampedSum(m_view.begin, shift.value_or(0));
    for (Viewport& earlier : m_history)
        earlier.begin = clampedSum(earlier.begin, shift.value_or(0));
    m_view = showedAll ? Viewport::of(m_axis.extent) : m_view.within(bounds());
    rearrange(Aspect::Ranks | Aspect::View | Aspect::Selection | Aspect::Flows | Aspect::Range |
              Aspect::Search | Aspect::Marks);
}

const ShownRank* TimelineState::rankNumbered(int number) const
{
    return findRank(m_ranks, number);
}

void TimelineState::rearrange(Aspects also)
{
    m_rows = arrange(m_ranks, m_notebooks, m_filter.trimmed());
    emit changed(also | Aspect::Rows);
}

void TimelineState::edit(std::uint32_t rank, const std::function<void(Notebook&)>& change)
{
    const Notebook before = m_notebooks[rank];
    change(m_notebooks[rank]);
    if (const auto& files = m_files[m_ranks[rank].number]; files && before != m_notebooks[rank])
        m_saver.save(files, before, m_notebooks[rank]);
    rearrange(before.marks == m_notebooks[rank].marks ? Aspects() : Aspect::Marks);
}

void TimelineState::setCollapsed(const TrackRow& row, bool collapsed)
{
    edit(row.rank, [key = keyOf(*m_ranks[row.rank].outline, row), collapsed](Notebook& notebook) {
        notebook.tracks.collapsed[key] = collapsed;
    });
}

void TimelineState::setAllCollapsed(bool collapsed)
{
    for (std::size_t rank = 0; rank < m_ranks.size(); ++rank) {
        std::map<std::string, bool>& chosen = m_notebooks[rank].tracks.collapsed;
        chosen[TrackSettings::kRankKey] = collapsed && m_ranks.size() > 1;
        for (const Outline::Group& group : m_ranks[rank].outline->groups) {
            chosen[group.entry.key] = collapsed;
            for (const TrackId id : group.tracks) {
                if (!collapsed && m_ranks[rank].track(id).lanes.size() > 1)
                    chosen[m_ranks[rank].outline->entries[id].key] = false;
            }
        }
    }
    rearrange();
}

void TimelineState::pinSummaries()
{
    for (std::size_t rank = 0; rank < m_ranks.size(); ++rank) {
        const Outline& outline = *m_ranks[rank].outline;
        std::vector<std::string>& pinned = m_notebooks[rank].tracks.pinned;
        if (outline.summary != kNoTrack &&
            !std::ranges::contains(pinned, outline.entries[outline.summary].key))
            pinned.push_back(outline.entries[outline.summary].key);
    }
    rearrange();
}

void TimelineState::showHidden()
{
    for (std::uint32_t rank = 0; rank < m_ranks.size(); ++rank) {
        if (!m_notebooks[rank].tracks.hidden.empty())
            edit(rank, [](Notebook& notebook) { notebook.tracks.hidden.clear(); });
    }
}

void TimelineState::resetTracks()
{
    m_filter.clear();
    for (std::uint32_t rank = 0; rank < m_ranks.size(); ++rank) {
        if (m_notebooks[rank].tracks != TrackSettings())
            edit(rank, [](Notebook& notebook) { notebook.tracks = {}; });
    }
    rearrange();
}

void TimelineState::setFilter(const QString& filter)
{
    if (std::exchange(m_filter, filter) != filter)
        rearrange();
}

void TimelineState::rememberFilter()
{
    if (!m_ranks.empty() && m_notebooks.front().tracks.filter != m_filter)
        edit(0, [this](Notebook& notebook) { notebook.tracks.filter = m_filter; });
}

TimeSpan TimelineState::bounds() const
{
    // An event whose time was lost lies outside the extent, but can be gone to.
    return m_selection ? m_axis.reach.hull(*selectedSpan()) : m_axis.reach;
}

void TimelineState::setView(const Viewport& view)
{
    m_view = view.within(bounds());
    emit changed(Aspect::View);
}

void TimelineState::moveView(const Viewport& view)
{
    if (view.within(bounds()) == m_view)
        return;
    if (m_sinceMove.isValid() && m_sinceMove.elapsed() < kGesturePause)
        setView(view);
    else
        jumpTo(view);
    m_sinceMove.start();
}

void TimelineState::jumpTo(const Viewport& view)
{
    m_sinceMove.invalidate();
    if (view.within(bounds()) == m_view)
        return;
    if (m_history.size() == kLongestHistory)
        m_history.erase(m_history.begin());
    m_history.push_back(m_view);
    setView(view);
}

void TimelineState::undoZoom()
{
    if (m_history.empty())
        return;
    m_sinceMove.invalidate();
    const Viewport earlier = m_history.back();
    m_history.pop_back();
    setView(earlier);
}

std::optional<TimeSpan> TimelineState::selectedSpan() const
{
    if (m_selection)
        return rankNumbered(m_selection->ref.rank)->toAxis(m_selection->ref.span());
    return m_range ? std::optional(m_range->span) : std::nullopt;
}

void TimelineState::select(Lookup lookup, Follow follow)
{
    m_lookups.emplace_back(std::move(lookup), follow);
    if (m_lookups.size() == 1 || !m_selecting.isBusy())
        runLookup();
}

void TimelineState::select(const SliceRef& ref, Follow follow)
{
    select([ref](const ShownRank*, const std::optional<SliceRef>&, const std::stop_token&) { return ref; },
           follow);
}

void TimelineState::runLookup()
{
    const auto current = m_selection ? std::optional(m_selection->ref) : std::nullopt;
    m_selecting.run(
        [ranks = m_ranks, current,
         lookup = m_lookups.front().first](const std::stop_token& stop) -> std::optional<SelectedSlice> {
            const auto ref = lookup(current ? findRank(ranks, current->rank) : nullptr, current, stop);
            const ShownRank* shown = ref ? findRank(ranks, ref->rank) : nullptr;
            if (!shown)
                return std::nullopt;
            return SelectedSlice{*ref, shown->rank->label(ref->slice.label)};
        },
        [this](std::optional<SelectedSlice> selected) {
            if (selected)
                adoptSelection(std::move(*selected), m_lookups.front().second);
            m_lookups.pop_front();
            if (!m_lookups.empty())
                runLookup();
        },
        [this](const QString& message) {
            m_lookups.clear();
            emit problemFound(message);
        });
}

void TimelineState::adoptSelection(SelectedSlice selected, Follow follow)
{
    const SliceRef ref = selected.ref;
    const ShownRank& shown = *rankNumbered(ref.rank);
    m_selection = std::move(selected);
    m_flows = {};
    m_following.run([shown, ref](const std::stop_token& stop) { return flowChainOf(shown, ref, stop); },
                    [this](FlowChain flows) {
                        m_flows = std::move(flows);
                        emit changed(Aspect::Flows);
                    });
    emit changed(Aspect::Selection | Aspect::Flows);
    if (follow == Follow::Stay)
        return;

    const TrackRow own{RowKind::Track, indexOf(shown), ref.track};
    const auto isOpen = [&](const TrackRow& row) { return row.isSame(own) && !row.collapsed; };
    if (std::ranges::none_of(m_rows.pinned, isOpen) && std::ranges::none_of(m_rows.scrolling, isOpen)) {
        TrackSettings& settings = m_notebooks[own.rank].tracks;
        reveal(settings, *shown.outline, ref.track);
        if (!std::ranges::contains(tracksUnder(*shown.outline, {RowKind::Rank}, settings, m_filter.trimmed()),
                                   ref.track))
            m_filter.clear();
        rearrange();
    }
    const TimeSpan span = shown.toAxis(ref.span());
    const double share = double(ref.slice.duration) / m_view.length;
    const bool isInView = m_view.shareOf(span.begin) >= 0 && m_view.shareOf(span.end) <= 1;
    if (follow == Follow::Zoom && ref.slice.duration > 0 && (share < kLegibleShare || share > 1))
        jumpTo(Viewport::around(span, share > 1 ? 0.8 : kZoomedShare));
    else if (!isInView && (share < 1 || !reachesInto(span, m_view.span())))
        jumpTo(Viewport{span.begin, 0, m_view.length}.panned(-std::max(0.1, (1 - share) / 2)));
    emit selectionSought();
}

void TimelineState::clearSelection()
{
    m_lookups.clear();
    m_selecting.cancel();
    m_following.cancel();
    if (!m_selection)
        return;
    m_selection.reset();
    m_flows = {};
    m_view = m_view.within(bounds());
    emit changed(Aspect::Selection | Aspect::Flows | Aspect::View);
}

void TimelineState::setRange(std::optional<MeasuredRange> range, bool isDragged)
{
    if (!range && !m_range)
        return;
    m_range = std::move(range);
    m_isRangeDragged = isDragged;
    emit changed(Aspect::Range);
}

std::vector<TrackChoice> TimelineState::tracksOf(const MeasuredRange& range) const
{
    std::map<std::uint32_t, std::set<TrackId>> byRank;
    const auto add = [&](const TrackRow& row) {
        for (const TrackId id :
             tracksUnder(*m_ranks[row.rank].outline, row, m_notebooks[row.rank].tracks, m_filter.trimmed()))
            byRank[row.rank].insert(id);
    };
    for (const TrackRow& row : range.rows) {
        // An open heading that was dragged across stands for its tracks only if it is all there is.
        if (row.kind == RowKind::Track || row.collapsed || range.rows.size() == 1)
            add(row);
    }
    if (range.rows.empty()) {
        for (std::uint32_t rank = 0; rank < m_ranks.size(); ++rank)
            add({RowKind::Rank, rank});
        std::ranges::for_each(m_rows.pinned, add);
    }
    std::vector<TrackChoice> choices;
    choices.reserve(byRank.size());
    for (const auto& [rank, tracks] : byRank)
        choices.push_back({m_ranks[rank], {tracks.begin(), tracks.end()}});
    return choices;
}

void TimelineState::setSearch(std::shared_ptr<const Search> search)
{
    m_search = std::move(search);
    emit changed(Aspect::Search);
}

void TimelineState::setCriticalPath(std::shared_ptr<const ShownPath> path)
{
    m_criticalPath = std::move(path);
    emit changed(Aspect::CriticalPath);
}

} // namespace stepscope
