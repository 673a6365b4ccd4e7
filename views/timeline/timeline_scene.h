#pragma once

#include "views/timeline/band_picture.h"
#include "views/timeline/strip_cache.h"
#include "views/timeline/timeline_state.h"

namespace stepscope {

/// A mark's flag on the ruler.
struct MarkFlag {
    std::uint32_t rank = 0;
    const Mark* mark = nullptr;
    TimeSpan span; ///< On the axis.
    QRectF box;
};

/// What is in view and where, in the canvas's logical pixels. Painting, tooltips, clicks and image export
/// all read it, and it never waits.
class TimelineScene {
public:
    TimelineScene(const TimelineState& timeline, const QFont& font, QObject* owner,
                  const std::function<void()>& arrived);

    /// Follows a change of the state.
    void update(Aspects aspects);
    void resize(QSize newSize, double newScale);
    void scrollTo(RowLayout::PaneIndex pane, qint64 offset);
    /// After the colours have changed.
    void discardStrips();
    bool isComplete() const { return m_strips.isComplete() && m_matches.isComplete(); }

    QRect plot() const { return metrics.plotIn(size); }
    double shareAt(double x) const { return (x - plot().left()) / plot().width(); }
    /// Clamped to a little outside the plot.
    double xOf(Nanos time) const;
    BandFrame frameOf(const Band& band) const;
    const ShownRank& rankOf(const Band& band) const { return state.ranks()[band.row.rank]; }
    const Strip* stripOf(const Band& band) const { return m_strips.find(rankOf(band), band); }
    const Strip* matchesOf(const Band& band) const { return m_matches.find(rankOf(band), band); }

    struct Hit {
        Band band;
        Piece piece;
        LabelId label = 0;
        QRectF box;
    };
    std::optional<Hit> hitAt(QPointF point) const;
    /// Empty where there is nothing to tell.
    QString toolTipAt(QPointF point) const;
    /// The time at a point, or the edge of a slice near it.
    Nanos snappedTimeAt(QPointF point) const;
    /// Of a span on the axis in a lane.
    QRectF boxOf(TimeSpan span, qint64 top) const;
    std::vector<MarkFlag> markFlags() const;
    std::optional<MarkFlag> flagAt(QPointF point) const;
    bool canFold(const TrackRow& row) const;
    /// With its rank's number where no heading shows it, and what a folded row holds.
    QString titleOf(const TrackRow& row) const;

    const TimelineState& state;
    const TimelineMetrics metrics;
    RowLayout rows{metrics};
    QSize size;
    double scale = 1;

private:
    void requestStrips();
    double deviceX(double x) const { return (x - plot().left()) * scale; }
    QString bandToolTip(const Band& band, QPointF point) const;

    StripCache m_strips;
    StripCache m_matches;
};

} // namespace stepscope
