#pragma once

#include <QColor>
#include <QPointF>
#include <QStringList>
#include <QWidget>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace stepscope {

/// What an axis measures, which decides its ticks and labels.
enum class Quantity { Number, Integer, Nanoseconds, Bytes, Percent };

QString formatQuantity(double value, Quantity quantity);

struct BarSeries {
    QString name;
    QColor color;
    std::vector<double> values; ///< One per category.
};

/// Stacked, the first series at the bottom. Keep to a few hundred categories.
struct Bars {
    QStringList categories; ///< Labels are thinned to fit.
    std::vector<BarSeries> series;
    Quantity quantity = Quantity::Nanoseconds;
    std::function<QString(int category)> heading; ///< Of a bar's tooltip. By default its category.
};

struct LineSeries {
    QString name;
    QColor color;
    std::vector<QPointF> points; ///< By rising x, already reduced to about one per pixel: see thinPoints().
    bool staircase = false;      ///< A value holds until the next point.
    bool filled = false;
    bool dashed = false;
};

/// A labelled vertical line.
struct ChartMarker {
    double x = 0;
    QString label;
};

struct Lines {
    std::vector<LineSeries> series;
    Quantity xQuantity = Quantity::Integer;
    Quantity yQuantity = Quantity::Nanoseconds;
    std::vector<ChartMarker> markers;
    std::optional<double> yMaximum; ///< The axis reaches at least this far.
    QString xName;                  ///< "Step", for tooltips.
};

/// Keeps the lowest and highest point of each of `buckets` stretches of x, so that no peak is lost.
std::vector<QPointF> thinPoints(std::vector<QPointF> points, int buckets = 1000);

struct DonutSlice {
    QString name;
    QColor color;
    double value = 0;
};

struct Donut {
    std::vector<DonutSlice> slices;
    Quantity quantity = Quantity::Nanoseconds;
    QString figure; ///< In the hole, above the caption.
    QString caption;
};

struct Histogram {
    std::vector<double> edges; ///< One more than counts. Bins are drawn equally wide.
    std::vector<double> counts;
    QColor color;
    Quantity quantity = Quantity::Nanoseconds;
};

/// The one adapter to Qt Charts. It has tooltips and takes the keyboard. Each set…() replaces the picture;
/// call it again on Change::Theme.
class Chart : public QWidget {
    Q_OBJECT

public:
    /// `title` is for screen readers.
    explicit Chart(const QString& title, QWidget* parent = nullptr);
    ~Chart() override;

    void setBars(Bars bars);
    void setLines(Lines lines);
    void setDonut(Donut donut);
    void setHistogram(Histogram histogram);

    /// Highlights a bar or bin.
    void setSelected(std::optional<int> index);
    /// A strong vertical line across lines.
    void setCursorX(std::optional<double> x);
    /// Lets a drag across lines emit rangeDragged().
    void setRangeDraggable(bool draggable);

    /// Names the series of whatever the chart shows, for Section::addControl().
    QWidget* makeLegend();
    /// The middle of a bar's or bin's column.
    QPoint positionOf(int index) const;

signals:
    /// A bar, bin or slice, by mouse or arrow key.
    void clicked(int index);
    void clickedAt(double x);
    void rangeDragged(double fromX, double toX);

private:
    class View;
    View* m_view;
};

} // namespace stepscope
