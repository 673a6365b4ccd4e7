#include "views/charts/heat_grid.h"

#include <algorithm>

namespace stepscope {
namespace {

constexpr int kSmallestTile = 3;

int dividedUp(int count, int by)
{
    return (count + by - 1) / by;
}

} // namespace

HeatGrid::HeatGrid(std::span<const HeatCell> cells, QRect window, QRect area, bool lowStandsOut)
    : m_window(window), m_area(area)
{
    if (window.isEmpty() || area.isEmpty())
        return;
    m_perTile = {dividedUp(window.width(), std::max(1, area.width() / kSmallestTile)),
                 dividedUp(window.height(), std::max(1, area.height() / kSmallestTile))};
    m_tiles = {dividedUp(window.width(), m_perTile.width()), dividedUp(window.height(), m_perTile.height())};
    m_shown.resize(std::size_t(m_tiles.width()) * m_tiles.height());
    const auto weight = [&](const HeatCell& cell) {
        return std::pair(!cell.offScale, lowStandsOut ? -cell.value : cell.value);
    };
    for (const HeatCell& cell : cells) {
        if (!window.contains(cell.column, cell.row))
            continue;
        const QPoint tile = tileOf({cell.column, cell.row});
        const HeatCell*& shown = m_shown[tile.y() * m_tiles.width() + tile.x()];
        if (!shown || weight(cell) > weight(*shown))
            shown = &cell;
    }
}

QRect HeatGrid::rectOf(QPoint tile) const
{
    const auto corner = [this](QPoint at) {
        return m_area.topLeft() +
               QPoint(at.x() * m_area.width() / m_tiles.width(), at.y() * m_area.height() / m_tiles.height());
    };
    return {corner(tile), corner(tile + QPoint(1, 1)) - QPoint(1, 1)};
}

QPoint HeatGrid::tileAt(QPoint pixel) const
{
    const auto along = [](int offset, int tiles, int length) {
        return std::clamp(((offset + 1) * tiles - 1) / length, 0, tiles - 1);
    };
    return {along(pixel.x() - m_area.x(), m_tiles.width(), m_area.width()),
            along(pixel.y() - m_area.y(), m_tiles.height(), m_area.height())};
}

QPoint HeatGrid::tileOf(QPoint position) const
{
    return {(position.x() - m_window.x()) / m_perTile.width(),
            (position.y() - m_window.y()) / m_perTile.height()};
}

QRect HeatGrid::positionsOf(QPoint tile) const
{
    const QPoint first(tile.x() * m_perTile.width(), tile.y() * m_perTile.height());
    return QRect(m_window.topLeft() + first, m_perTile) & m_window;
}

} // namespace stepscope
