#pragma once

#include "views/timeline/scene_painter.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include <set>

class QMenu;
class QScrollBar;

namespace stepscope {

/// The ruler and the tracks. It turns mouse, trackpad and held keys into changes of the state.
class TimelineCanvas : public QWidget {
    Q_OBJECT

public:
    explicit TimelineCanvas(TimelineState& state, QWidget* parent = nullptr);

    const TimelineScene& scene() const { return m_scene; }
    TimelineState& state() const { return m_state; }
    void paintForFile(QPainter& painter);

    /// At the pointer, or else at the selection or the middle.
    void zoom(double factor);
    /// The time at that place.
    Nanos focusTime() const;
    /// To the nearest slice in the lane above or below, or with no selection to one in view.
    void moveSelection(bool upwards);
    /// The row under the pointer, or else that of the selection.
    std::optional<TrackRow> currentRow() const;
    void scrollToSelection();
    void scrollToRank(int number);

signals:
    /// The menu is about to show: the receiver fills it. currentRow() is the row that it is for.
    void menuOpening(QMenu* menu);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    struct Drag {
        enum class Kind { Range, Pan, Row } kind = Kind::Range;
        QPointF start;
        bool hasMoved = false;
        Viewport view;
        qint64 offset = 0;
        Nanos anchor = 0;
        bool keepsRows = false; ///< It moves an edge of the range.
        std::optional<TrackRow> row;
        std::optional<PlacedRow> target; ///< Where a dragged row would go.
    };

    void follow(Aspects aspects);
    void scrollTo(RowLayout::PaneIndex pane, qint64 offset);
    void syncScrollBar();
    double focusShare() const;
    void applyHeldKeys(double seconds);
    void hover(std::optional<QPointF> point);
    /// The other edge of the range, if the point is on one.
    std::optional<Nanos> oppositeEdgeAt(QPointF point) const;
    void dragRange(const QMouseEvent& event, bool isDone);
    void click(QPointF point);

    TimelineState& m_state;
    TimelineScene m_scene;
    ScenePainter m_painter;
    QScrollBar* m_scrollBar;
    std::optional<QPointF> m_pointer;
    QRectF m_hovered;
    std::optional<Drag> m_drag;
    std::optional<TrackRow> m_menuRow;
    std::set<int> m_heldKeys;
    QTimer m_keyTimer;
    QElapsedTimer m_sinceKeyStep;
};

} // namespace stepscope
