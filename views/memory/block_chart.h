#pragma once

#include "model/rank/memory/block_columns.h"
#include "views/charts/chart_scale.h"
#include "views/look/legend.h"
#include "views/memory/memory_lines.h"
#include "views/shell/job_runner.h"

#include <QImage>

namespace stepscope {

/// The live blocks over time, stacked and coloured by kind. It is drawn on another thread.
class BlockChart final : public QWidget {
    Q_OBJECT

public:
    BlockChart();

    void setPicture(MemoryPicture picture);
    void setMoment(std::optional<Nanos> time);
    /// Shows all bytes again, from the next picture on.
    void resetBytes() { m_bytes.reset(); }
    /// Names the kinds in view, for Section::addControl().
    Legend* legend() const { return m_legend; }
    QRect plot() const;
    /// Null where there is none, or only blocks too thin to draw.
    const MemoryBlock* blockAt(QPoint position) const;

signals:
    void momentChosen(qint64 time);
    /// The owner answers with a picture of that span.
    void zoomed(qint64 begin, qint64 end);

private:
    struct Drawing {
        BlockView view;
        std::vector<BlockColumn> columns;
        QImage image;
        MemoryPicture picture; ///< It keeps the columns' blocks alive.
    };

    void redraw();
    void showDrawing(Drawing drawing);
    const BlockColumn* columnAt(int x) const;
    const BlockColumn::Piece* pieceAt(QPoint position) const;
    double xOf(Nanos time) const;
    Nanos timeAt(double x) const;
    std::int64_t bytesAt(double y) const;
    void zoomTo(const QRectF& box, bool withBytes);
    void zoomAround(QPointF centre, double factor);
    void paintAxes(QPainter& painter) const;

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    JobRunner m_jobs{this};
    Legend* m_legend = new Legend;
    MemoryPicture m_wanted;
    std::optional<std::pair<std::int64_t, std::int64_t>> m_bytes; ///< Nothing: up to the highest level.
    Drawing m_shown;
    std::optional<Nanos> m_moment;
    std::optional<QLine> m_drag;
};

} // namespace stepscope
