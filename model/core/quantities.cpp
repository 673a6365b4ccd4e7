#include "model/core/quantities.h"

#include <QLocale>

#include <cmath>
#include <initializer_list>

namespace stepscope {
namespace {

QString withUnit(double value, double base, std::initializer_list<const char*> units)
{
    const auto* unit = units.begin();
    for (; std::abs(value) >= 999.5 && unit + 1 != units.end(); ++unit)
        value /= base;
    int decimals = 0;
    if (unit != units.begin() && std::abs(value) < 99.95)
        decimals = std::abs(value) < 9.995 ? 2 : 1;
    return QLocale().toString(value, 'f', decimals) + u' ' + QString::fromUtf8(*unit);
}

} // namespace

QString formatDuration(Nanos duration)
{
    return withUnit(double(duration), 1000, {"ns", "µs", "ms", "s"});
}

QString formatBytes(std::int64_t bytes)
{
    return withUnit(double(bytes), 1024, {"B", "KiB", "MiB", "GiB", "TiB"});
}

QString formatShare(double part, double whole)
{
    if (whole == 0)
        return QStringLiteral("–");
    const double percent = 100 * part / whole;
    const bool isTiny = percent > 0 && percent < 0.05;
    return QStringLiteral("%1%2%")
        .arg(isTiny ? u"<" : u"")
        .arg(QLocale().toString(isTiny ? 0.1 : percent, 'f', 1));
}

QString formatCount(std::uint64_t count)
{
    return QLocale().toString(qulonglong(count));
}

QString formatScaled(std::int64_t value, int decimals)
{
    std::uint64_t scale = 1;
    for (int place = 0; place < decimals; ++place)
        scale *= 10;
    const std::uint64_t magnitude = value < 0 ? 0 - std::uint64_t(value) : std::uint64_t(value);
    const QLocale locale;
    QString text = (value < 0 ? locale.negativeSign() : QString()) + formatCount(magnitude / scale);
    if (decimals > 0)
        text += locale.decimalPoint() + QString::number(magnitude % scale).rightJustified(decimals, u'0');
    return text;
}

} // namespace stepscope
