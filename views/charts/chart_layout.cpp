#include "views/charts/chart_layout.h"

#include "model/core/quantities.h"
#include "views/look/widgets.h"

#include <QLineF>
#include <QPainter>

#include <algorithm>
#include <bit>
#include <cmath>

namespace stepscope {
namespace {

constexpr double kWidestColumn = 160;

double valueOf(const BarSeries& series, int category)
{
    return std::size_t(category) < series.values.size() ? series.values[std::size_t(category)] : 0;
}

double totalOf(const Bars& bars, int category)
{
    double total = 0;
    for (const BarSeries& series : bars.series)
        total += valueOf(series, category);
    return total;
}

double totalOf(const Donut& donut)
{
    double total = 0;
    for (const DonutSlice& slice : donut.slices)
        total += slice.value;
    return total;
}

/// Its top is the lowest value, and it includes zero.
QRectF boundsOf(const Lines& lines)
{
    double left = INFINITY;
    double right = -INFINITY;
    double low = 0;
    double high = lines.yMaximum.value_or(0);
    for (const LineSeries& series : lines.series) {
        for (const QPointF& point : series.points) {
            left = std::min(left, point.x());
            right = std::max(right, point.x());
            low = std::min(low, point.y());
            high = std::max(high, point.y());
        }
    }
    if (left > right)
        return {};
    const double margin = left == right ? 1 : 0;
    return {QPointF(left - margin, low), QPointF(right + margin, high)};
}

/// The point that holds at `x`: the last before it on a staircase, and otherwise the nearest.
const QPointF* pointAt(const LineSeries& series, double x)
{
    const auto after = std::ranges::upper_bound(series.points, x, {}, &QPointF::x);
    if (after == series.points.begin())
        return series.staircase || series.points.empty() ? nullptr : &*after;
    const bool takesNext =
        !series.staircase && after != series.points.end() && after->x() - x < x - (after - 1)->x();
    return &*(takesNext ? after : after - 1);
}

} // namespace

QList<QPointF> cornersOf(const LineSeries& series)
{
    QList<QPointF> corners;
    for (const QPointF& point : series.points) {
        if (series.staircase && !corners.isEmpty())
            corners.append(QPointF(point.x(), corners.last().y()));
        corners.append(point);
    }
    return corners;
}

void ChartLayout::fit(QSize size)
{
    m_size = size;
    if (std::holds_alternative<Donut>(data)) {
        const double side = std::min(size.width(), size.height()) - 4;
        plot = QRectF((size.width() - side) / 2, (size.height() - side) / 2, side, side);
        return;
    }
    const QFontMetrics metrics(Theme::font(TextStyle::Small));
    const auto* bars = std::get_if<Bars>(&data);
    const auto* lines = std::get_if<Lines>(&data);
    const int top = lines && !lines->markers.empty() ? metrics.height() + 2 : 10;
    const int height = std::max(1, size.height() - top - Theme::rowHeight());
    QRectF bounds = lines ? boundsOf(*lines) : QRectF();
    for (int category = 0; bars && category < count(); ++category)
        bounds.setBottom(std::max(bounds.bottom(), totalOf(*bars, category)));
    y = makeAxisScale(bounds.top(), bounds.bottom() * (lines ? 1.04 : 1),
                      lines ? lines->yQuantity : (bars ? bars->quantity : Quantity::Number),
                      std::max(2, height / 30));
    if (histogram || (!bars && !lines))
        y.ticks.clear();
    int left = 0;
    for (const AxisTick& tick : y.ticks)
        left = std::max(left, metrics.horizontalAdvance(tick.label) + 10);
    plot = QRectF(left, top, std::max(1, size.width() - left - (lines ? 4 : 0)), height);
    if (lines) {
        x = makeAxisScale(bounds.left(), bounds.right(), lines->xQuantity, int(plot.width() / 90));
    } else {
        // A few bars keep their width and start at the left.
        const double columns = std::max({1.0, double(count()), histogram ? 0 : plot.width() / kWidestColumn});
        x = {-0.5, columns - 0.5};
    }
}

int ChartLayout::count() const
{
    if (const auto* bars = std::get_if<Bars>(&data))
        return int(bars->categories.size());
    const auto* donut = std::get_if<Donut>(&data);
    return donut ? int(donut->slices.size()) : 0;
}

double ChartLayout::xAt(double pixel) const
{
    return x.valueAt(std::clamp((pixel - plot.left()) / plot.width(), 0.0, 1.0));
}

double ChartLayout::pixelOf(double value) const
{
    return plot.left() + x.fractionOf(value) * plot.width();
}

double ChartLayout::levelOf(double value) const
{
    return plot.bottom() - y.fractionOf(value) * plot.height();
}

QRectF ChartLayout::columnOf(int index) const
{
    return {QPointF(pixelOf(index - 0.5), 0), QPointF(pixelOf(index + 0.5), m_size.height())};
}

std::optional<int> ChartLayout::indexAt(QPointF at) const
{
    if (const auto* donut = std::get_if<Donut>(&data)) {
        const QLineF ray(plot.center(), at);
        if (ray.length() > plot.width() / 2 || ray.length() < plot.width() / 2 * kHoleShare)
            return std::nullopt;
        double rest = std::fmod(450 - ray.angle(), 360) / 360 * totalOf(*donut);
        for (int index = 0; index < count(); ++index) {
            rest -= donut->slices[std::size_t(index)].value;
            if (rest < 0)
                return index;
        }
        return std::nullopt;
    }
    const int index = int(std::floor(xAt(at.x()) + 0.5));
    return at.x() >= plot.left() && index < count() ? std::optional(index) : std::nullopt;
}

ChartLayout::Description ChartLayout::describe(int index) const
{
    if (const auto* donut = std::get_if<Donut>(&data)) {
        const DonutSlice& slice = donut->slices[std::size_t(index)];
        return {slice.name, formatQuantity(slice.value, donut->quantity) + " · " +
                                formatShare(slice.value, totalOf(*donut))};
    }
    const auto& bars = std::get<Bars>(data);
    if (histogram) {
        const QStringList edges = edgeLabels(*histogram);
        return {Chart::tr("%1 to %2").arg(edges[index], edges[index + 1]),
                Chart::tr("Count: %1").arg(formatQuantity(totalOf(bars, index), Quantity::Integer))};
    }
    QStringList lines;
    for (const BarSeries& series : bars.series) {
        QString value = formatQuantity(valueOf(series, index), bars.quantity);
        if (bars.series.size() > 1)
            value += " · " + formatShare(valueOf(series, index), totalOf(bars, index));
        lines << (series.name.isEmpty() ? value : Chart::tr("%1: %2").arg(series.name, value));
    }
    return {bars.heading ? bars.heading(index) : bars.categories[index], lines.join(u'\n')};
}

ChartLayout::Description ChartLayout::describeLinesAt(double where) const
{
    const auto& lines = std::get<Lines>(data);
    QStringList values;
    for (const LineSeries& series : lines.series) {
        const QPointF* point = pointAt(series, where);
        if (!point)
            continue;
        if (values.isEmpty() && !series.staircase)
            where = point->x();
        const QString value = formatQuantity(point->y(), lines.yQuantity);
        values << (series.name.isEmpty() ? value : Chart::tr("%1: %2").arg(series.name, value));
    }
    return {(lines.xName + u' ' + formatQuantity(where, lines.xQuantity)).trimmed(), values.join(u'\n')};
}

QString ChartLayout::toolTipAt(QPointF at) const
{
    Description what;
    if (std::holds_alternative<Lines>(data))
        what = describeLinesAt(xAt(at.x()));
    else if (const auto index = indexAt(at))
        what = describe(*index);
    return what.text.isEmpty() ? QString() : plainToolTip(what.heading, what.text);
}

void ChartLayout::paintBehind(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    if (std::holds_alternative<Donut>(data) || data.index() == 0)
        return;
    painter.setFont(Theme::font(TextStyle::Small));
    painter.setPen(theme.muted);
    for (const AxisTick& tick : y.ticks) {
        const int level = qRound(levelOf(tick.value));
        painter.fillRect(QRectF(plot.left(), level, plot.width(), 1), theme.hairline);
        painter.drawText(QRectF(0, level - 10, plot.left() - 8, 20), Qt::AlignRight | Qt::AlignVCenter,
                         tick.label);
    }
    painter.fillRect(QRectF(plot.left(), plot.bottom(), plot.width(), 1), theme.hairline);
    if (const auto* bars = std::get_if<Bars>(&data))
        return paintCategories(painter, *bars);
    QRectF taken;
    for (const AxisTick& tick : x.ticks)
        taken = paintBelow(painter, pixelOf(tick.value), tick.label, taken);
    for (const LineSeries& series : std::get<Lines>(data).series)
        paintFill(painter, series);
}

/// In strips, because one polygon with a jagged outline takes quadratic time. Without antialiasing they meet
/// exactly, and the line hides their edge.
void ChartLayout::paintFill(QPainter& painter, const LineSeries& series) const
{
    if (!series.filled || series.points.empty())
        return;
    QColor color = series.color;
    color.setAlpha(60);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    const QList<QPointF> corners = cornersOf(series);
    for (qsizetype index = 1; index < corners.size(); ++index) {
        const double left = std::round(pixelOf(corners[index - 1].x()));
        const double right = std::round(pixelOf(corners[index].x()));
        const QPointF strip[] = {{left, levelOf(0)},
                                 {left, levelOf(corners[index - 1].y())},
                                 {right, levelOf(corners[index].y())},
                                 {right, levelOf(0)}};
        if (right > left)
            painter.drawConvexPolygon(strip, std::size(strip));
    }
}

/// Leaves the label out if it would touch `taken`. Returns what is taken afterwards.
QRectF ChartLayout::paintBelow(QPainter& painter, double middle, const QString& label,
                               const QRectF& taken) const
{
    const double width = painter.fontMetrics().horizontalAdvance(label) + 2;
    const QRectF box(std::max(0.0, std::min(middle - width / 2, m_size.width() - width)), plot.bottom() + 1,
                     width, Theme::rowHeight());
    if (box.adjusted(-4, 0, 4, 0).intersects(taken))
        return taken;
    painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, label);
    return box;
}

void ChartLayout::paintCategories(QPainter& painter, const Bars& bars) const
{
    const Theme& theme = Theme::current();
    const bool hasSelection = selected && *selected >= 0 && *selected < count();
    if (hasSelection) {
        const QRectF column = columnOf(*selected);
        const double inset = column.width() > 20 ? column.width() * 0.06 : -2;
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(Theme::mix(theme.selection, theme.link, column.width() > 20 ? 0.06 : 0.4));
        painter.drawRoundedRect(
            column.adjusted(inset, 0, -inset, histogram ? plot.bottom() - column.bottom() : 0), 4, 4);
        painter.setPen(theme.muted);
    }
    if (histogram) {
        QRectF taken;
        const int stride = std::max(1, int(std::ceil(count() * 110 / plot.width())));
        const QStringList edges = edgeLabels(*histogram);
        const auto paintEdge = [&](int edge, const QRectF& beside) {
            return paintBelow(painter, pixelOf(edge - 0.5), edges[edge], beside);
        };
        if (count() > 0)
            taken = paintEdge(count(), {});
        for (int edge = 0; edge < count(); edge += stride)
            paintEdge(edge, taken);
        return;
    }
    QRectF taken;
    if (hasSelection) {
        painter.save();
        painter.setFont(Theme::font(TextStyle::Strong));
        painter.setPen(theme.text);
        taken = paintBelow(painter, pixelOf(*selected), bars.categories[*selected], {});
        painter.restore();
    }
    const double column = columnOf(0).width();
    const auto longest = std::ranges::max_element(bars.categories, {}, &QString::size);
    const double room =
        longest == bars.categories.end()
            ? 1
            : std::min(painter.fontMetrics().horizontalAdvance(*longest) + 14.0, std::max(70.0, column));
    const int stride = int(std::bit_ceil(unsigned(std::ceil(room / column))));
    for (int index = 0; index < count(); index += stride)
        paintBelow(painter, pixelOf(index),
                   painter.fontMetrics().elidedText(bars.categories[index], Qt::ElideMiddle,
                                                    int(stride * column) - 6),
                   taken);
}

void ChartLayout::paintMarkers(QPainter& painter, const Lines& lines) const
{
    const Theme& theme = Theme::current();
    painter.setFont(Theme::font(TextStyle::Small));
    // Where lines would form a hatching, only those with a label are drawn.
    constexpr double kLeastSpacing = 24;
    const bool isDense = double(lines.markers.size()) * kLeastSpacing > plot.width();
    double lastLine = -INFINITY;
    double labelEnd = -INFINITY;
    for (const ChartMarker& marker : lines.markers) {
        const double at = std::round(pixelOf(marker.x)) + 0.5;
        if (marker.x < x.low || marker.x > x.high || std::abs(at - lastLine) < 8)
            continue;
        const int width = painter.fontMetrics().horizontalAdvance(marker.label);
        const bool hasLabel = at >= labelEnd && at + 4 + width <= m_size.width();
        if (isDense && !hasLabel)
            continue;
        lastLine = at;
        painter.setPen(QPen(Theme::mix(theme.hairline, theme.muted, 0.5), 1, Qt::DashLine));
        painter.drawLine(QLineF(at, hasLabel ? 2 : plot.top(), at, plot.bottom()));
        if (!hasLabel)
            continue;
        painter.setPen(theme.muted);
        painter.drawText(QPointF(at + 4, painter.fontMetrics().ascent()), marker.label);
        labelEnd = at + width + (isDense ? 3 * kLeastSpacing : 8);
    }
    if (cursor && *cursor >= x.low && *cursor <= x.high)
        painter.fillRect(QRectF(std::round(pixelOf(*cursor)) - 1, plot.top(), 2, plot.height()), theme.text);
}

void ChartLayout::paintInFront(QPainter& painter) const
{
    if (const auto* lines = std::get_if<Lines>(&data))
        paintMarkers(painter, *lines);
    if (const auto* donut = std::get_if<Donut>(&data)) {
        const QRectF upper(plot.left(), plot.top(), plot.width(), plot.height() / 2 + 3);
        painter.setFont(Theme::font(TextStyle::Heading));
        painter.setPen(Theme::current().text);
        painter.drawText(upper, Qt::AlignHCenter | Qt::AlignBottom, donut->figure);
        painter.setFont(Theme::font(TextStyle::Small));
        painter.setPen(Theme::current().muted);
        painter.drawText(upper.translated(0, upper.height() + 1), Qt::AlignHCenter | Qt::AlignTop,
                         donut->caption);
    }
}

} // namespace stepscope
