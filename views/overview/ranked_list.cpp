#include "views/overview/ranked_list.h"

#include "views/look/theme.h"

#include <QPainter>

#include <numeric>

namespace stepscope {

void RankedList::setRows(std::vector<Row> rows)
{
    m_rows = std::move(rows);
    rearrange();
}

int RankedList::arrange(int width, std::vector<Hotspot>& hotspots)
{
    const QFontMetricsF metrics(Theme::font());
    const int height = Theme::rowHeight() + 4;
    m_figureWidths.clear();
    for (const Row& row : m_rows) {
        m_figureWidths.resize(std::max<std::size_t>(m_figureWidths.size(), row.figures.size()));
        for (qsizetype column = 0; column < row.figures.size(); ++column)
            m_figureWidths[column] =
                std::max(m_figureWidths[column], metrics.horizontalAdvance(row.figures[column]) + 16);
        hotspots.push_back(
            {QRectF(2, 2 + qreal(hotspots.size()) * height, width - 4, height), row.name, row.toolTip});
    }
    return int(m_rows.size()) * height + 4;
}

void RankedList::paintPicture(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(Theme::font());
    const qreal figuresWidth = std::accumulate(m_figureWidths.begin(), m_figureWidths.end(), 0.0);
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        const Row& row = m_rows[index];
        const QRectF box = hotspots()[index].box;
        QRectF name = box.adjusted(0, 0, -figuresWidth, 0);
        painter.setPen(Qt::NoPen);
        if (row.color.isValid()) {
            painter.setBrush(row.color);
            painter.drawRoundedRect(QRectF(box.left() + 2, box.center().y() - 5, 10, 10), 2, 2);
            name.setLeft(box.left() + 20);
            painter.setBrush(theme.selection);
            painter.drawRoundedRect(
                QRectF(name.left() - 3, box.top() + 3, row.share * (name.width() + 3), box.height() - 6), 2,
                2);
        } else {
            painter.fillRect(QRectF(box.left(), box.bottom() - 1, box.width(), 1), theme.hairline);
        }
        painter.setPen(row.color.isValid() ? theme.text : theme.muted);
        painter.drawText(name, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(row.name, Qt::ElideMiddle, int(name.width())));
        qreal left = name.right();
        for (qsizetype column = 0; column < row.figures.size(); left += m_figureWidths[column++]) {
            painter.setPen(column == 0 ? theme.text : theme.muted);
            painter.drawText(QRectF(left, box.top(), m_figureWidths[column], box.height()),
                             Qt::AlignVCenter | Qt::AlignRight, row.figures[column]);
        }
    }
}

} // namespace stepscope
