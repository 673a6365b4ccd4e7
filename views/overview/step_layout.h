#pragma once

#include "model/rank/steps/step_picture.h"

#include <QFontMetricsF>
#include <QLineF>
#include <QRectF>

#include <vector>

namespace stepscope {

struct StepLayout {
    /// A bar, or for a gap the room of its arrow.
    struct Shape {
        StepItem item;
        QRectF box;
        QString label; ///< What fits inside.
    };
    /// Names an item that is too small for its label.
    struct Callout {
        QString text;
        QRectF box;
        QLineF leader;
        bool muted = false;
    };
    struct Text {
        QString text;
        QRectF box;
    };
    struct Tick {
        qreal x = 0;
        Text label;
    };
    std::vector<Shape> shapes;
    std::vector<Callout> callouts;
    std::vector<Text> rowTitles;
    QLineF axis;
    std::vector<Tick> ticks;
    int height = 0;
};

/// A row of phases, a row per stream and a time axis. The number of shapes is bounded by the pixels.
StepLayout layoutStep(const StepPicture& picture, int width, const QFontMetricsF& metrics);

/// "Forward", or a communication operation's name.
QString itemTitle(const StepItem& item);

} // namespace stepscope
