#include "model/table/table.h"

#include "model/core/decimal.h"

#include <QCoreApplication>

#include <array>
#include <charconv>
#include <cmath>

namespace stepscope {

QString Column::name() const
{
    return QCoreApplication::translate("Reports", title.c_str());
}

QString Column::heading() const
{
    switch (unit) {
    case Unit::Nanoseconds:
        return name() + QStringLiteral(" (ns)");
    case Unit::Microseconds:
        return name() + QStringLiteral(" (µs)");
    case Unit::Milliseconds:
        return name() + QStringLiteral(" (ms)");
    case Unit::Percent:
        return name() + QStringLiteral(" (%)");
    default:
        return name();
    }
}

QString Column::explanation() const
{
    return QCoreApplication::translate("Reports", definition.c_str());
}

std::optional<std::size_t> Table::findColumn(std::string_view key) const
{
    const auto found = std::ranges::find(m_columns, key, &Column::key);
    return found == m_columns.end() ? std::nullopt : std::optional(std::size_t(found - m_columns.begin()));
}

int decimalsOf(Unit unit)
{
    if (unit == Unit::Milliseconds)
        return 6;
    return unit == Unit::Microseconds ? 3 : 0;
}

void appendPlain(std::string& text, const Cell& cell, Unit unit)
{
    if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
        appendScaled(text, *integer, decimalsOf(unit));
    } else if (const auto* string = std::get_if<std::string_view>(&cell)) {
        text += *string;
    } else if (const auto* flag = std::get_if<bool>(&cell)) {
        text += *flag ? "true" : "false";
    } else if (const auto* real = std::get_if<double>(&cell); real && std::isfinite(*real)) {
        std::array<char, 32> digits{};
        text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), *real).ptr);
    }
}

std::string plainText(const Cell& cell, Unit unit)
{
    std::string text;
    appendPlain(text, cell, unit);
    return text;
}

} // namespace stepscope
