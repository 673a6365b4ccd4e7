#include "views/pipeline/tree_diagram.h"

#include "model/core/quantities.h"
#include "model/core/text.h"
#include "views/look/theme.h"

#include <QEvent>
#include <QPainter>
#include <QScrollArea>
#include <QScrollBar>

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

constexpr qreal kPadding = 8;
constexpr qreal kSignWidth = 17;

qreal lineHeight()
{
    return std::ceil(QFontMetricsF(Theme::font(TextStyle::Small)).height()) + 1;
}

QString percentText(std::optional<double> percent)
{
    return percent ? formatShare(*percent, 100) : QStringLiteral("–");
}

void paintQueue(QPainter& painter, const PipelineOperator& op, const QRectF& box)
{
    const Theme& theme = Theme::current();
    painter.setPen(theme.hairline);
    painter.setBrush(theme.canvas);
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    QRectF gauge(box.left() + 5, box.bottom() - 9, box.width() - 10, 5);
    painter.fillRect(gauge, theme.fill(Meaning::Idle));
    gauge.setWidth(gauge.width() * std::clamp(op.usage.value_or(0), 0.0, 1.0));
    painter.fillRect(gauge, theme.fill(Meaning::Input));
    painter.setFont(Theme::font(TextStyle::Small));
    painter.setPen(theme.text);
    painter.drawText(box.adjusted(0, 1, 0, -9), Qt::AlignCenter, percentText(op.usagePercent));
}

} // namespace

TreeDiagram::TreeDiagram() : Diagram(tr("Pipeline operators")), m_frame(new QScrollArea)
{
    setObjectName(QStringLiteral("tree-diagram"));
    m_frame->setFrameShape(QFrame::NoFrame);
    m_frame->setFocusPolicy(Qt::NoFocus);
    m_frame->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_frame->setWidgetResizable(true);
    m_frame->setWidget(this);
    m_frame->viewport()->installEventFilter(this);
    setAutoFillBackground(false);
    m_frame->viewport()->setAutoFillBackground(false);
}

QWidget* TreeDiagram::frame() const
{
    return m_frame;
}

bool TreeDiagram::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        rearrange();
    return false;
}

void TreeDiagram::setPipeline(std::shared_ptr<const Pipeline> pipeline, std::vector<Bottleneck> bottlenecks)
{
    m_pipeline = std::move(pipeline);
    m_bottlenecks = std::move(bottlenecks);
    rearrange();
}

void TreeDiagram::selectOperator(OperatorId id)
{
    // An operator's queue comes after its node.
    const auto last = std::find(m_operators.rbegin(), m_operators.rend(), id);
    setSelected(last == m_operators.rend() ? std::nullopt
                                           : std::optional(std::size_t(m_operators.rend() - last - 1)));
}

QStringList TreeDiagram::figuresOf(const PipelineOperator& op)
{
    if (op.workers <= 0)
        return {tr("inline")};
    QStringList figures{tr("%Ln workers", nullptr, int(op.workers))};
    if (op.cpuPerWorker)
        figures << (op.workers > 1 ? tr("%1 CPU each") : tr("%1 CPU")).arg(percentText(op.cpuPerWorker));
    return figures;
}

QString TreeDiagram::queueText(const PipelineOperator& op)
{
    return tr("%1 full on average\nEmpty in %2 of the samples\nClick to chart its depth.")
        .arg(percentText(op.usagePercent), percentText(op.emptyPercent));
}

QString TreeDiagram::findingsText(OperatorId id) const
{
    QString text;
    for (const Bottleneck& found : m_bottlenecks) {
        if (found.op == id)
            text += QStringLiteral("\n\n") +
                    (found.verdict ? tr("This is the bottleneck.") + u' ' : QString()) + found.evidence +
                    u'\n' + found.advice;
    }
    return text;
}

int TreeDiagram::arrange(int /*width*/, std::vector<Hotspot>& hotspots)
{
    m_operators.clear();
    m_layout = {};
    if (!m_pipeline)
        return 0;
    const QFontMetricsF strong(Theme::font(TextStyle::Strong));
    const QFontMetricsF small(Theme::font(TextStyle::Small));
    std::vector<QSizeF> sizes;
    for (const PipelineOperator& op : m_pipeline->operators) {
        qreal width = strong.horizontalAdvance(toQString(op.name())) +
                      (findingsText(op.id).isEmpty() ? 0 : kSignWidth) +
                      small.horizontalAdvance(QStringLiteral(" %1").arg(op.id)) + 2;
        const QStringList figures = figuresOf(op);
        for (const QString& figure : figures)
            width = std::max(width, small.horizontalAdvance(figure));
        sizes.emplace_back(std::ceil(std::min(width, 12 * lineHeight())) + 2 * kPadding,
                           qreal(figures.size() + 1) * lineHeight() + 2 * kPadding);
    }
    const QSizeF queueSize(std::ceil(small.horizontalAdvance(percentText(100))) + 8, lineHeight() + 11);
    const int room = m_frame->viewport()->width();
    m_layout = layoutTree(*m_pipeline, sizes, queueSize, room);

    // In the order in which the data flows, for the arrow keys.
    for (std::size_t index = sizes.size(); index-- > 0;) {
        const PipelineOperator& op = m_pipeline->operators[index];
        const QString title = toQString(op.title());
        hotspots.push_back(
            {m_layout.nodes[index].box, title, figuresOf(op).join(u'\n') + findingsText(op.id)});
        if (op.hasQueue)
            hotspots.push_back(
                {m_layout.nodes[index].queue, tr("Output queue of %1").arg(title), queueText(op)});
        m_operators.resize(hotspots.size(), op.id);
    }
    const QSize size = m_layout.size.toSize();
    setMinimumWidth(size.width());
    m_frame->setFixedHeight(size.height() +
                            (size.width() > room ? m_frame->horizontalScrollBar()->sizeHint().height() : 0));
    return size.height();
}

void TreeDiagram::paintNode(QPainter& painter, const PipelineOperator& op, const QRectF& box) const
{
    const Theme& theme = Theme::current();
    const bool isMarked = std::ranges::contains(m_bottlenecks, op.id, &Bottleneck::op);
    const bool isVerdict = std::ranges::any_of(
        m_bottlenecks, [&op](const Bottleneck& found) { return found.op == op.id && found.verdict; });
    painter.setPen(isVerdict ? QPen(theme.error, 1.5) : QPen(Qt::NoPen));
    painter.setBrush(isVerdict ? Theme::mix(theme.panel, theme.error, 0.08) : theme.panel);
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);

    const QStringList figures = figuresOf(op);
    QRectF line(box.left() + kPadding,
                std::round(box.center().y() - qreal(figures.size() + 1) * lineHeight() / 2),
                box.width() - 2 * kPadding, lineHeight());
    painter.setFont(Theme::font(TextStyle::Small));
    painter.setPen(theme.muted);
    QRectF id;
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, QString::number(op.id), &id);
    for (qsizetype index = 0; index < figures.size(); ++index)
        painter.drawText(line.translated(0, qreal(index + 1) * lineHeight() + 1), Qt::AlignVCenter,
                         figures[index]);
    if (isMarked) {
        paintWarningSign(painter, {line.left() + 6, line.center().y()});
        line.setLeft(line.left() + kSignWidth);
    }
    line.setRight(id.left());
    painter.setFont(Theme::font(TextStyle::Strong));
    painter.setPen(theme.text);
    painter.drawText(line, Qt::AlignVCenter | Qt::TextDontClip,
                     painter.fontMetrics().elidedText(toQString(printable(op.name())), Qt::ElideMiddle,
                                                      int(line.width())));
}

void TreeDiagram::paintPicture(QPainter& painter) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Theme::current().muted);
    for (const TreeLayout::Node& node : m_layout.nodes) {
        if (node.edge.isEmpty())
            continue;
        painter.drawPolyline(node.edge);
        paintArrowHead(painter, {node.edge[node.edge.size() - 2], node.edge.back()});
    }
    for (std::size_t index = 0; index < m_layout.nodes.size(); ++index) {
        const PipelineOperator& op = m_pipeline->operators[index];
        paintNode(painter, op, m_layout.nodes[index].box);
        if (op.hasQueue)
            paintQueue(painter, op, m_layout.nodes[index].queue);
    }
}

} // namespace stepscope
