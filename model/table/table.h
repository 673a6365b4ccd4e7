#pragma once

#include "model/core/events.h"
#include "model/core/place.h"

#include <QString>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace stepscope {

/// How a cell is stored and shown.
enum class Unit {
    Text,
    Flag,         ///< bool.
    Id,           ///< An integer that names something: digits are not grouped.
    Count,        ///< An integer.
    Bytes,        ///< An integer.
    Nanoseconds,  ///< An integer.
    Microseconds, ///< Integer nanoseconds, shown in microseconds with three decimals.
    Milliseconds, ///< Integer nanoseconds, shown in milliseconds with six decimals.
    Percent,      ///< A double from 0 to 100.
    Real,         ///< A double.
};

/// A raw value. std::monostate means "not recorded", which is not zero. Text lives as long as its table.
using Cell = std::variant<std::monostate, std::int64_t, double, bool, std::string_view>;

/// A number, or optional number, as a cell. kNoTime and kNoStep are "not recorded".
template <typename T>
Cell numberCell(const T& value)
{
    if constexpr (requires { value.has_value(); })
        return value ? numberCell(*value) : Cell();
    else if constexpr (std::is_floating_point_v<T>)
        return double(value);
    else
        return std::int64_t(value) == kNoTime ? Cell() : Cell(std::int64_t(value));
}

inline std::optional<double> numberIn(const Cell& cell)
{
    if (const auto* integer = std::get_if<std::int64_t>(&cell))
        return double(*integer);
    const auto* real = std::get_if<double>(&cell);
    return real ? std::optional(*real) : std::nullopt;
}

/// Empty text is "not recorded".
inline Cell textCell(std::string_view text)
{
    return text.empty() ? Cell() : Cell(text);
}

/// Describes a column once for the window, CSV export, the command line and SQL.
struct Column {
    std::string key;        ///< Scripts depend on it: never translated or renamed.
    std::string title;      ///< Without its unit. Marked with QT_TRANSLATE_NOOP("Reports", ...).
    std::string definition; ///< One sentence, marked likewise.
    Unit unit = Unit::Text;

    bool isTime() const { return unit >= Unit::Nanoseconds && unit <= Unit::Milliseconds; }
    /// Translated.
    QString name() const;
    /// Translated, with the unit.
    QString heading() const;
    QString explanation() const;
};

/// Unchanging rows, safe to read from any thread. A cell is cheap and never waits.
class Table {
public:
    explicit Table(std::vector<Column> columns) : m_columns(std::move(columns)) {}
    virtual ~Table() = default;
    Q_DISABLE_COPY_MOVE(Table)

    const std::vector<Column>& columns() const { return m_columns; }
    std::optional<std::size_t> findColumn(std::string_view key) const;

    virtual std::size_t rowCount() const = 0;
    virtual Cell cell(std::size_t row, std::size_t column) const = 0;
    virtual std::optional<Place> place(std::size_t /*row*/) const { return std::nullopt; }

private:
    std::vector<Column> m_columns;
};

using TablePtr = std::shared_ptr<const Table>;

/// Appends the exact value in the C locale, as CSV and JSON have it. Nothing if it is not recorded.
void appendPlain(std::string& text, const Cell& cell, Unit unit);
std::string plainText(const Cell& cell, Unit unit);

/// How many of an integer cell's digits are decimals when it is shown.
int decimalsOf(Unit unit);

} // namespace stepscope
