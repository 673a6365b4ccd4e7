#pragma once

#include "model/core/hash_map.h"
#include "model/timeline/arrangement.h"

#include <QRect>

#include <optional>
#include <span>
#include <vector>

class QFont;

namespace stepscope {

/// Sizes in logical pixels, from the font's height.
struct TimelineMetrics {
    explicit TimelineMetrics(const QFont& font);

    int lane;
    int ruler;
    int names; ///< The width of the column of names.
    int gap = 6;
    int margin = 14; ///< At the right, for the scroll bar.

    /// Where time is drawn in a widget of this size.
    QRect plotIn(QSize size) const
    {
        return {names + gap, 0, std::max(1, size.width() - names - gap - margin), size.height()};
    }
};

enum class BandKind : std::uint8_t { Slices, Instants, Counter, Activity };

/// A lane in view, or what stands in for the lanes of a folded row.
struct Band {
    TrackRow row;
    BandKind kind = BandKind::Slices;
    TrackId track = kNoTrack; ///< kNoTrack for the activity of a process or rank.
    std::uint32_t lane = 0;
    int top = 0;
    int height = 0;
};

/// A row in view. One that begins or ends far outside is cut near the edge.
struct PlacedRow {
    TrackRow row;
    std::size_t index = 0; ///< Among all rows, the pinned ones first.
    int top = 0;
    int height = 0;
};

/// The pinned rows or the scrolling ones, as far as they are in view.
struct Pane {
    int top = 0;
    int bottom = 0;
    std::vector<PlacedRow> rows;
    std::vector<Band> bands;
};

/// Where rows and lanes are. Its cost per frame follows what is in view, however many there are.
class RowLayout {
public:
    enum PaneIndex { Pinned, Scrolling };

    explicit RowLayout(const TimelineMetrics& metrics) : m_metrics(metrics) {}

    /// `ranks` must outlast the layout's use.
    void setRows(const Arrangement& rows, std::span<const ShownRank> ranks);
    void setHeight(int height);
    void scrollTo(PaneIndex pane, qint64 offset);
    qint64 offset(PaneIndex pane) const { return m_offsets[pane]; }
    qint64 mostOffset(PaneIndex pane) const;

    const Pane& pane(PaneIndex pane) const { return m_panes[pane]; }
    PaneIndex paneAt(int y) const { return y < m_panes[Pinned].bottom ? Pinned : Scrolling; }
    const PlacedRow* rowAt(int y) const;
    const Band* bandAt(int y) const;

    const std::vector<TrackRow>& rows() const { return m_rows; }
    std::optional<std::size_t> indexOf(const TrackRow& row) const;
    /// Of a row, which may be out of view.
    qint64 topOf(std::size_t index) const;
    qint64 bottomOf(std::size_t index) const { return topOf(index) + m_tops[index + 1] - m_tops[index]; }

    struct LanePlace {
        PaneIndex pane;
        qint64 top;
        bool isOpen; ///< Otherwise it is that of the folded row which holds the lane.
    };
    std::optional<LanePlace> placeOf(std::uint32_t rank, TrackId track, std::uint32_t lane) const;

private:
    qint64 heightOf(const TrackRow& row) const;
    PaneIndex paneOf(std::size_t index) const { return index < m_pinned ? Pinned : Scrolling; }
    void place();
    void addBands(Pane& pane, const TrackRow& row, qint64 top) const;

    TimelineMetrics m_metrics;
    std::span<const ShownRank> m_ranks;
    std::vector<TrackRow> m_rows;
    std::size_t m_pinned = 0;
    std::vector<qint64> m_tops{0}; ///< One more than rows.
    HashMap<std::uint64_t, std::size_t> m_indexes;
    int m_height = 0;
    qint64 m_offsets[2] = {};
    Pane m_panes[2];
};

} // namespace stepscope
