#pragma once

#include "model/core/parallel.h"
#include "model/table/report.h"

#include <algorithm>
#include <utility>

// Turns a row type and its fields into a table or a report. See kernel_reports.cpp for examples.
namespace stepscope {

template <typename Row>
struct Field {
    const char* key;
    const char* title;
    const char* definition;
    Unit unit;
    Cell (*value)(const Row&);
};

/// A Row with a member `std::optional<Place> place() const` leads to the timeline.
template <typename Row>
struct RowSet {
    std::vector<Row> rows;
    std::shared_ptr<const void> owner; ///< Keeps alive what the rows point to, other than the run.
};

Column rankColumn();

template <typename Row>
std::vector<Column> columnsOf(const std::vector<Field<Row>>& fields, bool withRank = false)
{
    std::vector<Column> columns;
    if (withRank)
        columns.push_back(rankColumn());
    for (const Field<Row>& field : fields)
        columns.push_back({field.key, field.title, field.definition, field.unit});
    return columns;
}

template <typename Row>
class RowTable final : public Table {
public:
    RowTable(std::vector<Field<Row>> fields, RowSet<Row> rows)
        : Table(columnsOf(fields)), m_fields(std::move(fields)), m_set(std::move(rows))
    {
    }

    std::size_t rowCount() const override { return m_set.rows.size(); }
    Cell cell(std::size_t row, std::size_t column) const override
    {
        return m_fields[column].value(m_set.rows[row]);
    }
    std::optional<Place> place(std::size_t row) const override
    {
        if constexpr (requires { m_set.rows[row].place(); })
            return m_set.rows[row].place();
        else
            return std::nullopt;
    }

private:
    std::vector<Field<Row>> m_fields;
    RowSet<Row> m_set;
};

template <typename Row>
TablePtr makeTable(std::vector<Field<Row>> fields, RowSet<Row> rows)
{
    return std::make_shared<RowTable<Row>>(std::move(fields), std::move(rows));
}

/// One table per loaded rank in scope, made in parallel and put under a leading `rank` column, which also
/// goes into each Place. `columns` starts with that one.
TablePtr tableOfRanks(const RunPtr& run, const Scope& scope, const std::stop_token& stop,
                      std::vector<Column> columns, const std::function<TablePtr(const Rank&)>& tableOf);

/// A report whose rows each belong to one rank.
template <typename Row>
Report rankReport(std::string name, const char* description, std::vector<Field<Row>> fields,
                  std::function<RowSet<Row>(const Rank&, const Scope&, const std::stop_token&)> rowsOf)
{
    return {std::move(name),
            description,
            columnsOf(fields, true),
            [fields, rowsOf](const RunPtr& run, const Scope& scope, const std::stop_token& stop) {
                return tableOfRanks(run, scope, stop, columnsOf(fields, true), [&](const Rank& rank) {
                    return makeTable(fields, rowsOf(rank, scope, stop));
                });
            },
            {},
            true};
}

/// A report over ranks together.
template <typename Row>
Report runReport(std::string name, const char* description, const std::vector<Field<Row>>& fields,
                 const std::function<RowSet<Row>(const Run&, const Scope&, const std::stop_token&)>& rowsOf)
{
    return {std::move(name), description, columnsOf(fields),
            [fields, rowsOf](const RunPtr& run, const Scope& scope, const std::stop_token& stop) {
                RowSet<Row> set = rowsOf(*run, scope, stop);
                set.owner = std::make_shared<std::pair<RunPtr, std::shared_ptr<const void>>>(run, set.owner);
                return makeTable(fields, std::move(set));
            }};
}

inline Cell eventCell(EventId id)
{
    return id == kNoEvent ? Cell() : numberCell(id);
}

} // namespace stepscope
