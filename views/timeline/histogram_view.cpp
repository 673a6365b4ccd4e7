#include "views/timeline/histogram_view.h"

#include "model/core/quantities.h"
#include "views/look/widgets.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <cmath>
#include <limits>

namespace stepscope {

HistogramView::HistogramView(QWidget* parent) : QWidget(parent)
{
    setObjectName(QStringLiteral("timeline-histogram"));
    setAccessibleName(tr("Durations of the same event"));
    setMinimumWidth(140);
}

void HistogramView::setHistogram(DurationHistogram histogram, Nanos selected, const QString& title)
{
    m_histogram = std::move(histogram);
    m_selected = selected;
    m_title = title;
    QStringList bins;
    for (std::size_t bin = 0; bin < m_histogram.bins.size(); ++bin) {
        if (m_histogram.bins[bin] > 0)
            bins += describe(bin);
    }
    setAccessibleDescription(bins.join(u'\n'));
    update();
}

QRectF HistogramView::columnOf(std::size_t bin) const
{
    const double line = fontMetrics().height() + 6;
    const double step = std::min(48.0, std::floor(width() / double(m_histogram.bins.size())));
    return {double(bin) * step, line, step - 1, std::clamp(height() - 2 * line, 0.0, 6 * line)};
}

QString HistogramView::describe(std::size_t bin) const
{
    return tr("From %1 to %2: %3")
        .arg(formatDuration(m_histogram.binStart(bin)), formatDuration(m_histogram.binStart(bin + 1)),
             formatCount(m_histogram.bins[bin]));
}

void HistogramView::paintEvent(QPaintEvent* /*event*/)
{
    if (m_histogram.bins.empty())
        return;
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setPen(theme.muted);
    painter.drawText(rect().adjusted(0, 1, 0, 0), Qt::AlignTop,
                     fontMetrics().elidedText(m_title, Qt::ElideRight, width()));
    const auto fullest = double(std::ranges::max(m_histogram.bins));
    for (std::size_t bin = 0; bin < m_histogram.bins.size(); ++bin) {
        QRectF bar = columnOf(bin);
        bar.setTop(bar.bottom() -
                   std::max(2.0, std::round(double(m_histogram.bins[bin]) / fullest * bar.height())));
        if (m_histogram.bins[bin] > 0)
            painter.fillRect(bar, bin == m_histogram.binOf(m_selected)
                                      ? theme.link
                                      : Theme::mix(theme.panel, theme.muted, 0.55));
    }
    const QRectF last = columnOf(m_histogram.bins.size() - 1);
    painter.fillRect(QRectF(0, last.bottom(), last.right(), 1), theme.hairline);
    const QRectF axis(0, last.bottom() + 4, last.right(), height());
    painter.setFont(Theme::font(TextStyle::Small));
    painter.drawText(axis, Qt::AlignLeft | Qt::TextDontClip, formatDuration(m_histogram.min));
    if (m_histogram.bins.size() > 1)
        painter.drawText(axis, Qt::AlignRight, formatDuration(m_histogram.max));
    if (m_histogram.isLogarithmic() && axis.width() > 200)
        painter.drawText(axis, Qt::AlignHCenter, tr("logarithmic"));
}

bool HistogramView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text;
    for (std::size_t bin = 0; bin < m_histogram.bins.size(); ++bin) {
        if (columnOf(bin).adjusted(0, 0, 1, 0).contains(help->pos()))
            text = plainToolTip(describe(bin));
    }
    QToolTip::showText(help->globalPos(), text, this);
    return true;
}

} // namespace stepscope
