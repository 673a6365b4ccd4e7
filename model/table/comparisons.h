#pragma once

#include "model/table/row_query.h"

#include <span>

namespace stepscope {

/// Reads ">100", "<=2MiB", "1ms..5ms" or "count>3". A column is named by its key or title. Without a name it
/// is the first of `preferred`, and then of the table, that suits the unit. A bare number is in the unit of
/// the column's export. Nothing if the text is no comparison that fits a column.
std::optional<RowQuery::Range> parseComparison(const QString& text, const Table& table,
                                               std::span<const std::size_t> preferred = {});

} // namespace stepscope
