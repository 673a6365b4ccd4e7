#pragma once

#include "model/table/report.h"

#include <limits>

namespace stepscope {

/// A table that queries can read.
struct SqlTable {
    std::string name; ///< Its report's, with underscores.
    const Report* report = nullptr;
    std::vector<Column> columns;
};

const std::vector<SqlTable>& sqlTables();
std::vector<std::string> sqlKeywords();

constexpr std::size_t kAllRows = std::numeric_limits<std::size_t>::max();

struct QueryResult {
    TablePtr table;
    bool hasMore = false; ///< The row limit cut it short.
};

/// Runs one SELECT over all ranks that have loaded. It can neither change anything nor open a file.
/// Throws UsageError for a statement that is wrong or would write, Error or Cancelled.
QueryResult runQuery(const RunPtr& run, std::string_view sql, const std::stop_token& stop = {},
                     std::size_t rowLimit = kAllRows);

/// Whether the columns can name a slice: by `id`, or by `start_ns`.
bool namesSlices(const Table& result);

/// The slice that a row names, narrowed by its `rank`, `name` and `duration_ns` where it has them.
std::optional<Place> findSlice(const Run& run, const Table& result, std::size_t row,
                               const std::stop_token& stop = {});

} // namespace stepscope
