#include "views/charts/flame_graph.h"

#include "model/core/quantities.h"
#include "model/rank/device/kernel_names.h"
#include "model/rank/operators/operators.h"
#include "model/run/comparison.h"
#include "views/look/theme.h"

#include <stepscope/recorder.h>

#include <QKeyEvent>
#include <QPainter>

#include <algorithm>
#include <climits>
#include <cmath>

namespace stepscope {
namespace {

constexpr double kNarrowestBar = 2;
constexpr double kNarrowestLabel = 30;
constexpr std::uint32_t kMostRows = 400;
constexpr std::size_t kMostBars = 8000;

QString figureOf(const CallTrees& trees, const CallNode& node)
{
    if (!trees.isOfBytes)
        return node.change ? formatDelta(*node.change)
                           : formatDuration(node.parallel ? node.longest : node.total);
    if (node.change.value_or(0) == 0)
        return formatBytes(node.total);
    return QStringLiteral("%1 (%2%3)")
        .arg(formatBytes(node.total), *node.change > 0 ? u"+" : u"−", formatBytes(std::abs(*node.change)));
}

} // namespace

FlameData FlameData::of(CallTrees trees)
{
    FlameData data{.layout = layOutFlame(trees)};
    for (const CallNode& node : trees.nodes)
        data.largestChange = std::max(data.largestChange, std::abs(node.change.value_or(0)));
    data.trees = std::make_shared<CallTrees>(std::move(trees));
    return data;
}

QString nodeTitle(const CallTrees& trees, NodeId node)
{
    if (trees.nodes[node].level == 0 && trees.nameOf(node).empty())
        return FlameGraph::tr("All calls");
    const QString name = toQString(printable(trees.nameOf(node)));
    return trees.nodes[node].parallel ? FlameGraph::tr("%1 (parallel)").arg(name) : name;
}

FlameGraph::FlameGraph() : Diagram(tr("Flame graph"))
{
    setObjectName(QStringLiteral("flame-graph"));
    chosen = [this](std::size_t hotspot) {
        m_selectedNode = m_shown[hotspot];
        if (nodeChosen)
            nodeChosen(m_selectedNode);
    };
}

void FlameGraph::setData(FlameData data)
{
    m_data = std::move(data);
    m_matches.clear();
    m_selectedNode = kNoNode;
    showAll();
}

void FlameGraph::setMatches(std::vector<bool> matches)
{
    m_matches = std::move(matches);
    update();
}

void FlameGraph::selectNode(NodeId node)
{
    m_selectedNode = node;
    if (node != kNoNode && boxOf(node).isEmpty()) {
        // Its widest ancestor within which it can still be seen.
        const std::vector<FlameLayout::Bar>& bars = m_data.layout.bars;
        NodeId around = node;
        for (NodeId up = m_data.trees->nodes[node].parent;
             up != kNoNode && bars[up].width < 20 * bars[node].width &&
             bars[node].row - bars[up].row < kMostRows / 4;
             up = m_data.trees->nodes[up].parent)
            around = up;
        zoomTo(around);
    }
    markSelection();
}

QRectF FlameGraph::boxOf(NodeId node) const
{
    const auto found = std::ranges::lower_bound(m_shown, node);
    return found != m_shown.end() && *found == node ? hotspots()[found - m_shown.begin()].box : QRectF();
}

void FlameGraph::markSelection()
{
    const auto found = std::ranges::find(m_shown, m_selectedNode);
    setSelected(found == m_shown.end() ? std::nullopt : std::optional<std::size_t>(found - m_shown.begin()));
}

void FlameGraph::setView(View view)
{
    const double whole = std::max(1.0, m_data.layout.width);
    view.width = std::clamp(view.width, 1.0, whole);
    view.left = std::clamp(view.left, 0.0, whole - view.width);
    m_view = view;
    rearrange();
    markSelection();
}

void FlameGraph::zoomTo(NodeId node)
{
    if (node == kNoNode || m_data.layout.bars[node].width <= 0)
        return;
    const FlameLayout::Bar& bar = m_data.layout.bars[node];
    m_history.push_back(m_view);
    setView({bar.left, bar.width, bar.row > kMostRows / 2 ? bar.row - 1 : 0});
}

void FlameGraph::zoomAround(double x, double factor)
{
    const double part = x / width();
    setView({m_view.left + m_view.width * part * (1 - factor), m_view.width * factor, m_view.firstRow});
}

void FlameGraph::zoomBy(double factor)
{
    zoomAround(underMouse() ? mapFromGlobal(QCursor::pos()).x() : width() / 2.0, factor);
}

void FlameGraph::panBy(double screens)
{
    setView({m_view.left + screens * m_view.width, m_view.width, m_view.firstRow});
}

void FlameGraph::undoZoom()
{
    if (m_history.empty())
        return showAll();
    setView(m_history.back());
    m_history.pop_back();
}

void FlameGraph::showAll()
{
    m_history.clear();
    setView({0, m_data.layout.width});
}

QString FlameGraph::describe(NodeId id) const
{
    const CallTrees& trees = *m_data.trees;
    const CallNode& node = trees.nodes[id];
    QStringList lines;
    if (trees.isOfBytes) {
        lines << tr("%1, %2 of all")
                     .arg(formatBytes(node.total),
                          formatShare(double(node.total), double(trees.nodes.front().total)));
        if (node.change)
            lines << tr("Change: %1").arg(formatBytes(*node.change));
        return lines.join(u'\n');
    }
    if (node.parallel) {
        lines << tr("Longest call %1. It adds to no total.").arg(formatDuration(node.longest));
    } else {
        lines << tr("Total %1, %2 of its tree")
                     .arg(formatDuration(node.total),
                          formatShare(double(node.total), double(trees.nodes[trees.treeOf(id)].total)));
        if (node.level > 0)
            lines << tr("Self %1").arg(formatDuration(node.self));
    }
    if (node.count > 0)
        lines << tr("%Ln calls", nullptr, int(std::min<std::uint64_t>(node.count, INT_MAX)));
    if (node.change)
        lines << tr("%1 per step since the baseline").arg(formatDelta(*node.change));
    return lines.join(u'\n');
}

int FlameGraph::arrange(int width, std::vector<Hotspot>& hotspots)
{
    const CallTrees& trees = *m_data.trees;
    const int rowHeight = fontMetrics().height() + 5;
    const double scale = (width - 4) / m_view.width;
    double narrowest = kNarrowestBar;
    const auto boxFor = [&](NodeId id) {
        const FlameLayout::Bar& bar = m_data.layout.bars[id];
        const double left = std::max(0.0, bar.left - m_view.left) * scale;
        const double right = std::min(m_view.width, bar.left + bar.width - m_view.left) * scale;
        // Its own row is all that shows a parallel call, however short.
        const double length =
            trees.nodes[id].parallel && right > 0 ? std::max(right - left, narrowest) : right - left;
        return QRectF(2 + left, 2 + (double(bar.row) - m_view.firstRow) * rowHeight, length, rowHeight - 1);
    };
    do {
        m_shown.clear();
        for (NodeId id = 0; id < trees.nodes.size();) {
            const std::uint32_t row = m_data.layout.bars[id].row;
            const bool isSeen = boxFor(id).width() >= narrowest && row < m_view.firstRow + kMostRows;
            if (isSeen && row >= m_view.firstRow)
                m_shown.push_back(id);
            id = isSeen ? id + 1 : trees.nodes[id].end;
        }
        narrowest *= 2;
    } while (m_shown.size() > kMostBars && narrowest < width);
    narrowest /= 2;

    double bottom = 0;
    for (const NodeId id : m_shown) {
        hotspots.push_back({boxFor(id), nodeTitle(trees, id), describe(id)});
        bottom = std::max(bottom, hotspots.back().box.bottom());
    }
    return int(bottom) + 4;
}

QColor FlameGraph::fillOf(NodeId id) const
{
    const Theme& theme = Theme::current();
    const CallNode& node = m_data.trees->nodes[id];
    const QColor neutral = theme.fill(Meaning::Idle);
    if (m_data.trees->hasBaseline) {
        const Nanos change = node.change.value_or(0);
        const double strength =
            std::sqrt(double(std::abs(change)) / double(std::max<Nanos>(1, m_data.largestChange)));
        return Theme::mix(neutral, change > 0 ? theme.error : theme.fill(Meaning::Compute), strength);
    }
    if (node.level == 0)
        return neutral;
    // Most bars are host work, which one grey would not tell apart.
    const std::string_view name = m_data.trees->nameOf(id);
    const Meaning meaning = Theme::meaningOf(node.role, node.phase).value_or(Meaning::Host);
    return meaning == Meaning::Host ? theme.fillOfName(name) : theme.fill(meaning, name);
}

void FlameGraph::paintPicture(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    STEPSCOPE_TASK("paint flame graph");
    const QFontMetrics metrics(Theme::font(TextStyle::Small));
    const QRectF visible = painter.device() == this ? QRectF(visibleRegion().boundingRect()) : QRectF();
    painter.setFont(Theme::font(TextStyle::Small));
    for (std::size_t index = 0; index < m_shown.size(); ++index) {
        const Hotspot& spot = hotspots()[index];
        if (!visible.isEmpty() && !visible.intersects(spot.box))
            continue;
        const CallNode& node = m_data.trees->nodes[m_shown[index]];
        const bool isDimmed = !m_matches.empty() && !m_matches[node.name];
        const QColor fill = Theme::mix(fillOf(m_shown[index]), theme.canvas,
                                       isDimmed        ? 0.8
                                       : node.parallel ? 0.55
                                                       : 0);
        const QRect box(QPoint(qRound(spot.box.left()), int(spot.box.top())),
                        QPoint(qRound(spot.box.right()) - 2, int(spot.box.bottom()) - 1));
        painter.fillRect(box, fill);
        if (node.parallel) {
            painter.setPen(QPen(theme.muted, 1, Qt::DashLine));
            painter.setBrush(Qt::NoBrush);
            painter.drawRect(box.adjusted(0, 0, -1, -1));
        }
        // A parallel bar has its row to itself as far as its parent reaches.
        QRect room = box.adjusted(4, 0, -3, 0);
        if (node.parallel)
            room.setRight(int(boxOf(node.parent).right()) - 4);
        if (room.width() + 7 < kNarrowestLabel)
            continue;
        const QString figure = figureOf(*m_data.trees, node);
        const QString title =
            kindOf(node.role) == WorkKind::Device
                ? toQString(printable(shortKernelName(m_data.trees->nameOf(m_shown[index]))))
                : spot.heading;
        const QString name =
            m_data.trees->isOfBytes ? title.right(room.width() / 3) : title.left(room.width() / 3);
        const QString whole = name + QStringLiteral("  ") + figure;
        painter.setPen(isDimmed ? theme.muted : node.parallel ? theme.text : Theme::labelOn(fill));
        painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                         metrics.horizontalAdvance(whole) <= room.width()
                             ? whole
                             : metrics.elidedText(name,
                                                  m_data.trees->isOfBytes ? Qt::ElideLeft : Qt::ElideRight,
                                                  room.width()));
    }
}

void FlameGraph::resizeEvent(QResizeEvent* /*event*/)
{
    markSelection();
}

void FlameGraph::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (boxOf(m_selectedNode).adjusted(-2, 0, 2, 0).contains(event->position()))
        zoomTo(m_selectedNode);
    else
        showAll();
}

void FlameGraph::wheelEvent(QWheelEvent* event)
{
    constexpr double kNotch = 120;
    const QPoint turn = event->angleDelta();
    if (event->modifiers().testFlag(Qt::ControlModifier))
        zoomAround(event->position().x(), std::pow(0.8, turn.y() / kNotch));
    else if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(turn.x()) > std::abs(turn.y()))
        panBy(-0.1 * (turn.x() + turn.y()) / kNotch);
    else
        event->ignore();
}

NodeId FlameGraph::neighbour(int key) const
{
    const std::vector<CallNode>& nodes = m_data.trees->nodes;
    if (m_selectedNode == kNoNode)
        return nodes.empty() ? kNoNode : 0;
    const CallNode& node = nodes[m_selectedNode];
    if (key == Qt::Key_Up)
        return node.parent;
    if (key == Qt::Key_Down)
        return node.end > m_selectedNode + 1 ? m_selectedNode + 1 : kNoNode;
    const std::vector<NodeId> siblings = m_data.trees->childrenOf(node.parent);
    const auto place = std::size_t(std::ranges::find(siblings, m_selectedNode) - siblings.begin());
    const std::size_t next = key == Qt::Key_Right ? place + 1 : place - 1;
    return next < siblings.size() ? siblings[next] : kNoNode;
}

void FlameGraph::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_Left || key == Qt::Key_Right) {
        if (const NodeId next = neighbour(key); next != kNoNode) {
            selectNode(next);
            if (nodeChosen)
                nodeChosen(next);
        }
        return;
    }
    if (key == Qt::Key_Escape)
        m_selectedNode = kNoNode;
    Diagram::keyPressEvent(event);
}

} // namespace stepscope
