#include "model/sql/result_table.h"

#include "model/core/error.h"
#include "model/store/sqlite.h"

#include <QCoreApplication>

#include <sqlite3.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <unordered_set>

namespace stepscope {

struct ResultBuilder::Values {
    std::vector<std::deque<Cell>> columns;
    std::unordered_set<std::string> texts;
    std::size_t bytes = 0;

    Cell keep(std::string text)
    {
        const auto [kept, isNew] = texts.insert(std::move(text));
        bytes += isNew ? kept->size() + 2 * sizeof(std::string) : 0;
        return std::string_view(*kept);
    }
};

namespace {

class ResultTable final : public Table {
public:
    ResultTable(std::vector<Column> columns, std::unique_ptr<ResultBuilder::Values> values)
        : Table(std::move(columns)), m_values(std::move(values))
    {
    }

    std::size_t rowCount() const override { return m_values->columns.front().size(); }
    Cell cell(std::size_t row, std::size_t column) const override { return m_values->columns[column][row]; }

private:
    std::unique_ptr<ResultBuilder::Values> m_values;
};

template <typename T>
bool holdsAny(const std::deque<Cell>& cells)
{
    return std::ranges::any_of(cells, [](const Cell& cell) { return std::holds_alternative<T>(cell); });
}

/// Sums of times come back with the rounding of doubles. As nanoseconds they are exact again.
bool restoreTimes(Column& column, std::deque<Cell>& cells)
{
    if (!column.key.ends_with("_us") && !column.key.ends_with("_ms"))
        return false;
    const Unit unit = column.key.ends_with("_us") ? Unit::Microseconds : Unit::Milliseconds;
    const double scale = std::pow(10.0, decimalsOf(unit));
    const auto fits = [&](const Cell& cell) {
        return cell == Cell() || std::abs(std::get<double>(cell) * scale) < 9e18;
    };
    if (!std::ranges::all_of(cells, fits))
        return false;
    for (Cell& cell : cells) {
        if (cell != Cell())
            cell = std::int64_t(std::llround(std::get<double>(cell) * scale));
    }
    column.unit = unit;
    column.title.resize(column.title.size() - 3); // The heading gets the unit.
    return true;
}

/// Gives the column a unit, and all its cells the type of that unit.
void settle(Column& column, std::deque<Cell>& cells, ResultBuilder::Values& values)
{
    if (holdsAny<std::string_view>(cells)) {
        for (Cell& cell : cells) {
            if (cell != Cell() && !std::holds_alternative<std::string_view>(cell))
                cell = values.keep(plainText(cell, Unit::Real));
        }
    } else if (holdsAny<double>(cells)) {
        for (Cell& cell : cells) {
            if (const auto* integer = std::get_if<std::int64_t>(&cell))
                cell = double(*integer);
        }
        if (!restoreTimes(column, cells))
            column.unit = Unit::Real;
    } else {
        column.unit = isOneOf(column.key, {"rank", "step", "id", "track", "tree"}) ? Unit::Id : Unit::Count;
    }
}

} // namespace

ResultBuilder::ResultBuilder(const Statement& statement)
    : m_statement(statement), m_values(std::make_unique<Values>())
{
    m_values->columns.resize(sqlite3_column_count(statement.handle()));
}

ResultBuilder::~ResultBuilder() = default;

std::size_t ResultBuilder::addRow()
{
    for (int column = 0; column < int(m_values->columns.size()); ++column) {
        Cell& cell = m_values->columns[column].emplace_back();
        const int type = sqlite3_column_type(m_statement.handle(), column);
        if (type == SQLITE_INTEGER) {
            cell = m_statement.integer(column);
        } else if (type == SQLITE_FLOAT && std::isfinite(m_statement.real(column))) {
            cell = m_statement.real(column);
        } else if (type != SQLITE_NULL) {
            const std::string_view bytes = m_statement.bytes(column);
            cell = m_values->keep(
                type == SQLITE_BLOB ? QByteArray(bytes.data(), qsizetype(bytes.size())).toHex().toStdString()
                                    : toQString(bytes).toStdString());
        }
        m_values->bytes += sizeof cell;
    }
    return std::exchange(m_values->bytes, 0);
}

std::size_t ResultBuilder::rowCount() const
{
    return m_values->columns.front().size();
}

TablePtr ResultBuilder::finish()
{
    std::vector<Column> columns;
    for (std::deque<Cell>& cells : m_values->columns) {
        const std::string name = sqlite3_column_name(m_statement.handle(), int(columns.size()));
        std::string key = name;
        for (int copy = 2; std::ranges::find(columns, key, &Column::key) != columns.end(); ++copy)
            key = name + ':' + std::to_string(copy);
        settle(columns.emplace_back(Column{key, key, name}), cells, *m_values);
    }
    return std::make_shared<ResultTable>(std::move(columns), std::move(m_values));
}

} // namespace stepscope
