#include "views/charts/flow_diagram.h"

#include "views/look/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

void paintGauge(QPainter& painter, const QRectF& gauge, double fill)
{
    const Theme& theme = Theme::current();
    const qreal pitch = gauge.width() / 10;
    painter.setPen(Qt::NoPen);
    for (int square = 0; square < 10; ++square) {
        painter.setBrush(theme.fill(square < std::lround(10 * fill) ? Meaning::Input : Meaning::Idle));
        painter.drawRoundedRect(
            QRectF(gauge.left() + square * pitch + 1, gauge.top(), pitch - 3, gauge.height()), 2, 2);
    }
}

void paintStage(QPainter& painter, const FlowStage& stage, const FlowLayout::Box& box)
{
    const Theme& theme = Theme::current();
    painter.setPen(stage.atFault ? QPen(theme.error) : QPen(Qt::NoPen));
    painter.setBrush(theme.panel);
    painter.drawRoundedRect(box.frame.adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
    if (stage.fill)
        paintGauge(painter, box.gauge, *stage.fill);

    painter.setFont(Theme::font(TextStyle::Strong));
    painter.setPen(theme.text);
    const qreal signWidth = stage.atFault ? 19 : 0;
    const QRectF room = box.title.adjusted(signWidth, 0, 0, 0);
    QRectF title;
    painter.drawText(room, Qt::AlignCenter,
                     painter.fontMetrics().elidedText(stage.title, Qt::ElideRight, int(room.width())),
                     &title);
    if (stage.atFault)
        paintWarningSign(painter, {title.left() - 12, room.center().y()});
    painter.setFont(Theme::font(TextStyle::Small));
    for (bool marks = stage.atFault; const auto& [text, row] : box.figures) {
        painter.setPen(std::exchange(marks, false) ? theme.error : theme.muted);
        painter.drawText(row, Qt::AlignCenter, text);
    }
}

QFont adviceFont()
{
    QFont font = Theme::font(TextStyle::Small);
    font.setWeight(QFont::DemiBold);
    return font;
}

void paintNote(QPainter& painter, const FlowStage& stage, const FlowLayout::Note& note)
{
    const Theme& theme = Theme::current();
    const QColor fill = theme.isDark ? theme.fill(Meaning::Idle) : theme.text;
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(note.frame, 5, 5);
    painter.drawPolygon(QPolygonF({note.tip, note.tip + QPointF(7, 7), note.tip + QPointF(-7, 7)}));
    painter.setPen(Theme::labelOn(fill));
    painter.setFont(Theme::font(TextStyle::Small));
    painter.drawText(note.evidence, Qt::TextWordWrap, stage.evidence);
    painter.setFont(adviceFont());
    painter.drawText(note.advice, Qt::TextWordWrap, stage.advice);
}

} // namespace

FlowDiagram::FlowDiagram() : Diagram(tr("Data pipeline"))
{
    setObjectName(QStringLiteral("flow-diagram"));
}

void FlowDiagram::setStages(std::vector<FlowStage> stages)
{
    m_stages = std::move(stages);
    rearrange();
}

int FlowDiagram::arrange(int width, std::vector<Hotspot>& hotspots)
{
    m_layout = layoutFlow(m_stages, width, QFontMetricsF(Theme::font(TextStyle::Small)),
                          QFontMetricsF(adviceFont()));
    for (std::size_t index = 0; index < m_stages.size(); ++index) {
        const FlowStage& stage = m_stages[index];
        QStringList lines = stage.figures + QStringList{stage.evidence, stage.advice};
        lines.removeAll(QString());
        hotspots.push_back({m_layout.boxes[index].frame, stage.title, lines.join(u'\n')});
    }
    return m_layout.height;
}

void FlowDiagram::paintPicture(QPainter& painter) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t index = 0; index < m_stages.size(); ++index)
        paintStage(painter, m_stages[index], m_layout.boxes[index]);
    painter.setPen(QPen(Theme::current().muted, 1.2));
    for (const QLineF& arrow : m_layout.arrows) {
        painter.drawLine(arrow);
        paintArrowHead(painter, arrow);
    }
    if (m_layout.note)
        paintNote(painter, m_stages[m_layout.note->stage], *m_layout.note);
}

QString flowExplanation(const std::vector<FlowStage>& stages)
{
    if (!stages.empty() && !std::ranges::contains(stages, InputStage::HostQueue, &FlowStage::stage))
        return FlowDiagram::tr(
            "The training loop gets each batch from the data loader and copies it to the device. The loader is marked when the step waits over 5% of its time for it, and the transfer when copies take over 10%.");
    QString text = FlowDiagram::tr(
        "Batches go from data processing into the host queue, are sent into the device queue, and are taken from there by the get-next operator. Which queue runs empty locates the slow stage.\n"
        "With a long step interval, an empty device queue points to processing or the transfer; a stocked one points to get-next itself.\n"
        "A mostly empty host queue then points to processing, and a stocked one to the transfer.");
    if (stages.empty())
        return text;
    text += u'\n' + FlowDiagram::tr("The operators' timings allow a closer look.") + u'\n';
    for (const FlowStage& stage : stages) {
        if (stage.fill)
            text +=
                u'\n' + FlowDiagram::tr("%1: %2").arg(stage.title, stage.figures.join(QStringLiteral(" · ")));
    }
    return text;
}

} // namespace stepscope
