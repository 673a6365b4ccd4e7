#pragma once

#include <QRect>

#include <span>
#include <vector>

namespace stepscope {

struct HeatCell {
    int row = 0;
    int column = 0;
    double value = 0;
    bool offScale = false; ///< Drawn in grey, and no part of the colour scale.
};

/// Where the cells of a heat map go. Where they are too many for the area, several share a tile, which shows
/// the one that stands out most, so that no outlier is averaged away.
class HeatGrid {
public:
    HeatGrid() = default;
    /// `window` is the columns (x) and rows (y) to show.
    HeatGrid(std::span<const HeatCell> cells, QRect window, QRect area, bool lowStandsOut);

    QSize tiles() const { return m_tiles; }
    const QRect& area() const { return m_area; }
    /// Null if the tile is empty.
    const HeatCell* cellOf(QPoint tile) const { return m_shown[tile.y() * m_tiles.width() + tile.x()]; }
    QRect rectOf(QPoint tile) const;
    /// The nearest tile.
    QPoint tileAt(QPoint pixel) const;
    /// Of a column (x) and row (y) within the window.
    QPoint tileOf(QPoint position) const;
    /// The columns and rows that a tile covers.
    QRect positionsOf(QPoint tile) const;

private:
    QRect m_window;
    QRect m_area;
    QSize m_perTile{1, 1};
    QSize m_tiles{0, 0};
    std::vector<const HeatCell*> m_shown;
};

} // namespace stepscope
