#pragma once

#include "model/sql/query.h"

#include <exception>
#include <memory>
#include <span>

struct sqlite3;

namespace stepscope {

/// What the tables of one query share.
struct QueryContext {
    RunPtr run;
    std::stop_token stop;
    std::exception_ptr failure; ///< Exceptions cannot pass through SQLite, so they wait here.
};

enum class SqlOperator : char { Equal = '=', AtLeast = '>', AtMost = '<', Like = 'L', Glob = 'G' };

/// A term of the WHERE clause. SQLite tests every row again, so a cursor may ignore it or pass too much.
struct Constraint {
    std::size_t column = 0;
    SqlOperator comparison = SqlOperator::Equal;
    Cell value;
};

class RowCursor {
public:
    virtual ~RowCursor() = default;
    /// Goes before the first row. Bit n of `usedColumns` is set if the query reads column n.
    virtual void start(std::span<const Constraint> constraints, std::uint64_t usedColumns) = 0;
    /// False after the last row.
    virtual bool next() = 0;
    /// Text lasts until the next call.
    virtual Cell cell(std::size_t column) = 0;
    /// The same for a row whatever the constraints.
    virtual std::int64_t rowId() const = 0;
};

class RowSource {
public:
    virtual ~RowSource() = default;
    virtual double expectedRows() const = 0;
    /// The part of the work that is left with such a constraint. 1 if it is of no use.
    virtual double selectivity(std::size_t column, SqlOperator comparison) const = 0;
    virtual std::unique_ptr<RowCursor> open() = 0;
};

/// Makes `table` readable on the connection, which `table` and `context` must outlive.
void addVirtualTable(sqlite3* connection, const SqlTable& table, std::unique_ptr<RowSource> source,
                     QueryContext& context);

/// A report's rows, made when first read.
std::unique_ptr<RowSource> reportSource(const Report& report, QueryContext& context);

/// The slices, streamed from the index.
std::unique_ptr<RowSource> sliceSource(QueryContext& context);
std::vector<Column> sliceColumns(const Report& slices);

} // namespace stepscope
