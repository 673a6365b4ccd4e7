#include "views/charts/stacked_rows.h"

#include "views/look/theme.h"

#include <QPainter>

#include <algorithm>

namespace stepscope {
namespace {

constexpr int kBetweenRows = 8;

} // namespace

void StackedRows::setRows(std::vector<Row> rows)
{
    m_rows = std::move(rows);
    rearrange();
}

int StackedRows::arrange(int width, std::vector<Hotspot>& hotspots)
{
    const QFontMetricsF metrics(Theme::font());
    qreal names = 0;
    qreal figures = 0;
    double longest = 0;
    for (const Row& row : m_rows) {
        names = std::max(names, metrics.horizontalAdvance(row.name) + 16);
        figures = std::max(figures, metrics.horizontalAdvance(row.figure) + 12);
        double sum = 0;
        for (const Part& part : row.parts)
            sum += part.value;
        longest = std::max(longest, sum);
    }
    qreal top = 2;
    for (const Row& row : m_rows) {
        qreal left = names;
        for (const Part& part : row.parts) {
            const qreal length =
                longest > 0 ? part.value / longest * std::max(1.0, width - names - figures) : 0;
            hotspots.push_back({QRectF(left, top, length, m_barHeight), part.name, part.figure});
            left += length;
        }
        top += m_barHeight + kBetweenRows;
    }
    return int(top) - (m_rows.empty() ? 0 : kBetweenRows - 2);
}

void StackedRows::paintPicture(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    painter.setFont(Theme::font());
    auto hotspot = hotspots().begin();
    for (qreal top = 2; const Row& row : m_rows) {
        QRectF line(0, top, width(), m_barHeight);
        painter.setPen(theme.muted);
        painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine, row.name);
        for (const Part& part : row.parts) {
            const QRectF box = (hotspot++)->box;
            painter.fillRect(box.adjusted(0, 0, box.width() > 2 ? -1 : 0, 0), part.color);
            line.setLeft(box.right() + 8);
            painter.setPen(Theme::labelOn(part.color));
            for (const QString& caption : {part.name + u' ' + part.figure, part.name}) {
                if (painter.fontMetrics().horizontalAdvance(caption) + 16 < box.width()) {
                    painter.drawText(box.adjusted(8, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                                     caption);
                    break;
                }
            }
        }
        painter.setPen(theme.text);
        painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine, row.figure);
        top += m_barHeight + kBetweenRows;
    }
}

} // namespace stepscope
