#pragma once

#include "model/table/table.h"

#include <limits>
#include <stop_token>

namespace stepscope {

/// Row numbers of a table, in the order to show them.
using RowOrder = std::vector<std::uint32_t>;

struct RowQuery {
    struct Condition {
        std::size_t column = 0;
        std::string value; ///< Numbers compare as numbers; empty matches "not recorded".
    };
    /// Both ends are included, and are in the cells' own unit.
    struct Range {
        std::size_t column = 0;
        double least = -std::numeric_limits<double>::infinity();
        double most = std::numeric_limits<double>::infinity();
    };
    std::vector<Condition> equals;
    std::vector<Range> ranges;
    std::string text;                      ///< Some text cell must contain it, in any letter case.
    std::optional<std::size_t> sortColumn; ///< Ties keep the table's order; "not recorded" comes last.
    bool descending = false;
};

RowOrder selectRows(const Table& table, const RowQuery& query, const std::stop_token& stop = {});

/// Which columns have a value in any of these rows.
std::vector<bool> recordedColumns(const Table& table, const RowOrder& rows, const std::stop_token& stop = {});

} // namespace stepscope
