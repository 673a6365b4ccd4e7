#pragma once

#include "views/charts/chart_scale.h"

#include <QRectF>

#include <variant>

class QPainter;

namespace stepscope {

/// The points that a line passes through, with the corners of a staircase.
QList<QPointF> cornersOf(const LineSeries& series);

/// Where the parts of a chart lie, and all of it that is not a series: axes, labels, highlight and tooltips.
class ChartLayout {
public:
    /// A histogram is Bars with edges.
    using Data = std::variant<std::monostate, Bars, Lines, Donut>;

    Data data;
    std::optional<Histogram> histogram;
    std::optional<int> selected;
    std::optional<double> cursor;

    // Set by fit().
    QRectF plot;
    AxisScale x;
    AxisScale y;

    static constexpr double kHoleShare = 0.62;

    void fit(QSize size);

    /// Of bars, bins or slices.
    int count() const;
    std::optional<int> indexAt(QPointF at) const;
    QRectF columnOf(int index) const;
    double xAt(double pixel) const;
    double pixelOf(double value) const;
    double levelOf(double value) const;

    struct Description {
        QString heading;
        QString text; ///< A line for each series.
    };
    /// A bar, bin or slice.
    Description describe(int index) const;
    Description describeLinesAt(double where) const;
    QString toolTipAt(QPointF at) const;

    void paintBehind(QPainter& painter) const;
    void paintInFront(QPainter& painter) const;

private:
    void paintCategories(QPainter& painter, const Bars& bars) const;
    void paintFill(QPainter& painter, const LineSeries& series) const;
    void paintMarkers(QPainter& painter, const Lines& lines) const;
    QRectF paintBelow(QPainter& painter, double middle, const QString& label, const QRectF& taken) const;

    QSize m_size;
};

} // namespace stepscope
