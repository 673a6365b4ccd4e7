#pragma once

#include "views/charts/chart.h"

class QGridLayout;

namespace stepscope {

class Section;

struct TitledLines {
    QString name; ///< Not translated: the chart's object name.
    QString title;
    QString subtitle;
    Lines lines;
};

/// Line charts side by side, each under its heading.
class ChartGrid : public QWidget {
public:
    explicit ChartGrid(int columns);

    void setCharts(std::vector<TitledLines> charts);
    /// Outlines the chart of that name and no other, and scrolls it into view.
    void highlight(const QString& name);
    const QString& highlighted() const { return m_highlighted; }

    std::function<void(double x)> clickedAt;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Tile {
        Section* section;
        Chart* chart;
        QWidget* legend;
    };
    void addTile();

    int m_columns;
    QGridLayout* m_grid;
    std::vector<Tile> m_tiles;
    QString m_highlighted;
};

void scrollIntoView(QWidget& widget);

} // namespace stepscope
