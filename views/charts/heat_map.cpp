#include "views/charts/heat_map.h"

#include "views/look/accessible_picture.h"
#include "views/look/widgets.h"

#include <stepscope/recorder.h>

#include <QAbstractButton>
#include <QApplication>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <limits>
#include <utility>

namespace stepscope {
namespace {

constexpr int kGap = 8;
constexpr int kTallestGrid = 384;
constexpr int kWidestTile = 96;
constexpr int kWidestColumnOfTiles = 144;
/// The scale spans at least this share of the highest value, so that noise does not look like a pattern.
constexpr double kNarrowestScale = 0.2;

int lineHeight()
{
    return QFontMetrics(Theme::font(TextStyle::Small)).height() + kGap / 2;
}

int widest(const QStringList& labels)
{
    const auto longest = std::ranges::max_element(labels, {}, &QString::size);
    return longest == labels.end() ? 0
                                   : QFontMetrics(Theme::font(TextStyle::Small)).horizontalAdvance(*longest);
}

/// Every how many tiles a label fits: a power of two, as ranks come in those.
int labelStride(int room, int tiles, int length)
{
    int stride = 1;
    while (stride < tiles && stride * length < room * tiles)
        stride *= 2;
    return stride;
}

} // namespace

HeatMap::HeatMap(const QString& title, QWidget* parent)
    : QWidget(parent), m_showAll(makeLink(tr("Show all"), [this] { showWindow(everything()); }, this))
{
    makeAccessiblePicture(*this, title);
    m_showAll->hide();
}

void HeatMap::setData(HeatData data)
{
    const bool keepsShape = data.rows == m_data.rows && data.columns == m_data.columns;
    m_data = std::move(data);
    m_lowest = std::numeric_limits<double>::infinity();
    m_highest = 0;
    for (const HeatCell& cell : m_data.cells) {
        if (!cell.offScale) {
            m_lowest = std::min(m_lowest, cell.value);
            m_highest = std::max(m_highest, cell.value);
        }
    }
    m_lowest = std::min(m_lowest, m_highest * (1 - kNarrowestScale));
    showWindow(keepsShape ? m_window : everything());
}

void HeatMap::showWindow(QRect window)
{
    m_window = window & everything();
    const int left =
        std::max({widest(m_data.rows), widest({m_data.rowTitle}), widest({m_data.columnTitle})}) + kGap;
    const int rowHeight = Theme::rowHeight() * (m_data.square ? 2 : 1);
    const int height = std::min(kTallestGrid, int(m_data.rows.size()) * rowHeight);
    const int room = std::min(width() - left - 1, int(m_data.columns.size()) * kWidestColumnOfTiles);
    const int widthOfSquare =
        std::max(height, std::min(kTallestGrid, int(m_data.columns.size()) * kWidestTile));
    const QRect area(left, lineHeight() + kGap / 2, m_data.square ? std::min(room, widthOfSquare) : room,
                     height);
    m_grid = HeatGrid(m_data.cells, m_window, area, m_data.lowStandsOut);
    setFixedHeight(area.bottom() + 2 * lineHeight() + kGap);
    if (m_data.square)
        setFixedWidth(left + std::max(widthOfSquare, kTallestGrid * 3 / 4) + 1);
    m_showAll->setVisible(m_window != everything());
    m_showAll->adjustSize();
    m_showAll->move(0, this->height() - m_showAll->height());
    update();
}

void HeatMap::setSelected(std::optional<QPoint> position)
{
    m_selected = position;
    update();
}

QPoint HeatMap::pixelOf(QPoint position) const
{
    return m_grid.rectOf(m_grid.tileOf(position)).center();
}

const HeatCell* HeatMap::cellAt(QPoint pixel) const
{
    return !m_grid.tiles().isEmpty() && m_grid.area().contains(pixel) ? m_grid.cellOf(m_grid.tileAt(pixel))
                                                                      : nullptr;
}

QColor HeatMap::colorAt(double share) const
{
    constexpr double kPalest = 0.16;
    const Theme& theme = Theme::current();
    const double strength = m_data.lowStandsOut ? 1 - share : share;
    return Theme::mix(theme.canvas, theme.fill(m_data.meaning), kPalest + (1 - kPalest) * strength);
}

void HeatMap::paintTiles(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    const QSize tiles = m_grid.tiles();
    const QSize size = m_grid.rectOf({}).size();
    const QMargins seam(0, 0, size.width() > kGap ? 1 : 0, size.height() > kGap ? 1 : 0);
    const bool showsValues =
        size.height() >= painter.fontMetrics().height() &&
        size.width() >= painter.fontMetrics().horizontalAdvance(m_data.format(m_highest)) + kGap / 2;
    if (seam.right() == 0 || seam.bottom() == 0)
        painter.fillRect(m_grid.area(), m_data.square ? theme.panel : theme.canvas);
    for (int y = 0; y < tiles.height(); ++y) {
        for (int x = 0; x < tiles.width(); ++x) {
            const HeatCell* cell = m_grid.cellOf({x, y});
            const QRect box = m_grid.rectOf({x, y}) - seam;
            if (!cell) {
                if (seam.right() > 0 && seam.bottom() > 0)
                    painter.fillRect(box, theme.panel);
                continue;
            }
            const double share = m_highest > m_lowest ? (cell->value - m_lowest) / (m_highest - m_lowest) : 0;
            const QColor fill = cell->offScale ? theme.fill(Meaning::Idle) : colorAt(share);
            painter.fillRect(box, fill);
            if (showsValues) {
                painter.setPen(Theme::labelOn(fill));
                painter.drawText(box, Qt::AlignCenter, m_data.format(cell->value));
            }
        }
    }
}

void HeatMap::paintAxes(QPainter& painter) const
{
    const QRect& area = m_grid.area();
    const QSize tiles = m_grid.tiles();
    const int line = lineHeight();
    painter.setPen(Theme::current().muted);
    painter.drawText(QRect(0, 0, area.left() - kGap, line), Qt::AlignRight | Qt::AlignVCenter,
                     m_data.rowTitle);
    painter.drawText(QRect(0, area.bottom() + 2, area.left() - kGap, line), Qt::AlignRight | Qt::AlignVCenter,
                     m_data.columnTitle);
    for (int y = 0; y < tiles.height(); y += labelStride(line - kGap / 2, tiles.height(), area.height())) {
        const int middle = m_grid.rectOf({0, y}).center().y();
        painter.drawText(QRect(0, middle - line / 2, area.left() - kGap, line),
                         Qt::AlignRight | Qt::AlignVCenter, m_data.rows[m_grid.positionsOf({0, y}).y()]);
    }
    const int room = widest(m_data.columns) + 2 * kGap;
    for (int x = 0; x < tiles.width(); x += labelStride(room, tiles.width(), area.width())) {
        const int middle = m_grid.rectOf({x, 0}).center().x();
        painter.drawText(QRect(middle - room / 2, area.bottom() + 2, room, line), Qt::AlignCenter,
                         m_data.columns[m_grid.positionsOf({x, 0}).x()]);
    }
}

void HeatMap::paintBands(QPainter& painter) const
{
    const QRect& area = m_grid.area();
    int free = area.left();
    for (std::size_t index = 0; index < m_data.bands.size(); ++index) {
        const int end = index + 1 < m_data.bands.size() ? m_data.bands[index + 1].firstColumn
                                                        : int(m_data.columns.size());
        const int first = std::max(m_data.bands[index].firstColumn, m_window.left());
        if (first >= end || first > m_window.right())
            continue;
        const int x = m_grid.rectOf(m_grid.tileOf({first, m_window.top()})).left();
        if (x > area.left() && (end - first) * area.width() > 2 * kGap * m_window.width())
            painter.fillRect(x - 2, area.top(), 3, area.height(), Theme::current().canvas);
        const QString& name = m_data.bands[index].name;
        const int length = painter.fontMetrics().horizontalAdvance(name) + kGap / 2;
        if (x < free || x + length > width())
            continue;
        painter.fillRect(x, kGap / 2, 1, area.top() - kGap / 2, Theme::current().muted);
        painter.drawText(QRect(x, 0, length, lineHeight()), Qt::AlignRight | Qt::AlignVCenter, name);
        free = x + length + kGap;
    }
}

void HeatMap::paintScale(QPainter& painter) const
{
    if (m_highest <= m_lowest)
        return;
    constexpr int kLength = 96;
    const QString low = m_data.format(m_lowest);
    const int y = height() - lineHeight();
    const int left =
        std::max(m_grid.area().left(), m_showAll->isVisible() ? m_showAll->width() + 2 * kGap : 0);
    const QRect bar(left + painter.fontMetrics().horizontalAdvance(low) + kGap, y + (lineHeight() - kGap) / 2,
                    kLength, kGap);
    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    gradient.setStops({{0, colorAt(0)}, {1, colorAt(1)}});
    painter.fillRect(bar, gradient);
    painter.drawText(QRect(left, y, width(), lineHeight()), Qt::AlignVCenter, low);
    QString high = m_data.format(m_highest);
    if (m_grid.positionsOf({}).size() != QSize(1, 1) && !m_data.square)
        high = tr("%1 · a tile shows the highest of its cells; drag to zoom").arg(high);
    painter.drawText(QRect(bar.right() + kGap, y, width(), lineHeight()), Qt::AlignVCenter, high);
}

void HeatMap::paintEvent(QPaintEvent* /*event*/)
{
    if (m_grid.tiles().isEmpty())
        return;
    STEPSCOPE_TASK("paint heat map");
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setFont(Theme::font(TextStyle::Small));
    paintTiles(painter);
    paintAxes(painter);
    paintBands(painter);
    paintScale(painter);
    painter.setPen(hasFocus() ? theme.link : theme.text);
    if (m_selected) {
        const QRect chosen = QRect(m_selected->x(), std::max(0, m_selected->y()), 1,
                                   m_selected->y() < 0 ? int(m_data.rows.size()) : 1) &
                             m_window;
        if (!chosen.isEmpty()) {
            const QRect box = m_grid.rectOf(m_grid.tileOf(chosen.topLeft())) |
                              m_grid.rectOf(m_grid.tileOf(chosen.bottomRight()));
            painter.drawRect(box.adjusted(-1, -1, 0, 0));
        }
    } else if (hasFocus()) {
        painter.drawRect(m_grid.area().adjusted(-1, -1, 0, 0));
    }
    if (m_drag)
        painter.drawRect(m_drag->normalized() & m_grid.area());
}

bool HeatMap::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const HeatCell* cell = cellAt(help->pos());
    QToolTip::showText(help->globalPos(),
                       cell ? plainToolTip(m_data.describe(*cell), m_data.format(cell->value)) : QString(),
                       this);
    return true;
}

void HeatMap::resizeEvent(QResizeEvent* /*event*/)
{
    showWindow(m_window);
}

void HeatMap::choose(const HeatCell& cell)
{
    setSelected(QPoint(cell.column, cell.row));
    setAccessibleDescription(m_data.describe(cell) + u'\n' + m_data.format(cell.value));
    if (clicked)
        clicked(HeatCell(cell));
}

void HeatMap::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && !m_grid.tiles().isEmpty() &&
        m_grid.area().contains(event->pos()))
        m_drag = QRect(event->pos(), event->pos());
}

void HeatMap::mouseMoveEvent(QMouseEvent* event)
{
    if (m_drag) {
        m_drag->setBottomRight(event->pos());
        update();
    }
}

void HeatMap::mouseReleaseEvent(QMouseEvent* event)
{
    const std::optional<QRect> drag = std::exchange(m_drag, std::nullopt);
    if (!drag || m_grid.tiles().isEmpty())
        return;
    if ((event->pos() - drag->topLeft()).manhattanLength() >= QApplication::startDragDistance())
        showWindow(m_grid.positionsOf(m_grid.tileAt(drag->topLeft())) |
                   m_grid.positionsOf(m_grid.tileAt(event->pos())));
    else if (const HeatCell* cell = cellAt(event->pos()))
        choose(*cell);
    update();
}

void HeatMap::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const HeatCell* cell = cellAt(event->pos()); cell && activated)
        activated(HeatCell(*cell));
}

void HeatMap::moveSelection(QPoint direction)
{
    // The nearest cell in that direction, on the same line if it has one.
    const QPoint from = m_selected.value_or(m_window.topLeft() - direction);
    const HeatCell* best = nullptr;
    std::pair<int, int> least;
    for (const HeatCell& cell : m_data.cells) {
        const QPoint offset = QPoint(cell.column, cell.row) - from;
        const int along = QPoint::dotProduct(offset, direction);
        const std::pair distance(offset.manhattanLength() - along, along);
        if (along > 0 && (!best || distance < least)) {
            best = &cell;
            least = distance;
        }
    }
    if (!best)
        return;
    if (!m_window.contains(best->column, best->row))
        showWindow(everything());
    choose(*best);
}

void HeatMap::keyPressEvent(QKeyEvent* event)
{
    const QPoint focus = m_selected.value_or(m_window.center());
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Right:
        moveSelection({event->key() == Qt::Key_Left ? -1 : 1, 0});
        break;
    case Qt::Key_Up:
    case Qt::Key_Down:
        moveSelection({0, event->key() == Qt::Key_Up ? -1 : 1});
        break;
    case Qt::Key_Plus: {
        QRect window(QPoint(), (m_window.size() / 2).expandedTo({1, 1}));
        window.moveCenter({focus.x(), std::max(0, focus.y())});
        showWindow(m_data.square ? window
                                 : QRect(window.x(), m_window.y(), window.width(), m_window.height()));
        break;
    }
    case Qt::Key_Minus:
    case Qt::Key_Backspace:
        showWindow(everything());
        break;
    case Qt::Key_Return:
    case Qt::Key_Enter: {
        const auto cell = std::ranges::find_if(
            m_data.cells, [&](const HeatCell& each) { return m_selected == QPoint(each.column, each.row); });
        if (cell != m_data.cells.end() && activated)
            activated(HeatCell(*cell));
        break;
    }
    default:
        QWidget::keyPressEvent(event);
    }
}

} // namespace stepscope
