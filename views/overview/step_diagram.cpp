#include "views/overview/step_diagram.h"

#include "model/core/quantities.h"

#include <QPainter>

namespace stepscope {
namespace {

QFont labelFont()
{
    QFont font = Theme::font(TextStyle::Small);
    font.setWeight(QFont::Medium);
    return font;
}

void paintGap(QPainter& painter, const StepLayout::Shape& gap)
{
    const qreal y = gap.box.bottom() - 6.5;
    const QLineF line(gap.box.left() + 2, y, gap.box.right() - 3, y);
    painter.setPen(Theme::current().muted);
    painter.drawLine(line);
    paintArrowHead(painter, line);
    paintArrowHead(painter, {line.p2(), line.p1()});
    painter.drawText(gap.box.adjusted(0, 0, 0, -7), Qt::AlignHCenter | Qt::AlignBottom | Qt::TextDontClip,
                     gap.label);
}

} // namespace

QColor colorOf(StepPart part, const Theme& theme)
{
    switch (part) {
    case StepPart::Interval:
        return theme.fill(Meaning::Input);
    case StepPart::Backward:
        return theme.fill(Meaning::Backward);
    case StepPart::Tail:
    case StepPart::Optimizer:
        return theme.fill(Meaning::Optimizer);
    case StepPart::BeforeOptimizer:
    case StepPart::AfterOptimizer:
        return Theme::mix(theme.fill(Meaning::Optimizer), theme.canvas, 0.55);
    case StepPart::Communication:
        return theme.fill(Meaning::Communication);
    default:
        return theme.fill(Meaning::Compute);
    }
}

StepDiagram::StepDiagram() : Diagram(tr("Step trace"))
{
    setObjectName(QStringLiteral("step-diagram"));
}

void StepDiagram::setPicture(StepPicture picture)
{
    m_picture = std::move(picture);

    rearrange();
}

int StepDiagram::arrange(int width, std::vector<Hotspot>& hotspots)
{
    m_layout = layoutStep(m_picture, width, QFontMetricsF(labelFont()));
    for (const StepLayout::Shape& shape : m_layout.shapes) {
        const StepItem& item = shape.item;
        hotspots.push_back({shape.box, itemTitle(item),
                            tr("%1 ms, %2 of the step\nStarts at %3 ms")
                                .arg(formatScaled(item.duration, 6),
                                     formatShare(double(item.duration), double(m_picture.total)),
                                     formatScaled(item.start, 6))});
    }
    return m_layout.height;
}

void StepDiagram::paintBar(QPainter& painter, const StepLayout::Shape& shape)
{
    const QColor fill = colorOf(shape.item.part, Theme::current());
    if (shape.box.width() < 5) {
        painter.fillRect(shape.box, fill);
        return;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(shape.box.adjusted(0, 0, -1, 0), 2, 2);
    painter.setPen(Theme::labelOn(fill));
    painter.drawText(shape.box, Qt::AlignCenter, shape.label);
}

void StepDiagram::paintPicture(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(labelFont());
    for (const StepLayout::Shape& shape : m_layout.shapes) {
        if (shape.item.part != StepPart::Gap)
            paintBar(painter, shape);
    }
    painter.setFont(Theme::font(TextStyle::Small));
    for (const StepLayout::Shape& shape : m_layout.shapes) {
        if (shape.item.part == StepPart::Gap)
            paintGap(painter, shape);
    }
    painter.setPen(Theme::mix(theme.muted, theme.canvas, 0.3));
    for (const StepLayout::Callout& callout : m_layout.callouts)
        painter.drawLine(callout.leader);
    for (const StepLayout::Callout& callout : m_layout.callouts) {
        painter.fillRect(callout.box, theme.canvas);
        painter.setPen(callout.muted ? theme.muted : theme.text);
        const bool isLeft = callout.box.left() < callout.leader.x1();
        painter.drawText(callout.box, Qt::AlignVCenter | (isLeft ? Qt::AlignRight : Qt::AlignLeft),
                         callout.text);
    }
    painter.setPen(theme.hairline);
    painter.drawLine(m_layout.axis);
    painter.setPen(theme.muted);
    for (const StepLayout::Tick& tick : m_layout.ticks) {
        painter.drawLine(QLineF(tick.x, m_layout.axis.y1(), tick.x, m_layout.axis.y1() + 3));
        painter.drawText(tick.label.box, Qt::AlignCenter, tick.label.text);
    }
    for (const StepLayout::Text& title : m_layout.rowTitles)
        painter.drawText(title.box, Qt::AlignVCenter, title.text);
}

} // namespace stepscope
