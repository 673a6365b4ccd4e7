#include "views/charts/chart.h"

#include "views/charts/chart_layout.h"
#include "views/look/accessible_picture.h"
#include "views/look/legend.h"
#include "views/look/widgets.h"

#include <QBarSet>
#include <QBoxLayout>
#include <QChartView>
#include <QGraphicsLayout>
#include <QKeyEvent>
#include <QLineSeries>
#include <QLocale>
#include <QPieSeries>
#include <QPointer>
#include <QStackedBarSeries>
#include <QToolTip>
#include <QValueAxis>

#include <cmath>

namespace stepscope {

/// Qt Charts draws the series. Its axes cannot thin their labels and would read them as HTML, so they only
/// carry the ranges, and the layout draws ours.
class Chart::View final : public QChartView {
public:
    explicit View(Chart& owner) : m_owner(owner)
    {
        chart()->setBackgroundVisible(false);
        chart()->legend()->hide();
        chart()->setMargins({});
        chart()->layout()->setContentsMargins(0, 0, 0, 0);
        chart()->addAxis(m_xAxis, Qt::AlignBottom);
        chart()->addAxis(m_yAxis, Qt::AlignLeft);
        m_xAxis->hide();
        m_yAxis->hide();
        setFrameShape(NoFrame);
        setInteractive(false);
        setViewportUpdateMode(FullViewportUpdate);
        setFocusPolicy(Qt::NoFocus);
        owner.installEventFilter(this); // The owner has the accessible name, so it takes the focus.
        viewport()->setAutoFillBackground(false);
        viewport()->setMouseTracking(true);
    }

    ChartLayout picture;
    std::vector<QPointer<Legend>> legends;
    bool isRangeDraggable = false;

    void setData(ChartLayout::Data data, std::optional<Histogram> histogram = {})
    {
        picture.data = std::move(data);
        picture.histogram = std::move(histogram);
        chart()->removeAllSeries();
        m_entries.clear();
        fit();
        std::visit([this](const auto& each) { addSeries(each); }, picture.data);
        setRenderHint(QPainter::Antialiasing, !std::holds_alternative<Bars>(picture.data));
        fit();
        updateLegends();
        announceSelection();
    }

    /// Without one, what the chart shows.
    void announceSelection()
    {
        if (picture.selected >= 0 && picture.selected < picture.count())
            return announce(picture.describe(*picture.selected));
        if (picture.cursor && showsLines())
            return announce(picture.describeLinesAt(*picture.cursor));
        QStringList names;
        for (const Legend::Entry& entry : m_entries)
            names << entry.name;
        announce({QLocale().createSeparatedList(names),
                  Chart::tr("The left and right arrow keys go through the values.")});
    }

    void updateLegends()
    {
        for (const QPointer<Legend>& legend : legends) {
            if (legend)
                legend->setEntries(m_entries);
        }
    }

    QSize sizeHint() const override { return {300, 180}; }
    QSize minimumSizeHint() const override { return {80, 70}; }

private:
    void announce(const ChartLayout::Description& what)
    {
        m_owner.setAccessibleDescription((what.heading + u'\n' + what.text).trimmed());
    }

    void fit()
    {
        picture.fit(viewport()->size());
        chart()->setPlotArea(picture.plot);
        m_xAxis->setRange(picture.x.low, picture.x.high);
        m_yAxis->setRange(picture.y.low, picture.y.high);
        viewport()->update();
    }

    void attach(QAbstractSeries* series)
    {
        chart()->addSeries(series);
        series->attachAxis(m_xAxis);
        series->attachAxis(m_yAxis);
    }

    void addSeries(std::monostate /*nothing*/) {}

    void addSeries(const Bars& bars)
    {
        auto* stack = new QStackedBarSeries;
        stack->setBarWidth(picture.histogram ? 0.9 : (picture.count() > 200 ? 1 : 0.62));
        for (const BarSeries& series : bars.series) {
            auto* set = new QBarSet(QString());
            set->append(QList<qreal>(series.values.begin(), series.values.end()));
            set->setBrush(series.color);
            set->setPen(QPen(Qt::transparent, 0));
            stack->append(set);
            m_entries.push_back({series.name, series.color});
        }
        attach(stack);
    }

    void addSeries(const Lines& lines)
    {
        constexpr std::size_t kFewPoints = 40;
        for (const LineSeries& series : lines.series) {
            // A wide pen along a jagged line takes hundreds of times longer than a thin one.
            const bool isSparse = series.points.size() <= kFewPoints;
            auto* line = new QLineSeries;
            line->replace(cornersOf(series));
            QPen pen(series.color, isSparse ? 1.8 : 1, series.dashed ? Qt::DashLine : Qt::SolidLine);
            pen.setCosmetic(!isSparse);
            line->setPen(pen);
            line->setPointsVisible(isSparse && !series.staircase && !series.dashed);
            line->setMarkerSize(2);
            attach(line);
            m_entries.push_back({series.name, series.color});
        }
    }

    void addSeries(const Donut& donut)
    {
        auto* pie = new QPieSeries;
        pie->setPieSize(1);
        pie->setHoleSize(ChartLayout::kHoleShare);
        for (const DonutSlice& each : donut.slices) {
            QPieSlice* slice = pie->append(QString(), each.value);
            slice->setBrush(each.color);
            slice->setPen(QPen(Theme::current().canvas, 2));
            m_entries.push_back({each.name, each.color});
        }
        chart()->addSeries(pie);
    }

    void resizeEvent(QResizeEvent* event) override
    {
        QChartView::resizeEvent(event);
        fit();
    }

    void drawBackground(QPainter* painter, const QRectF& /*exposed*/) override
    {
        painter->save();
        picture.paintBehind(*painter);
        painter->restore();
    }

    void drawForeground(QPainter* painter, const QRectF& /*exposed*/) override
    {
        painter->save();
        picture.paintInFront(*painter);
        QColor accent = Theme::current().link;
        if (m_showsFocus) {
            painter->setPen(accent);
            painter->setBrush(Qt::NoBrush);
            painter->drawRect(QRectF(viewport()->rect()).adjusted(0.5, 0.5, -0.5, -0.5));
        }
        if (isDragging()) {
            accent.setAlpha(50);
            painter->fillRect(
                QRectF(QPointF(*m_pressedAt, picture.plot.top()), QPointF(m_pointerAt, picture.plot.bottom()))
                        .normalized() &
                    picture.plot,
                accent);
        }
        painter->restore();
    }

    bool showsLines() const { return std::holds_alternative<Lines>(picture.data); }
    bool isDragging() const
    {
        return isRangeDraggable && showsLines() && m_pressedAt && std::abs(m_pointerAt - *m_pressedAt) > 4;
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        if (event->button() != Qt::LeftButton)
            return event->ignore();
        m_pressedAt = m_pointerAt = event->position().x();
    }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        m_pointerAt = event->position().x();
        if (m_pressedAt)
            viewport()->update();
        else
            QToolTip::showText(event->globalPosition().toPoint(), picture.toolTipAt(event->position()), this);
    }

    void mouseReleaseEvent(QMouseEvent* event) override
    {
        m_pointerAt = event->position().x();
        const bool dragged = isDragging();
        const auto from = std::exchange(m_pressedAt, std::nullopt);
        viewport()->update();
        if (!from)
            return;
        if (dragged)
            emit m_owner.rangeDragged(picture.xAt(std::min(*from, m_pointerAt)),
                                      picture.xAt(std::max(*from, m_pointerAt)));
        else if (showsLines())
            emit m_owner.clickedAt(picture.xAt(m_pointerAt));
        else if (const auto index = picture.indexAt(event->position()))
            choose(*index);
    }

    void choose(int index)
    {
        m_lastChosen = index;
        announce(picture.describe(index));
        emit m_owner.clicked(index);
    }

    /// What the pointer would show, for someone who uses the keys.
    void showToolTip(const ChartLayout::Description& what, double pixel)
    {
        QToolTip::showText(mapToGlobal(QPointF(pixel, picture.plot.bottom())).toPoint(),
                           plainToolTip(what.heading, what.text), this);
    }

    bool handleKey(const QKeyEvent& event)
    {
        const int direction = int(event.key() == Qt::Key_Right) - int(event.key() == Qt::Key_Left);
        if (direction == 0 || event.modifiers().testFlag(Qt::AltModifier))
            return false;
        if (showsLines()) {
            const double range = picture.x.high - picture.x.low;
            const bool isWhole = std::get<Lines>(picture.data).xQuantity == Quantity::Integer;
            const double stride = isWhole ? std::ceil(range / 100) : range / 100;
            const double x = std::clamp(picture.cursor.value_or(picture.x.low) + direction * stride,
                                        picture.x.low, picture.x.high);
            m_owner.setCursorX(x);
            showToolTip(picture.describeLinesAt(x), picture.pixelOf(x));
            emit m_owner.clickedAt(x);
        } else if (picture.count() > 0) {
            const int index =
                std::clamp(picture.selected.value_or(m_lastChosen) + direction, 0, picture.count() - 1);
            showToolTip(picture.describe(index), picture.columnOf(index).center().x());
            choose(index);
        }
        return true;
    }

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (watched != &m_owner)
            return QChartView::eventFilter(watched, event);
        if (event->type() == QEvent::KeyPress)
            return handleKey(*static_cast<QKeyEvent*>(event));
        if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) {
            const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
            m_showsFocus =
                m_owner.hasFocus() && (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason);
            viewport()->update();
        }
        return false;
    }

    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
    bool viewportEvent(QEvent* event) override
    {
        return event->type() == QEvent::ToolTip || QChartView::viewportEvent(event);
    }

    Chart& m_owner;
    QValueAxis* m_xAxis = new QValueAxis;
    QValueAxis* m_yAxis = new QValueAxis;
    std::vector<Legend::Entry> m_entries;
    std::optional<double> m_pressedAt;
    double m_pointerAt = 0;
    int m_lastChosen = -1;
    bool m_showsFocus = false;
};

Chart::Chart(const QString& title, QWidget* parent) : QWidget(parent), m_view(new View(*this))
{
    makeAccessiblePicture(*this, title);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(m_view);
}

Chart::~Chart() = default;

void Chart::setBars(Bars bars)
{
    m_view->setData(std::move(bars));
}

void Chart::setLines(Lines lines)
{
    for (LineSeries& series : lines.series)
        std::erase_if(series.points, [](QPointF point) { return !std::isfinite(point.x() + point.y()); });
    m_view->setData(std::move(lines));
}

void Chart::setDonut(Donut donut)
{
    m_view->setData(std::move(donut));
}

void Chart::setHistogram(Histogram histogram)
{
    Q_ASSERT(histogram.counts.empty() || histogram.edges.size() == histogram.counts.size() + 1);
    Bars bars{.categories = QStringList(qsizetype(histogram.counts.size())),
              .series = {{{}, histogram.color, histogram.counts}},
              .quantity = Quantity::Integer};
    m_view->setData(std::move(bars), std::move(histogram));
}

void Chart::setSelected(std::optional<int> index)
{
    m_view->picture.selected = index;
    m_view->announceSelection();
    m_view->viewport()->update();
}

void Chart::setCursorX(std::optional<double> x)
{
    m_view->picture.cursor = x;
    m_view->announceSelection();
    m_view->viewport()->update();
}

void Chart::setRangeDraggable(bool draggable)
{
    m_view->isRangeDraggable = draggable;
}

QWidget* Chart::makeLegend()
{
    auto* legend = new Legend;
    m_view->legends.emplace_back(legend);
    m_view->updateLegends();
    return legend;
}

QPoint Chart::positionOf(int index) const
{
    return m_view->picture.columnOf(index).center().toPoint();
}

} // namespace stepscope
