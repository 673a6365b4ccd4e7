#pragma once

#include "model/rank/pipeline/pipeline.h"

#include <QPolygonF>
#include <QRectF>

#include <vector>

namespace stepscope {

struct TreeLayout {
    struct Node {
        QRectF box;
        QRectF queue;   ///< On its outgoing edge. Empty for an inline operator.
        QPolygonF edge; ///< To its parent. Empty for a root without a queue.
    };
    std::vector<Node> nodes; ///< In the order of Pipeline::operators.
    QSizeF size;
    Qt::Orientation flow = Qt::Horizontal;
};

/// Data flows to the right where that fits `width`, and otherwise down, unless that is wider still. Edges
/// never cross. `nodeSizes` has an entry for each operator.
TreeLayout layoutTree(const Pipeline& pipeline, const std::vector<QSizeF>& nodeSizes, QSizeF queueSize,
                      qreal width);

} // namespace stepscope
