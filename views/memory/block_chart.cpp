#include "views/memory/block_chart.h"

#include "model/core/quantities.h"
#include "model/rank/memory/block_kinds.h"
#include "views/look/accessible_picture.h"
#include "views/look/widgets.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>
#include <ranges>

namespace stepscope {
namespace {

constexpr int kShortestDrag = 5;
constexpr int kShortestRise = 24; ///< A flatter drag zooms in time alone.
constexpr std::int64_t kFewestBytes = 512;

std::int64_t ceilingOf(const MemoryPicture& picture)
{
    std::int64_t highest = kFewestBytes;
    for (const MemoryLevel& level : levelsIn(picture.curves->levels, picture.span))
        highest = std::max(highest, level.allocated);
    // The pool is drawn too, unless it would flatten the blocks.
    const std::int64_t reserved = picture.device->peaks.reserved.value_or(MemoryPeak()).bytes;
    highest = reserved / 2 < highest ? std::max(highest, reserved) : highest;
    return saturatingSum(highest, highest / 25);
}

QImage imageOf(const std::vector<BlockColumn>& columns, const BlockView& view, const MemoryBlocks& blocks,
               const Theme& theme)
{
    constexpr int kShades = 4;
    std::array<std::array<QRgb, kShades>, kMemoryKinds> fills{};
    for (const auto& [kind, shade] :
         std::views::cartesian_product(std::views::iota(0UZ, kMemoryKinds), std::views::iota(0, kShades)))
        fills.at(kind).at(shade) = Theme::mix(theme.fill(MemoryKind(kind)), theme.canvas, 0.11 * shade).rgb();
    QImage image(view.width, view.height, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    const auto rowOf = [&](std::int64_t bytes) {
        return int(std::lround(
            std::clamp(double(view.high - bytes) / double(view.high - view.low), 0.0, 1.0) * view.height));
    };
    for (const auto& [x, column] : std::views::enumerate(columns)) {
        const auto fill = [&](int top, int bottom, QRgb color) {
            for (int y = top; y < bottom; ++y)
                image.setPixel(int(x), y, color);
        };
        if (column.reserved != kNoLevel)
            fill(rowOf(column.reserved), view.height, Theme::mix(theme.canvas, theme.muted, 0.12).rgb());
        for (const BlockColumn::Piece& piece : column.pieces) {
            const auto number = std::uint64_t(piece.block ? piece.block - blocks.all.data() : 0);
            fill(rowOf(piece.high), rowOf(piece.low),
                 fills.at(std::size_t(piece.kind)).at(number * 0x9E3779B97F4A7C15U >> 62U));
        }
    }
    return image;
}

} // namespace

BlockChart::BlockChart()
{
    setObjectName(QStringLiteral("memory-block-chart"));
    makeAccessiblePicture(*this, tr("Live blocks over time"), QAccessible::Chart);
}

void BlockChart::setPicture(MemoryPicture picture)
{
    m_wanted = std::move(picture);
    redraw();
}

void BlockChart::setMoment(std::optional<Nanos> time)
{
    m_moment = time;
    setAccessibleDescription(time && m_wanted.device ? momentText(m_wanted, *time) : QString());
    update();
}

QRect BlockChart::plot() const
{
    const QFontMetrics metrics(Theme::font(TextStyle::Small));
    return rect().adjusted(metrics.horizontalAdvance(QStringLiteral("888.88 MiB")) + 6, metrics.height() + 2,
                           -2, -metrics.height() - 6);
}

void BlockChart::redraw()
{
    if (!m_wanted.device || plot().isEmpty())
        return;
    m_jobs.run(
        [picture = m_wanted, bytes = m_bytes, size = plot().size() * devicePixelRatioF(),
         theme = &Theme::current()](const std::stop_token& stop) {
            const auto [low, high] =
                bytes ? *bytes : std::pair<std::int64_t, std::int64_t>(0, ceilingOf(picture));
            Drawing drawing{.view = {picture.span, low, high, size.width(), size.height()},
                            .picture = picture};
            drawing.columns = blockColumns(*picture.blocks, *picture.curves, drawing.view, stop);
            drawing.image = imageOf(drawing.columns, drawing.view, *picture.blocks, *theme);
            return drawing;
        },
        [this](Drawing drawing) { showDrawing(std::move(drawing)); });
}

void BlockChart::showDrawing(Drawing drawing)
{
    m_shown = std::move(drawing);
    std::array<bool, kMemoryKinds> isSeen{};
    for (const BlockColumn& column : m_shown.columns) {
        for (const BlockColumn::Piece& piece : column.pieces)
            isSeen.at(std::size_t(piece.kind)) = true;
    }
    std::vector<Legend::Entry> entries;
    QStringList rules;
    for (const auto& [kind, seen] : std::views::enumerate(isSeen)) {
        if (!seen)
            continue;
        entries.push_back({memoryKindTitle(MemoryKind(kind)), Theme::current().fill(MemoryKind(kind))});
        rules << entries.back().name + QStringLiteral(": ") + memoryKindRule(MemoryKind(kind));
    }
    m_legend->setEntries(std::move(entries));
    m_legend->setToolTip(plainToolTip(tr("Kinds are inferred from stacks and lifetimes"), rules.join(u'\n')));
    update();
}

const BlockColumn* BlockChart::columnAt(int x) const
{
    const qsizetype index = qsizetype(x - plot().left()) * std::ssize(m_shown.columns) / plot().width();
    return index >= 0 && index < std::ssize(m_shown.columns) ? &m_shown.columns[index] : nullptr;
}

const BlockColumn::Piece* BlockChart::pieceAt(QPoint position) const
{
    const BlockColumn* column = plot().contains(position) ? columnAt(position.x()) : nullptr;
    if (!column)
        return nullptr;
    const std::int64_t bytes = bytesAt(position.y() + 0.5);
    const auto piece = std::ranges::upper_bound(column->pieces, bytes, {}, &BlockColumn::Piece::high);
    return piece == column->pieces.end() ? nullptr : &*piece;
}

const MemoryBlock* BlockChart::blockAt(QPoint position) const
{
    const BlockColumn::Piece* piece = pieceAt(position);
    return piece ? piece->block : nullptr;
}

double BlockChart::xOf(Nanos time) const
{
    return plot().left() +
           double(time - m_shown.view.span.begin) / double(m_shown.view.span.length()) * plot().width();
}

Nanos BlockChart::timeAt(double x) const
{
    return m_shown.view.span.begin +
           std::llround((x - plot().left()) / plot().width() * double(m_shown.view.span.length()));
}

std::int64_t BlockChart::bytesAt(double y) const
{
    return m_shown.view.high -
           std::llround((y - plot().top()) / plot().height() * double(m_shown.view.high - m_shown.view.low));
}

void BlockChart::zoomTo(const QRectF& box, bool withBytes)
{
    if (m_shown.columns.empty())
        return;
    const TimeSpan whole = m_shown.picture.whole;
    if (withBytes) {
        const std::int64_t low = std::max<std::int64_t>(0, bytesAt(box.bottom()));
        const std::int64_t high = std::min(bytesAt(box.top()), ceilingOf(m_shown.picture));
        m_bytes = {low, std::max(high, low + kFewestBytes)};
    }
    const Nanos begin = std::clamp(timeAt(box.left()), whole.begin, whole.end - 1);
    emit zoomed(begin, std::clamp(timeAt(box.right()), begin + 1, whole.end));
}

void BlockChart::zoomAround(QPointF centre, double factor)
{
    const QRectF box = plot();
    zoomTo({centre + (box.topLeft() - centre) * factor, box.size() * factor}, true);
}

void BlockChart::paintAxes(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    const QRect area = plot();
    const BlockView& view = m_shown.view;
    const Nanos origin = m_shown.picture.origin;
    const QFontMetrics metrics = painter.fontMetrics();
    const auto label = [&](const QString& text, double left, double top) {
        painter.setPen(theme.muted);
        painter.drawText(QPointF(left, top + metrics.ascent()), text);
    };
    const AxisScale bytes = makeAxisScale(double(view.low), double(view.high), Quantity::Bytes, 5);
    for (const AxisTick& tick : bytes.ticks) {
        const double y = area.top() + (1 - bytes.fractionOf(tick.value)) * area.height();
        painter.setPen(theme.hairline);
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
        label(tick.label, area.left() - 6 - metrics.horizontalAdvance(tick.label),
              y - metrics.height() / 2.0);
    }
    const Lines& lines = m_shown.picture.lines;
    for (const AxisTick& tick :
         makeAxisScale(double(view.span.begin - origin), double(view.span.end - origin), lines.xQuantity,
                       area.width() / 120)
             .ticks) {
        const int length = metrics.horizontalAdvance(tick.label);
        label(tick.label,
              std::min(xOf(origin + std::llround(tick.value)) - length / 2.0, double(width() - length)),
              area.bottom() + 5);
    }
    double taken = 0;
    for (const ChartMarker& marker : lines.markers) {
        const double x = xOf(origin + std::llround(marker.x));
        if (x < taken)
            continue;
        painter.setPen(theme.hairline);
        painter.drawLine(QLineF(x, 0, x, area.bottom()));
        label(marker.label, x + 4, 0);
        taken = x + 12 + metrics.horizontalAdvance(marker.label);
    }
}

void BlockChart::paintEvent(QPaintEvent* /*event*/)
{
    if (m_shown.columns.empty())
        return;
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setFont(Theme::font(TextStyle::Small));
    paintAxes(painter);
    painter.drawImage(plot(), m_shown.image);
    if (m_moment && *m_moment >= m_shown.view.span.begin && *m_moment <= m_shown.view.span.end) {
        painter.setPen(QPen(hasFocus() ? theme.link : theme.text, 1.5));
        painter.drawLine(QLineF(xOf(*m_moment), plot().top(), xOf(*m_moment), plot().bottom() + 3));
    }
    if (m_drag && std::abs(m_drag->dx()) >= kShortestDrag) {
        QRect box = QRect(m_drag->p1(), m_drag->p2()).normalized();
        if (box.height() < kShortestRise)
            box.adjust(0, -height(), 0, height());
        painter.setOpacity(0.25);
        painter.fillRect(box & plot(), theme.link);
    }
}

bool BlockChart::event(QEvent* event)
{
    if (event->type() == QEvent::Resize)
        redraw();
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString tip;
    if (const BlockColumn::Piece* piece = pieceAt(help->pos()))
        tip = plainToolTip(QStringLiteral("%1 · %2").arg(formatBytes(piece->high - piece->low),
                                                         memoryKindTitle(piece->kind)),
                           piece->block
                               ? blockText(m_shown.picture, *piece->block)
                               : tr("Blocks that are too thin to draw at this zoom, or not recorded."));
    else if (const BlockColumn* column = columnAt(help->x()); column && column->reserved != kNoLevel)
        tip = plainToolTip(momentText(m_shown.picture, column->time),
                           tr("Reserved: %1").arg(formatBytes(column->reserved)));
    QToolTip::showText(help->globalPos(), tip, this);
    return true;
}

void BlockChart::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        m_drag = QLine(event->pos(), event->pos());
}

void BlockChart::mouseMoveEvent(QMouseEvent* event)
{
    if (m_drag)
        m_drag->setP2(event->pos());
    update();
}

void BlockChart::mouseReleaseEvent(QMouseEvent* event)
{
    const std::optional<QLine> drag = std::exchange(m_drag, std::nullopt);
    if (drag && std::abs(event->pos().x() - drag->x1()) >= kShortestDrag) {
        const QRectF box = QRectF(drag->p1(), event->position()).normalized();
        zoomTo(box, box.height() >= kShortestRise);
    } else if (const BlockColumn* column = drag ? columnAt(drag->x1()) : nullptr) {
        emit momentChosen(column->time);
    }
    update();
}

void BlockChart::mouseDoubleClickEvent(QMouseEvent* event)
{
    const BlockColumn::Piece* piece = pieceAt(event->pos());
    if (!piece)
        return;
    const std::int64_t room = (piece->high - piece->low) * (piece->block ? 2 : 0);
    m_bytes = {std::max<std::int64_t>(0, piece->low - room), piece->high + room};
    const TimeSpan whole = m_shown.picture.whole;
    const TimeSpan life = piece->block ? TimeSpan{std::max(whole.begin, piece->block->allocated),
                                                  std::min(whole.end, piece->block->released)}
                                       : m_shown.view.span;
    const Nanos margin = piece->block ? life.length() / 4 + 1 : 0;
    emit zoomed(std::max(whole.begin, life.begin - margin), std::min(whole.end, life.end + margin));
}

void BlockChart::wheelEvent(QWheelEvent* event)
{
    constexpr double kNotch = 120;
    const QPoint turn = event->angleDelta();
    if (event->modifiers().testFlag(Qt::ControlModifier))
        zoomAround(event->position(), std::pow(0.8, turn.y() / kNotch));
    else if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(turn.x()) > std::abs(turn.y()))
        zoomTo(QRectF(plot()).translated(-0.1 * plot().width() * (turn.x() + turn.y()) / kNotch, 0), false);
    else
        event->ignore();
}

void BlockChart::keyPressEvent(QKeyEvent* event)
{
    if (m_shown.columns.empty())
        return QWidget::keyPressEvent(event);
    const int key = event->key();
    const QRectF box = plot();
    const double x = std::clamp(xOf(m_moment.value_or(m_shown.view.span.begin)), box.left(), box.right());
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        const Nanos stride = m_shown.view.span.length() / 100 + 1;
        emit momentChosen(std::clamp(timeAt(x) + (key == Qt::Key_Left ? -stride : stride),
                                     m_shown.view.span.begin, m_shown.view.span.end));
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        const double factor = key == Qt::Key_Minus ? 2 : 0.5;
        zoomTo({x + (box.left() - x) * factor, 0, box.width() * factor, 1}, false);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace stepscope
