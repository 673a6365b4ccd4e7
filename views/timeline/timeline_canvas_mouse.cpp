// What the wheel, hovering, clicks and drags do on the canvas.
#include "views/timeline/timeline_canvas.h"

#include "model/timeline/slice_lookup.h"

#include <QMenu>
#include <QMouseEvent>
#include <QToolTip>

#include <cmath>

namespace stepscope {
namespace {

constexpr double kZoomPerNotch = 0.75;
constexpr double kEdgeReach = 4;

} // namespace

void TimelineCanvas::wheelEvent(QWheelEvent* event)
{
    m_pointer = event->position();
    const QPointF notches = QPointF(event->angleDelta()) / 120;
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        zoom(std::pow(kZoomPerNotch, notches.y()));
        return;
    }
    QPointF pixels =
        event->pixelDelta().isNull() ? notches * 3 * m_scene.metrics.lane : QPointF(event->pixelDelta());
    if (event->modifiers().testFlag(Qt::ShiftModifier) && pixels.x() == 0)
        pixels = pixels.transposed();
    if (std::abs(pixels.x()) > std::abs(pixels.y())) {
        m_state.moveView(m_state.view().panned(-pixels.x() / m_scene.plot().width()));
        return;
    }
    RowLayout::PaneIndex pane = m_scene.rows.paneAt(int(event->position().y()));
    if (m_scene.rows.mostOffset(pane) == 0)
        pane = RowLayout::Scrolling;
    scrollTo(pane, m_scene.rows.offset(pane) - std::llround(pixels.y()));
}

std::optional<Nanos> TimelineCanvas::oppositeEdgeAt(QPointF point) const
{
    if (!m_state.range() || point.x() < m_scene.metrics.names)
        return std::nullopt;
    const TimeSpan span = m_state.range()->span;
    if (std::abs(m_scene.xOf(span.end) - point.x()) <= kEdgeReach)
        return span.begin;
    return std::abs(m_scene.xOf(span.begin) - point.x()) <= kEdgeReach ? std::optional(span.end)
                                                                       : std::nullopt;
}

void TimelineCanvas::hover(std::optional<QPointF> point)
{
    m_pointer = point;
    const auto hit = point ? m_scene.hitAt(*point) : std::nullopt;
    setCursor(point && oppositeEdgeAt(*point) ? Qt::SizeHorCursor : Qt::ArrowCursor);
    const QRectF box = hit ? hit->box : QRectF();
    if (box != m_hovered) {
        update(m_hovered.toAlignedRect().adjusted(-2, -2, 2, 2));
        update(box.toAlignedRect().adjusted(-2, -2, 2, 2));
        m_hovered = box;
    }
    if (point && (hit || QToolTip::isVisible()))
        QToolTip::showText(mapToGlobal(point->toPoint()), m_scene.toolTipAt(*point), this);
}

void TimelineCanvas::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton && event->button() != Qt::MiddleButton)
        return;
    const QPointF point = event->position();
    Drag drag{.start = point, .view = m_state.view(), .offset = m_scene.rows.offset(RowLayout::Scrolling)};
    if (const PlacedRow* placed = m_scene.rows.rowAt(int(point.y())))
        drag.row = placed->row;
    if (event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier)) {
        drag.kind = Drag::Kind::Pan;
    } else if (point.x() < m_scene.metrics.names) {
        drag.kind = Drag::Kind::Row;
    } else if (const auto edge = oppositeEdgeAt(point)) {
        drag.anchor = *edge;
        drag.keepsRows = true;
    } else {
        drag.anchor = event->modifiers().testFlag(Qt::AltModifier)
                          ? m_state.view().timeAt(m_scene.shareAt(point.x()))
                          : m_scene.snappedTimeAt(point);
    }
    m_drag = drag;
}

void TimelineCanvas::dragRange(const QMouseEvent& event, bool isDone)
{
    const QRect plot = m_scene.plot();
    const QPointF point(std::clamp<double>(event.position().x(), plot.left(), plot.left() + plot.width()),
                        event.position().y());
    const Nanos time = event.modifiers().testFlag(Qt::AltModifier)
                           ? m_state.view().timeAt(m_scene.shareAt(point.x()))
                           : m_scene.snappedTimeAt(point);
    MeasuredRange range{{std::min(time, m_drag->anchor), std::max(time, m_drag->anchor)}};
    if (m_drag->keepsRows && m_state.range()) {
        range.rows = m_state.range()->rows;
    } else if (const auto from = m_drag->row ? m_scene.rows.indexOf(*m_drag->row) : std::nullopt) {
        const std::vector<TrackRow>& rows = m_scene.rows.rows();
        const PlacedRow* under =
            m_scene.rows.rowAt(std::clamp(int(point.y()), m_scene.metrics.ruler, height() - 1));
        const std::size_t to = under ? under->index : rows.size() - 1;
        range.rows.assign(rows.data() + std::min(*from, to), rows.data() + std::max(*from, to) + 1);
    }
    m_state.clearSelection();
    if (isDone && range.span.begin == range.span.end)
        m_state.setRange(std::nullopt);
    else
        m_state.setRange(std::move(range), !isDone);
}

void TimelineCanvas::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_drag) {
        hover(event->position());
        return;
    }
    m_pointer = event->position();
    const QPointF moved = event->position() - m_drag->start;
    m_drag->hasMoved |= moved.manhattanLength() >= kEdgeReach;
    if (!m_drag->hasMoved)
        return;
    m_hovered = {};
    if (m_drag->kind == Drag::Kind::Pan) {
        setCursor(Qt::ClosedHandCursor);
        m_state.moveView(m_drag->view.panned(-moved.x() / m_scene.plot().width()));
        scrollTo(RowLayout::Scrolling, m_drag->offset - std::llround(moved.y()));
    } else if (m_drag->kind == Drag::Kind::Range) {
        dragRange(*event, false);
    } else if (const PlacedRow* under = m_scene.rows.rowAt(int(event->position().y()));
               under && m_drag->row) {
        if (under->row.isSame(*m_drag->row))
            m_drag->target.reset();
        else if (areSiblings(*m_state.ranks()[under->row.rank].outline, *m_drag->row, under->row))
            m_drag->target = *under;
        update();
    }
}

void TimelineCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (!m_drag)
        return;
    if (!m_drag->hasMoved) {
        if (event->button() == Qt::LeftButton)
            click(m_drag->start);
    } else if (m_drag->kind == Drag::Kind::Range) {
        dragRange(*event, true);
    } else if (m_drag->target) {
        const TrackRow row = *m_drag->row;
        m_state.edit(row.rank, [&](Notebook& notebook) {
            moveRow(notebook.tracks, *m_state.ranks()[row.rank].outline, row, m_drag->target->row);
        });
    }
    m_drag.reset();
    unsetCursor();
}

void TimelineCanvas::click(QPointF point)
{
    const PlacedRow* placed = m_scene.rows.rowAt(int(point.y()));
    const auto hit = m_scene.hitAt(point);
    if (const auto flag = m_scene.flagAt(point)) {
        m_state.clearSelection();
        m_state.setRange(MeasuredRange{flag->span});
    } else if (hit) {
        const auto lookup = [shown = m_scene.rankOf(hit->band), hit = *hit](
                                const ShownRank*, const std::optional<SliceRef>&, const std::stop_token&) {
            return longestWithin(shown, hit.band.track, hit.band.lane, {hit.piece.start, hit.piece.end},
                                 hit.label);
        };
        m_state.select(lookup, TimelineState::Follow::Stay);
    } else if (placed && m_scene.canFold(placed->row) &&
               (point.x() < m_scene.metrics.names || placed->row.kind != RowKind::Track ||
                placed->row.collapsed)) {
        const TrackRow row = placed->row;
        m_state.setCollapsed(row, !row.collapsed);
    } else {
        m_state.clearSelection();
        m_state.setRange(std::nullopt);
    }
}

void TimelineCanvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    const auto hit = m_scene.hitAt(event->position());
    if (!hit || event->button() != Qt::LeftButton)
        mousePressEvent(event);
    else if (hit->piece.end > hit->piece.start)
        m_state.jumpTo(
            Viewport::around(m_scene.rankOf(hit->band).toAxis({hit->piece.start, hit->piece.end}), 0.8));
}

void TimelineCanvas::contextMenuEvent(QContextMenuEvent* event)
{
    const PlacedRow* placed =
        event->reason() == QContextMenuEvent::Mouse ? m_scene.rows.rowAt(event->pos().y()) : nullptr;
    m_menuRow = placed ? std::optional(placed->row) : currentRow();
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    connect(menu, &QObject::destroyed, &m_keyTimer, [this] { m_menuRow.reset(); });
    emit menuOpening(menu);
    menu->popup(event->globalPos());
}

} // namespace stepscope
