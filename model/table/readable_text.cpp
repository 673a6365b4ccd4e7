#include "model/table/readable_text.h"

#include "model/core/quantities.h"
#include "model/core/text.h"

#include <QCoreApplication>
#include <QLocale>

#include <cmath>

namespace stepscope {
namespace {

/// A point in time keeps its digits, as neighbouring rows differ only in the last.
bool isDuration(const Column& column)
{
    return column.isTime() && !column.key.contains("start") &&
           !isOneOf(column.key, {"allocated_ms", "released_ms"});
}

QString integerText(std::int64_t value, const Column& column)
{
    const Unit unit = column.unit;
    if (isDuration(column))
        return value == 0 ? QStringLiteral("0") : formatDuration(value);
    if (unit == Unit::Id || unit == Unit::Text)
        return QString::number(value);
    if (unit == Unit::Bytes)
        return formatBytes(value);
    if (unit == Unit::Milliseconds) // To the microsecond; the tooltip has the rest.
        return formatScaled(value / 1000 + value % 1000 / 500, 3);
    return formatScaled(value, decimalsOf(unit));
}

QString realText(double value, Unit unit)
{
    const QLocale locale;
    if (unit != Unit::Percent)
        return value != 0 && std::abs(value) < 0.001 ? locale.toString(value, 'g', 3)
                                                     : locale.toString(value, 'f', 3);
    return value > 0 && value < 0.05 ? u'<' + locale.toString(0.1, 'f', 1) : locale.toString(value, 'f', 1);
}

} // namespace

QString readableText(const Cell& cell, const Column& column)
{
    const auto sign = [&](bool positive) {
        return positive && column.key.starts_with("delta") ? QLocale().positiveSign() : QString();
    };
    if (const auto* integer = std::get_if<std::int64_t>(&cell))
        return sign(*integer > 0) + integerText(*integer, column);
    if (const auto* real = std::get_if<double>(&cell); real && std::isfinite(*real))
        return sign(*real > 0) + realText(*real, column.unit);
    if (const auto* text = std::get_if<std::string_view>(&cell))
        return toQString(printable(*text));
    if (const auto* flag = std::get_if<bool>(&cell))
        return *flag ? QCoreApplication::translate("Table", "Yes")
                     : QCoreApplication::translate("Table", "No");
    return QStringLiteral("–");
}

QString columnHeading(const Column& column)
{
    return isDuration(column) ? column.name() : column.heading();
}

} // namespace stepscope
