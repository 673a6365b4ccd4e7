#pragma once

#include "model/store/run.h"
#include "model/store/sqlite.h"

#include <set>

namespace stepscope {

/// The columns that a statement reads, by table.
using ColumnsRead = std::map<std::string, std::set<std::string>>;

/// SQLite indexes no virtual table, so a join of two compares every pair of rows. For a statement that joins,
/// this puts indexed copies in their place, unless they are too large to hold.
void copyJoinedTables(Database& database, std::string_view sql, const ColumnsRead& read, const Run& run);

} // namespace stepscope
