#include "views/look/legend.h"

#include "views/look/theme.h"

#include <QPainter>

namespace stepscope {
namespace {

constexpr int kSquare = 11;
constexpr int kTextIndent = kSquare + 6;
constexpr int kGap = 18;

} // namespace

Legend::Legend(QWidget* parent) : QWidget(parent)
{
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
}

void Legend::setEntries(std::vector<Entry> entries)
{
    m_entries = std::move(entries);
    std::erase_if(m_entries, [](const Entry& entry) { return entry.name.isEmpty(); });
    updateGeometry();
    update();
}

QSize Legend::sizeHint() const
{
    int width = 0;
    for (const Entry& entry : m_entries)
        width += kGap + kTextIndent + fontMetrics().horizontalAdvance(entry.name);
    return {std::max(0, width - kGap + 2), Theme::rowHeight()};
}

void Legend::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    int x = 0;
    for (const Entry& entry : m_entries) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(entry.color);
        painter.drawRoundedRect(x, (height() - kSquare) / 2, kSquare, kSquare, 2, 2);
        painter.setPen(Theme::current().muted);
        painter.drawText(rect().adjusted(x + kTextIndent, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                         entry.name);
        x += kGap + kTextIndent + fontMetrics().horizontalAdvance(entry.name);
    }
}

} // namespace stepscope
