#pragma once

#include "model/table/row_query.h"

#include <QString>

#include <memory>

// The parts of a ReportTable's work that grow with its rows. They run off the GUI thread.
namespace stepscope {

struct SortOrder {
    std::string key; ///< Empty: the table's own order.
    bool descending = false;
};

/// The first whose column `table` has, or else the table's own order.
SortOrder firstThatApplies(const std::vector<SortOrder>& orders, const Table& table);

/// By keys, so that it applies to a table that has not been loaded yet.
struct TableQuery {
    std::vector<SortOrder> orders;
    std::vector<std::string> texts; ///< A row must meet each as a comparison, or else contain it.
    std::string barKey;
};

/// What a text of the query asks of a column, if it is a comparison.
std::optional<RowQuery::Range> comparisonIn(const std::string& text, const Table& table,
                                            const TableQuery& query);

std::shared_ptr<const RowOrder> arrangeRows(const Table& table, const TableQuery& query,
                                            const std::stop_token& stop);

/// What is worked out once per table.
struct TableFacts {
    std::vector<bool> recorded; ///< By column.
    double fullBar = 0;         ///< The value that fills a cell. A few that dwarf the rest lie beyond it.
};

TableFacts studyTable(const Table& table, const std::string& barKey, const std::stop_token& stop);

/// The values that tell a row from the others, as pairs of key and plain text.
using RowIdentity = std::vector<std::pair<std::string, std::string>>;

RowIdentity identityOf(const Table& table, std::size_t row, const std::vector<std::string>& keys);
std::optional<std::size_t> findRow(const Table& table, const RowIdentity& identity,
                                   const std::stop_token& stop);

/// Lines of cells separated by tabs, as spreadsheets paste them.
QString clipboardText(const Table& table, const RowOrder& rows, const std::vector<std::size_t>& columns,
                      const std::stop_token& stop);

} // namespace stepscope
