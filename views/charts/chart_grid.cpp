#include "views/charts/chart_grid.h"

#include "views/look/section.h"
#include "views/look/theme.h"

#include <QGridLayout>
#include <QPainter>
#include <QScrollArea>

namespace stepscope {

ChartGrid::ChartGrid(int columns) : m_columns(columns), m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins(0, 0, 0, 0);
    m_grid->setHorizontalSpacing(32);
    m_grid->setVerticalSpacing(16);
    for (int column = 0; column < columns; ++column)
        m_grid->setColumnStretch(column, 1);
}

void ChartGrid::addTile()
{
    auto* chart = new Chart({});
    chart->setFixedHeight(7 * Theme::rowHeight());
    connect(chart, &Chart::clickedAt, this, [this](double x) {
        if (clickedAt)
            clickedAt(x);
    });
    const Tile tile{new Section({}, chart), chart, chart->makeLegend()};
    tile.section->addControl(tile.legend);
    // Long headings must not make the columns unequal.
    tile.section->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    const int index = int(m_tiles.size());
    m_grid->addWidget(tile.section, index / m_columns, index % m_columns, Qt::AlignTop);
    m_tiles.push_back(tile);
}

void ChartGrid::setCharts(std::vector<TitledLines> charts)
{
    for (; m_tiles.size() > charts.size(); m_tiles.pop_back())
        delete m_tiles.back().section;
    while (m_tiles.size() < charts.size())
        addTile();
    for (std::size_t index = 0; index < charts.size(); ++index) {
        const Tile& tile = m_tiles[index];
        tile.section->setTitle(charts[index].title);
        tile.section->setRemark(charts[index].subtitle);
        tile.legend->setVisible(charts[index].lines.series.size() > 1);
        tile.chart->setObjectName(charts[index].name);
        tile.chart->setAccessibleName(charts[index].title);
        tile.chart->setLines(std::move(charts[index].lines));
    }
    setVisible(!charts.empty());
}

void ChartGrid::highlight(const QString& name)
{
    m_highlighted = name;
    update();
    if (auto* chart = findChild<Chart*>(name))
        scrollIntoView(*chart);
}

void scrollIntoView(QWidget& widget)
{
    for (QWidget* above = widget.parentWidget(); above; above = above->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(above))
            area->ensureWidgetVisible(&widget, 0, 16);
    }
}

void ChartGrid::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    for (const Tile& tile : m_tiles) {
        if (tile.chart->objectName() == m_highlighted) {
            const QRect box = tile.section->geometry();
            painter.fillRect(box.adjusted(0, 0, 0, -tile.chart->height()), Theme::current().selection);
        }
    }
}

} // namespace stepscope
