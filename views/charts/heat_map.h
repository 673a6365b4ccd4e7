#pragma once

#include "views/charts/heat_grid.h"
#include "views/look/theme.h"

#include <QCoreApplication>
#include <QWidget>

#include <functional>
#include <optional>

namespace stepscope {

struct HeatData {
    /// A named run of columns, until the next.
    struct Band {
        int firstColumn = 0;
        QString name;
    };

    QStringList rows;
    QStringList columns;
    QString rowTitle;
    QString columnTitle;
    std::vector<Band> bands;
    std::vector<HeatCell> cells; ///< The others are empty.
    std::function<QString(double value)> format;
    std::function<QString(const HeatCell&)> describe; ///< The heading of its tooltip.
    Meaning meaning = Meaning::Compute;
    bool lowStandsOut = false;
    bool square = false;
};

/// A grid of shaded values of any size. A drag or + zooms in; Backspace or − shows everything again.
class HeatMap : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(HeatMap)
public:
    explicit HeatMap(const QString& title, QWidget* parent = nullptr);

    void setData(HeatData data);
    const HeatData& shown() const { return m_data; }
    /// A column (x) and row (y). A row of -1 is the whole column.
    void setSelected(std::optional<QPoint> position);
    /// The middle of the tile that holds a column (x) and row (y).
    QPoint pixelOf(QPoint position) const;

    std::function<void(const HeatCell&)> clicked;   ///< Or reached by an arrow key.
    std::function<void(const HeatCell&)> activated; ///< By double-click or Enter.

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRect everything() const { return {0, 0, int(m_data.columns.size()), int(m_data.rows.size())}; }
    void showWindow(QRect window);
    const HeatCell* cellAt(QPoint pixel) const;
    QColor colorAt(double share) const;
    void choose(const HeatCell& cell);
    void moveSelection(QPoint direction);
    void paintTiles(QPainter& painter) const;
    void paintAxes(QPainter& painter) const;
    void paintBands(QPainter& painter) const;
    void paintScale(QPainter& painter) const;

    HeatData m_data;
    double m_lowest = 0;
    double m_highest = 0;
    QRect m_window;
    HeatGrid m_grid;
    std::optional<QPoint> m_selected;
    std::optional<QRect> m_drag;
    QWidget* m_showAll;
};

} // namespace stepscope
