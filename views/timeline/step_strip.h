#pragma once

#include "views/timeline/row_layout.h"
#include "views/timeline/timeline_state.h"

#include <QCoreApplication>
#include <QWidget>

namespace stepscope {

/// The whole run as a bar per step, as tall as the step is long, with a frame around what is in view. A
/// click goes to a step, and a drag moves the frame.
class StepStrip : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(StepStrip)

public:
    static constexpr double kStepShare = 0.98; ///< Of the view, for a step that is gone to.

    explicit StepStrip(TimelineState& state, QWidget* parent = nullptr);

    void paint(QPainter& painter) const;
    /// On the axis, over all ranks shown.
    std::optional<TimeSpan> spanOfStep(StepNumber number) const;
    /// The last that has begun by then, or else the first.
    std::optional<StepNumber> stepAt(Nanos time) const;
    /// Goes to the step after or before the one in the middle of the view.
    void goToNeighbour(bool backwards);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    bool event(QEvent* event) override;

private:
    struct StepBar {
        StepNumber number = kNoStep;
        TimeSpan span;
        Nanos length = 0; ///< On the rank where it is longest.
    };
    /// Of the steps that begin in one column of pixels.
    struct Column {
        const StepBar* tallest;
        Nanos end;
        QRect box;
    };
    bool hasSteps() const { return !m_bars.empty() && m_bars.front().number != kNoStep; }
    void gatherSteps();
    void layOut();
    const StepBar* barAt(Nanos time) const;
    double xOf(Nanos time) const;
    Nanos timeAt(double x) const;

    TimelineState& m_state;
    TimelineMetrics m_metrics;
    std::vector<StepBar> m_bars; ///< By start.
    std::vector<Column> m_columns;
    Nanos m_longest = 1;
    double m_pressedAt = 0;
    std::optional<Viewport> m_dragged; ///< The view that the drag moves.
};

} // namespace stepscope
