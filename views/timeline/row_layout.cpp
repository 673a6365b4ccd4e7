#include "views/timeline/row_layout.h"

#include <QFontMetrics>

#include <algorithm>

namespace stepscope {
namespace {

constexpr int kPadding = 3; // Above and below the lanes of a row.

std::uint64_t numberOf(const TrackRow& row)
{
    return std::uint64_t(row.rank) << 34 | std::uint64_t(row.kind) << 32 | row.item;
}

} // namespace

TimelineMetrics::TimelineMetrics(const QFont& font)
    : lane(std::max(18, QFontMetrics(font).height() + 1)), ruler(lane + 8), names(lane * 12)
{
}

void RowLayout::setRows(const Arrangement& rows, std::span<const ShownRank> ranks)
{
    m_ranks = ranks;
    m_rows = rows.pinned;
    m_pinned = m_rows.size();
    m_rows.insert(m_rows.end(), rows.scrolling.begin(), rows.scrolling.end());
    m_tops.assign(1, 0);
    m_indexes.clear();
    for (const TrackRow& row : m_rows) {
        m_indexes[numberOf(row)] = m_tops.size() - 1;
        m_tops.push_back(m_tops.back() + heightOf(row));
    }
    place();
}

qint64 RowLayout::heightOf(const TrackRow& row) const
{
    qint64 lanes = 1;
    if (row.kind == RowKind::Track && !row.collapsed) {
        const Track& track = m_ranks[row.rank].track(row.item);
        lanes = track.kind == TrackKind::Counter ? 2 : qint64(track.lanes.size());
    }
    return lanes * m_metrics.lane + 2 * kPadding;
}

void RowLayout::setHeight(int height)
{
    m_height = height;
    place();
}

void RowLayout::scrollTo(PaneIndex pane, qint64 offset)
{
    m_offsets[pane] = offset;
    place();
}

qint64 RowLayout::mostOffset(PaneIndex pane) const
{
    const qint64 content = pane == Pinned ? m_tops[m_pinned] : m_tops.back() - m_tops[m_pinned];
    return std::max<qint64>(0, content - (m_panes[pane].bottom - m_panes[pane].top));
}

qint64 RowLayout::topOf(std::size_t index) const
{
    const PaneIndex pane = paneOf(index);
    return m_panes[pane].top + m_tops[index] - (pane == Pinned ? 0 : m_tops[m_pinned]) - m_offsets[pane];
}

void RowLayout::place()
{
    const int room = std::max(0, m_height - m_metrics.ruler);
    const int divide = m_metrics.ruler + int(std::min<qint64>(m_tops[m_pinned], room / 2));
    m_panes[Pinned] = {m_metrics.ruler, divide};
    m_panes[Scrolling] = {divide + (m_pinned > 0 ? 1 : 0), m_metrics.ruler + room};
    for (const PaneIndex which : {Pinned, Scrolling}) {
        Pane& pane = m_panes[which];
        m_offsets[which] = std::clamp<qint64>(m_offsets[which], 0, mostOffset(which));
        const std::size_t first = which == Pinned ? 0 : m_pinned;
        const std::size_t end = which == Pinned ? m_pinned : m_rows.size();
        auto index = std::size_t(std::ranges::upper_bound(m_tops, m_tops[first] + m_offsets[which]) -
                                 m_tops.begin() - 1);
        for (; index < end && topOf(index) < pane.bottom; ++index) {
            const qint64 top = std::max<qint64>(topOf(index), pane.top - 2 * m_metrics.lane);
            const qint64 bottom = std::min<qint64>(bottomOf(index), pane.bottom + 2 * m_metrics.lane);
            pane.rows.push_back({m_rows[index], index, int(top), int(bottom - top)});
            addBands(pane, m_rows[index], topOf(index) + kPadding);
        }
    }
}

void RowLayout::addBands(Pane& pane, const TrackRow& row, qint64 top) const
{
    const int lane = m_metrics.lane;
    const ShownRank& shown = m_ranks[row.rank];
    if (row.collapsed) {
        if (row.kind == RowKind::Rank && shown.outline->summary != kNoTrack)
            pane.bands.push_back({row, BandKind::Slices, shown.outline->summary, 0, int(top), lane});
        else
            pane.bands.push_back({row, BandKind::Activity, row.kind == RowKind::Track ? row.item : kNoTrack,
                                  0, int(top), lane});
        return;
    }
    if (row.kind != RowKind::Track)
        return;
    const Track& track = shown.track(row.item);
    if (track.kind == TrackKind::Counter) {
        pane.bands.push_back({row, BandKind::Counter, row.item, 0, int(top), 2 * lane});
        return;
    }
    const BandKind kind = track.kind == TrackKind::Instants ? BandKind::Instants : BandKind::Slices;
    for (qint64 index = std::max<qint64>(0, (pane.top - top) / lane);
         index < std::ssize(track.lanes) && top + index * lane < pane.bottom; ++index)
        pane.bands.push_back({row, kind, row.item, std::uint32_t(index), int(top + index * lane), lane});
}

const PlacedRow* RowLayout::rowAt(int y) const
{
    const Pane& pane = m_panes[paneAt(y)];
    const auto row =
        std::ranges::find_if(pane.rows, [y](const PlacedRow& each) { return y < each.top + each.height; });
    return y < pane.top || row == pane.rows.end() ? nullptr : &*row;
}

const Band* RowLayout::bandAt(int y) const
{
    const Pane& pane = m_panes[paneAt(y)];
    const auto band = std::ranges::find_if(
        pane.bands, [y](const Band& each) { return each.top <= y && y < each.top + each.height; });
    return y < pane.top || band == pane.bands.end() ? nullptr : &*band;
}

std::optional<std::size_t> RowLayout::indexOf(const TrackRow& row) const
{
    const auto found = m_indexes.find(numberOf(row));
    return found == m_indexes.end() ? std::nullopt : std::optional(found->second);
}

std::optional<RowLayout::LanePlace> RowLayout::placeOf(std::uint32_t rank, TrackId track,
                                                       std::uint32_t lane) const
{
    const Outline& outline = *m_ranks[rank].outline;
    for (const TrackRow& row :
         {TrackRow{RowKind::Track, rank, track}, TrackRow{RowKind::Process, rank, outline.groupOf[track]},
          TrackRow{RowKind::Rank, rank}}) {
        const auto index = indexOf(row);
        if (!index || (row.kind != RowKind::Track && !m_rows[*index].collapsed))
            continue;
        const bool isFolded = m_rows[*index].collapsed;
        return LanePlace{paneOf(*index),
                         topOf(*index) + kPadding + (isFolded ? 0 : qint64(lane) * m_metrics.lane),
                         !isFolded || track == outline.summary};
    }
    return std::nullopt;
}

} // namespace stepscope
