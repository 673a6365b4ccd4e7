#pragma once

#include "model/rank/pipeline/input_flow.h"

#include <QFontMetricsF>
#include <QLineF>
#include <QRectF>

#include <optional>

namespace stepscope {

struct FlowLayout {
    struct Box {
        QRectF frame;
        QRectF title;
        QRectF gauge; ///< Empty unless it is a queue.
        std::vector<std::pair<QString, QRectF>> figures;
    };
    /// The numbers and the advice, under the stage at fault.
    struct Note {
        std::size_t stage = 0;
        QRectF frame;
        QPointF tip;
        QRectF evidence;
        QRectF advice;
    };
    std::vector<Box> boxes; ///< One per stage, of equal size, from left to right.
    std::vector<QLineF> arrows;
    std::optional<Note> note;
    int height = 0;
};

FlowLayout layoutFlow(const std::vector<FlowStage>& stages, int width, const QFontMetricsF& body,
                      const QFontMetricsF& strong);

} // namespace stepscope
