#include "views/operators/ranked_bars.h"

#include "model/core/text.h"
#include "views/look/theme.h"

#include <QPainter>

#include <algorithm>

namespace stepscope {
namespace {

constexpr int kRowsPerColumn = 7;
constexpr int kNarrowestColumn = 370;
constexpr int kWidestColumn = 480;
constexpr int kRoomForFigures = 130;
constexpr int kLettersShown = 200;
constexpr double kNameShare = 0.62;
constexpr int kColumnGap = 32;
constexpr int kGap = 8;

} // namespace

void RankedBars::setBars(std::vector<RankedBar> bars)
{
    m_bars = std::move(bars);
    setSelected({});
    rearrange();
}

int RankedBars::arrange(int width, std::vector<Hotspot>& hotspots)
{
    int longest = 0;
    for (const RankedBar& bar : m_bars)
        longest = std::max(longest, fontMetrics().horizontalAdvance(bar.name.left(kLettersShown)));
    const int needed = std::max(kNarrowestColumn, int(longest / kNameShare) + kRoomForFigures);
    const int fitting = std::max(1, (width + kColumnGap) / (std::min(needed, kWidestColumn) + kColumnGap));
    const int count = std::min(int(m_bars.size()), fitting * kRowsPerColumn);
    const int columns = std::max(std::min(2, fitting), (count + kRowsPerColumn - 1) / kRowsPerColumn);
    const int rows = (count + columns - 1) / columns;
    const int pitch = (width - 4 + kColumnGap) / columns;
    const int height = Theme::rowHeight() - 2;
    for (int index = 0; index < count; ++index) {
        const RankedBar& bar = m_bars[index];
        hotspots.push_back(
            {QRect(2 + index / rows * pitch, 2 + index % rows * height, pitch - kColumnGap, height), bar.name,
             bar.share.isEmpty() ? bar.figure : bar.figure + QStringLiteral(" · ") + bar.share});
    }
    return rows * height + 4;
}

void RankedBars::paintPicture(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    const QFontMetrics metrics = fontMetrics();
    int figureWidth = 0;
    int shareWidth = 0;
    for (const RankedBar& bar : m_bars) {
        figureWidth = std::max(figureWidth, metrics.horizontalAdvance(bar.figure) + kGap);
        shareWidth =
            std::max(shareWidth, bar.share.isEmpty() ? 0 : metrics.horizontalAdvance(bar.share) + 2 * kGap);
    }
    painter.setFont(font());
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t index = 0; index < hotspots().size(); ++index) {
        const RankedBar& bar = m_bars[index];
        const QRectF box = hotspots()[index].box;
        const qreal room = box.width() - figureWidth - shareWidth;
        const QRectF name(box.topLeft(), QSizeF(room * kNameShare, box.height()));
        const qreal length = (room - name.width() - kGap) * bar.value / std::max(m_bars.front().value, 1e-9);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.fill(Theme::meaningOf(bar.role, bar.phase).value_or(Meaning::Host)));
        painter.drawRoundedRect(QRectF(name.right() + kGap, box.center().y() - 5, std::max(1.5, length), 10),
                                2, 2);
        painter.setPen(theme.text);
        const QString text = toQString(printable(bar.name.left(kLettersShown).toStdString()));
        painter.drawText(name, Qt::AlignVCenter | Qt::TextSingleLine,
                         metrics.elidedText(text, Qt::ElideMiddle, int(name.width())));
        painter.drawText(box.adjusted(0, 0, -shareWidth, 0), Qt::AlignVCenter | Qt::AlignRight, bar.figure);
        painter.setPen(theme.muted);
        painter.drawText(box, Qt::AlignVCenter | Qt::AlignRight, bar.share);
    }
}

} // namespace stepscope
