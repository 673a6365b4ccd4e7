#include "views/pipeline/tree_layout.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace stepscope {
namespace {

constexpr qreal kMargin = 3;
constexpr qreal kSiblingGap = 16;
constexpr qreal kStub = 6;      ///< Of the edge, between a node and its queue.
constexpr qreal kJunction = 16; ///< From a queue to the next node, with room for the bend and the head.

/// Lays out with x along the flow and y across it, and transposes at the end if the flow is down.
class TreeArranger {
public:
    TreeArranger(const Pipeline& pipeline, std::vector<QSizeF> sizes, QSizeF queueSize, Qt::Orientation flow)
        : m_pipeline(pipeline), m_sizes(std::move(sizes)), m_queueSize(queueSize), m_depths(m_sizes.size()),
          m_centres(m_sizes.size()), m_layout{std::vector<TreeLayout::Node>(m_sizes.size()), {}, flow}
    {
        if (flow == Qt::Vertical) {
            m_queueSize.transpose();
            for (QSizeF& size : m_sizes)
                size.transpose();
        }
        for (const QSizeF& size : m_sizes)
            m_slot = std::max(m_slot, size.height());
    }

    TreeLayout arrange(qreal width)
    {
        for (const PipelineOperator& op : m_pipeline.operators) {
            if (!op.parent)
                spread(op, 0);
        }
        placeLevels(m_layout.flow == Qt::Horizontal ? width : 0);
        for (const PipelineOperator& op : m_pipeline.operators)
            placeNode(op);
        for (const PipelineOperator& op : m_pipeline.operators)
            placeEdge(op);
        if (m_layout.flow == Qt::Vertical)
            transpose();
        return std::move(m_layout);
    }

private:
    struct Level {
        qreal left = 0;
        qreal width = 0;
        qreal gap = 0; ///< After it.
    };

    std::size_t indexOf(OperatorId id) const
    {
        return std::size_t(m_pipeline.find(id) - m_pipeline.operators.data());
    }

    /// Each source takes the next slot, and every other operator sits midway between its outer children.
    qreal spread(const PipelineOperator& op, std::size_t depth)
    {
        const std::size_t index = indexOf(op.id);
        m_depths[index] = depth;
        m_levels.resize(std::max(m_levels.size(), depth + 1));
        Level& level = m_levels[depth];
        level.width = std::max(level.width, m_sizes[index].width());
        if (op.hasQueue || op.parent)
            level.gap = std::max(level.gap, kStub + kJunction + (op.hasQueue ? m_queueSize.width() : 0));

        std::vector<qreal> children;
        children.reserve(op.children.size());
        for (const OperatorId child : op.children)
            children.push_back(spread(*m_pipeline.find(child), depth + 1));
        m_centres[index] = children.empty() ? kMargin + m_slot / 2 + m_sources++ * (m_slot + kSiblingGap)
                                            : (children.front() + children.back()) / 2;
        return m_centres[index];
    }

    /// Spare width lengthens the edges, up to a point.
    void placeLevels(qreal width)
    {
        qreal needed = 2 * kMargin;
        for (const Level& level : m_levels)
            needed += level.width + level.gap;
        const qreal spare = std::floor(std::clamp((width - needed) / qreal(m_levels.size()), 0.0, 40.0));
        qreal left = kMargin;
        for (Level& level : std::views::reverse(m_levels)) {
            level.left = left;
            level.gap += level.gap > 0 ? spare : 0;
            left += level.width + level.gap;
        }
        m_layout.size = {left + kMargin, 2 * kMargin + m_sources * (m_slot + kSiblingGap) - kSiblingGap};
    }

    void placeNode(const PipelineOperator& op)
    {
        const std::size_t index = indexOf(op.id);
        const Level& level = m_levels[m_depths[index]];
        const qreal y = std::round(m_centres[index]);
        TreeLayout::Node& node = m_layout.nodes[index];
        node.box = {level.left, y - std::round(m_sizes[index].height() / 2), level.width,
                    m_sizes[index].height()};
        const qreal spare = level.gap - kStub - kJunction - m_queueSize.width();
        if (op.hasQueue)
            node.queue = {
                {node.box.right() + kStub + std::round(spare / 2), y - std::round(m_queueSize.height() / 2)},
                m_queueSize};
    }

    void placeEdge(const PipelineOperator& op)
    {
        if (!op.parent && !op.hasQueue)
            return;
        const std::size_t index = indexOf(op.id);
        TreeLayout::Node& node = m_layout.nodes[index];
        const qreal from = std::round(m_centres[index]) + 0.5;
        const qreal to = op.parent ? std::round(m_centres[indexOf(*op.parent)]) + 0.5 : from;
        const qreal end = node.box.right() + m_levels[m_depths[index]].gap - 1;
        const qreal bend = end - 10.5;
        node.edge = QPolygonF({{node.box.right(), from}, {bend, from}, {bend, to}, {end, to}});
    }

    void transpose()
    {
        const auto flip = [](QRectF& box) { box = {box.topLeft().transposed(), box.size().transposed()}; };
        for (TreeLayout::Node& node : m_layout.nodes) {
            flip(node.box);
            flip(node.queue);
            for (QPointF& point : node.edge)
                point = point.transposed();
        }
        m_layout.size.transpose();
    }

    const Pipeline& m_pipeline;
    std::vector<QSizeF> m_sizes;
    QSizeF m_queueSize;
    std::vector<std::size_t> m_depths;
    std::vector<qreal> m_centres;
    std::vector<Level> m_levels; ///< From the roots.
    qreal m_slot = 0;
    qreal m_sources = 0;
    TreeLayout m_layout;
};

} // namespace

TreeLayout layoutTree(const Pipeline& pipeline, const std::vector<QSizeF>& nodeSizes, QSizeF queueSize,
                      qreal width)
{
    TreeLayout across = TreeArranger(pipeline, nodeSizes, queueSize, Qt::Horizontal).arrange(width);
    if (across.size.width() <= width)
        return across;
    TreeLayout down = TreeArranger(pipeline, nodeSizes, queueSize, Qt::Vertical).arrange(width);
    return down.size.width() < across.size.width() ? down : across;
}

} // namespace stepscope
