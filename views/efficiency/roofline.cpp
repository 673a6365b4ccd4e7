#include "views/efficiency/roofline.h"

#include "model/core/quantities.h"
#include "model/run/comparison.h"
#include "views/look/theme.h"

#include <QLocale>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <set>

namespace stepscope {
namespace {

constexpr std::size_t kMostPoints = 300;

QString figureText(double value)
{
    return QLocale().toString(value, 'f',
                              value >= 10 || value == std::floor(value) ? 0
                              : value >= 0.1                            ? 1
                                                                        : 3);
}

bool hasIntensity(const OperatorEfficiency& row)
{
    return row.teraflops() > 0 && row.bytes() > 0;
}

bool onlyMovesBytes(const OperatorEfficiency& row)
{
    return !row.flops() && row.gigabytes() > 0;
}

} // namespace

double Roofline::Scale::at(double value) const
{
    return from + (to - from) * std::clamp(std::log(value / low) / std::log(high / low), 0.0, 1.0);
}

Roofline::Roofline() : Diagram(tr("Roofline")) {}

void Roofline::setEfficiency(std::shared_ptr<const Efficiency> efficiency)
{
    m_efficiency = std::move(efficiency);
    m_operators.clear();
    for (std::size_t index = 0; index < m_efficiency->operators.size() && m_operators.size() < kMostPoints;
         ++index) {
        const OperatorEfficiency& row = m_efficiency->operators[index];
        if ((hasIntensity(row) || onlyMovesBytes(row)) && row.use.time >= m_efficiency->computing / 1000)
            m_operators.push_back(index);
    }
    rearrange();
}

void Roofline::selectOperator(std::size_t index)
{
    const auto found = std::ranges::find(m_operators, index);
    setSelected(found == m_operators.end() ? std::nullopt
                                           : std::optional(std::size_t(found - m_operators.begin())));
}

void Roofline::setScales(int width, int height)
{
    const DevicePeaks& peaks = m_efficiency->peaks;
    std::vector<double> intensities;
    std::vector<double> rates;
    std::vector<double> bandwidths;
    for (const std::size_t index : m_operators) {
        const OperatorEfficiency& row = m_efficiency->operators[index];
        if (!hasIntensity(row)) {
            bandwidths.insert(bandwidths.end(),
                              {*row.gigabytes(), std::max(peaks.bandwidth, *row.gigabytes())});
            continue;
        }
        const double peak = std::max(peaks.flopsFor(row.op->cost.precision), *row.teraflops());
        rates.insert(rates.end(), {*row.teraflops(), peak});
        intensities.push_back(*row.flops() / *row.bytes());
        if (peaks.bandwidth > 0)
            intensities.push_back(peak * 1000 / peaks.bandwidth);
    }
    const auto scaleOver = [](const std::vector<double>& values, double from, double to) {
        if (values.empty())
            return Scale{.from = from, .to = to};
        const double high = std::ranges::max(values) * 1.8;
        return Scale{std::clamp(std::ranges::min(values) / 1.8, high / 1e5, high / 20), high, from, to};
    };
    const double left =
        QFontMetricsF(Theme::font(TextStyle::Small)).horizontalAdvance(QStringLiteral("10,000")) + 8;
    const double top = Theme::rowHeight();
    const double bottom = height - 2 * Theme::rowHeight() + 8;
    const double split = bandwidths.empty() ? 0 : rates.empty() ? width : width * 0.32;
    m_strip = bandwidths.empty() ? QRectF() : QRectF(QPointF(left, top), QPointF(split - 12, bottom));
    m_plot = rates.empty() ? QRectF() : QRectF(QPointF(split + left, top), QPointF(width - 4, bottom));
    m_bandwidth = scaleOver(bandwidths, bottom, top);
    m_rate = scaleOver(rates, bottom, top);
    m_intensity = scaleOver(intensities, m_plot.left(), m_plot.right());
}

int Roofline::arrange(int width, std::vector<Hotspot>& hotspots)
{
    const int height = 14 * Theme::rowHeight();
    if (!m_efficiency)
        return height;
    setScales(width, height);
    for (const std::size_t index : m_operators) {
        const OperatorEfficiency& row = m_efficiency->operators[index];
        const double radius =
            3 +
            34 * std::sqrt(double(row.use.time) / double(std::max(m_efficiency->computing, row.use.time))) /
                1.5;
        // In the strip, points are spread sideways only to be told apart.
        const double spread = std::fmod(0.5 + 0.618 * double(hotspots.size()), 1.0);
        const QPointF centre =
            hasIntensity(row)
                ? QPointF(m_intensity.at(*row.flops() / *row.bytes()), m_rate.at(*row.teraflops()))
                : QPointF(m_strip.left() + 14 + spread * (m_strip.width() - 28),
                          m_bandwidth.at(*row.gigabytes()));
        QStringList lines{
            toQString(printable(row.op->shapes)),
            tr("%1 in %Ln calls", nullptr, int(std::min<std::uint64_t>(row.use.calls, 1'000'000'000)))
                .arg(formatDuration(row.use.time)),
            hasIntensity(row) ? tr("%1 TFLOP/s").arg(figureText(*row.teraflops()))
                              : tr("%1 GB/s").arg(figureText(*row.gigabytes()))};
        if (row.least)
            lines << tr("%1 of peak").arg(formatShare(*row.percentOfPeak(), 100));
        hotspots.push_back({QRectF(centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)),
                            operatorTitle(row.op->name), lines.join(u'\n')});
    }
    return height;
}

void Roofline::paintAxes(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    const double line = Theme::rowHeight();
    const auto forTicks = [](const Scale& scale, const std::function<void(double)>& visit) {
        for (int power = int(std::floor(std::log10(scale.low))); std::pow(10, power) <= scale.high; ++power) {
            for (const double value : {std::pow(10, power), 3 * std::pow(10, power)}) {
                if (value >= scale.low && value <= scale.high)
                    visit(value);
            }
        }
    };
    const auto paintFrame = [&](const QRectF& box, const Scale& scale, const QString& unit,
                                const QString& caption) {
        if (box.isEmpty())
            return;
        painter.drawText(QRectF(box.left() - 36, 0, box.width(), line - 4), Qt::AlignVCenter, unit);
        painter.drawText(QRectF(box.left() - 20, box.bottom() + line - 6, box.width() + 40, line - 4),
                         Qt::AlignCenter, caption);
        painter.fillRect(QRectF(box.left(), box.bottom(), box.width(), 1), theme.hairline);
        forTicks(scale, [&](double value) {
            const double y = std::round(scale.at(value));
            painter.fillRect(QRectF(box.left(), y, box.width(), 1),
                             Theme::mix(theme.canvas, theme.hairline, 0.5));
            painter.drawText(QRectF(box.left() - 66, y - line / 2, 60, line),
                             Qt::AlignVCenter | Qt::AlignRight, figureText(value));
        });
    };
    painter.setPen(theme.muted);
    paintFrame(m_strip, m_bandwidth, tr("GB/s"), tr("Bound by memory"));
    paintFrame(m_plot, m_rate, tr("TFLOP/s"), tr("FLOPs per byte"));
    if (!m_plot.isEmpty())
        forTicks(m_intensity, [&](double value) {
            painter.drawText(QRectF(m_intensity.at(value) - 40, m_plot.bottom(), 80, line - 4),
                             Qt::AlignCenter, figureText(value));
        });
}

void Roofline::paintRoofs(QPainter& painter) const
{
    const DevicePeaks& peaks = m_efficiency->peaks;
    const auto paintLevel = [&](double left, double right, double y, const QString& caption) {
        painter.drawLine(QPointF(left, y), QPointF(right, y));
        painter.drawText(QRectF(right - 300, y - Theme::rowHeight() + 4, 300, Theme::rowHeight() - 4),
                         Qt::AlignRight | Qt::AlignVCenter, caption);
    };
    painter.setPen(QPen(Theme::current().text, 1.2));
    if (!m_strip.isEmpty() && peaks.bandwidth > 0)
        paintLevel(m_strip.left(), m_strip.right(), m_bandwidth.at(peaks.bandwidth),
                   tr("Peak %1").arg(figureText(peaks.bandwidth)));
    if (m_plot.isEmpty())
        return;
    std::set<double> roofs;
    for (const std::size_t index : m_operators)
        roofs.insert(peaks.flopsFor(m_efficiency->operators[index].op->cost.precision));
    roofs.erase(0);
    for (const double peak : roofs) {
        const double ridge = peaks.bandwidth > 0 ? peak * 1000 / peaks.bandwidth : m_intensity.low;
        paintLevel(m_intensity.at(ridge), m_plot.right(), m_rate.at(peak),
                   tr("Peak %1").arg(figureText(peak)));
        if (const double first = std::max(m_intensity.low, m_rate.low * 1000 / peaks.bandwidth);
            first < ridge)
            painter.drawLine(QPointF(m_intensity.at(first), m_rate.at(first * peaks.bandwidth / 1000)),
                             QPointF(m_intensity.at(ridge), m_rate.at(peak)));
    }
}

void Roofline::paintPicture(QPainter& painter) const
{
    if (!m_efficiency)
        return;
    painter.setFont(Theme::font(TextStyle::Small));
    paintAxes(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Theme::current().canvas, 1));
    for (std::size_t point = 0; point < m_operators.size(); ++point) {
        QColor color = Theme::current().fill(m_efficiency->operators[m_operators[point]].op->kind);
        color.setAlpha(205);
        painter.setBrush(color);
        painter.drawEllipse(hotspots()[point].box);
    }
    paintRoofs(painter);
}

} // namespace stepscope
