#include "views/charts/diagram.h"

#include "views/look/accessible_picture.h"
#include "views/look/widgets.h"

#include <stepscope/recorder.h>

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>

namespace stepscope {

Diagram::Diagram(const QString& title)
{
    makeAccessiblePicture(*this, title, QAccessible::Graphic);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void Diagram::setSelected(std::optional<std::size_t> hotspot)
{
    m_selected = hotspot < m_hotspots.size() ? hotspot : std::nullopt;
    setAccessibleDescription(
        m_selected ? m_hotspots[*m_selected].heading + u'\n' + m_hotspots[*m_selected].text : QString());
    update();
}

void Diagram::rearrange()
{
    const std::size_t before = m_hotspots.size();
    m_hotspots.clear();
    setFixedHeight(arrange(width(), m_hotspots));
    setSelected(m_hotspots.size() == before ? m_selected : std::nullopt);
}

std::optional<std::size_t> Diagram::hotspotAt(QPointF position) const
{
    // A bar may be one pixel wide, so a near miss counts unless it hits something wide.
    std::optional<std::size_t> narrowest;
    for (std::size_t index = 0; index < m_hotspots.size(); ++index) {
        const QRectF& box = m_hotspots[index].box;
        const qreal slack = box.width() < 5 ? 2 : 0;
        if (box.adjusted(-slack, 0, slack, 0).contains(position) &&
            (!narrowest || box.width() < m_hotspots[*narrowest].box.width()))
            narrowest = index;
    }
    return narrowest;
}

void Diagram::choose(std::size_t hotspot)
{
    setSelected(hotspot);
    if (chosen)
        chosen(hotspot);
}

void Diagram::showToolTip(std::size_t hotspot, QPoint globalPosition)
{
    QToolTip::showText(globalPosition, plainToolTip(m_hotspots[hotspot].heading, m_hotspots[hotspot].text),
                       this);
}

bool Diagram::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        if (const auto hotspot = hotspotAt(help->pos()))
            showToolTip(*hotspot, help->globalPos());
        else
            QToolTip::hideText();
        return true;
    }
    if (event->type() == QEvent::FontChange ||
        (event->type() == QEvent::Resize && static_cast<QResizeEvent*>(event)->oldSize().width() != width()))
        rearrange();
    return QWidget::event(event);
}

void Diagram::paintEvent(QPaintEvent* /*event*/)
{
    STEPSCOPE_TASK("paint diagram");
    QPainter painter(this);
    paintPicture(painter);
    const Theme& theme = Theme::current();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    if (m_selected) {
        painter.setPen(QPen(hasFocus() ? theme.link : theme.text, 1.5));
        painter.drawRoundedRect(m_hotspots[*m_selected].box.adjusted(-1, -1, 1, 1), 4, 4);
    } else if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(theme.link);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    }
}

void Diagram::mousePressEvent(QMouseEvent* event)
{
    if (const auto hotspot = hotspotAt(event->position()))
        choose(*hotspot);
}

void Diagram::keyPressEvent(QKeyEvent* event)
{
    const bool forwards = event->key() == Qt::Key_Right || event->key() == Qt::Key_Down;
    const bool backwards = event->key() == Qt::Key_Left || event->key() == Qt::Key_Up;
    if (event->key() == Qt::Key_Escape && m_selected) {
        QToolTip::hideText();
        setSelected({});
    } else if ((forwards || backwards) && !m_hotspots.empty()) {
        const std::size_t count = m_hotspots.size();
        const std::size_t next = m_selected ? (*m_selected + (forwards ? 1 : count - 1)) % count : 0;
        showToolTip(next, mapToGlobal(m_hotspots[next].box.bottomLeft().toPoint()));
        choose(next);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void paintArrowHead(QPainter& painter, const QLineF& line)
{
    for (const qreal turn : {150, -150})
        painter.drawLine(QLineF::fromPolar(6, line.angle() + turn).translated(line.p2()));
}

void paintWarningSign(QPainter& painter, QPointF centre)
{
    const Theme& theme = Theme::current();
    painter.save();
    painter.translate(centre);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.error);
    painter.drawPolygon(QPolygonF({QPointF(0, -6), QPointF(6.5, 5.5), QPointF(-6.5, 5.5)}));
    painter.fillRect(QRectF(-0.7, -2, 1.4, 4), theme.canvas);
    painter.fillRect(QRectF(-0.7, 3, 1.4, 1.4), theme.canvas);
    painter.restore();
}

} // namespace stepscope
