#include "model/sql/virtual_table.h"

#include <sqlite3.h>

#include <cmath>
#include <cstring>
#include <sstream>

namespace stepscope {
namespace {

struct Binding {
    const SqlTable& table;
    std::unique_ptr<RowSource> source;
    QueryContext& context;
};

struct VirtualTable : sqlite3_vtab {
    Binding* binding = nullptr;
};

struct VirtualCursor : sqlite3_vtab_cursor {
    std::unique_ptr<RowCursor> rows;
    bool hasRow = false;
};

Binding& bindingOf(sqlite3_vtab* table)
{
    return *static_cast<VirtualTable*>(table)->binding;
}

template <typename Work>
int guarded(sqlite3_vtab_cursor* cursor, const Work& work)
{
    try {
        work(*static_cast<VirtualCursor*>(cursor));
        return SQLITE_OK;
    } catch (...) {
        bindingOf(cursor->pVtab).context.failure = std::current_exception();
        return SQLITE_ERROR;
    }
}

const char* sqlType(Unit unit)
{
    if (unit == Unit::Text)
        return "TEXT";
    return decimalsOf(unit) > 0 || unit == Unit::Percent || unit == Unit::Real ? "REAL" : "INTEGER";
}

int connect(sqlite3* connection, void* data, int /*count*/, const char* const* /*arguments*/,
            sqlite3_vtab** table, char** /*error*/)
{
    auto* binding = static_cast<Binding*>(data);
    std::string declaration;
    for (const Column& column : binding->table.columns)
        declaration +=
            (declaration.empty() ? "CREATE TABLE x(\"" : ", \"") + column.key + "\" " + sqlType(column.unit);
    const int status = sqlite3_declare_vtab(connection, (declaration + ')').c_str());
    if (status == SQLITE_OK)
        *table = new VirtualTable{{}, binding};
    return status;
}

std::optional<SqlOperator> comparisonOf(unsigned char operation)
{
    switch (operation) {
    case SQLITE_INDEX_CONSTRAINT_EQ:
        return SqlOperator::Equal;
    case SQLITE_INDEX_CONSTRAINT_GT:
    case SQLITE_INDEX_CONSTRAINT_GE:
        return SqlOperator::AtLeast;
    case SQLITE_INDEX_CONSTRAINT_LT:
    case SQLITE_INDEX_CONSTRAINT_LE:
        return SqlOperator::AtMost;
    case SQLITE_INDEX_CONSTRAINT_LIKE:
        return SqlOperator::Like;
    case SQLITE_INDEX_CONSTRAINT_GLOB:
        return SqlOperator::Glob;
    default:
        return std::nullopt;
    }
}

/// The plan is text: the used columns, then the column and comparison of each constraint.
int plan(sqlite3_vtab* table, sqlite3_index_info* index)
{
    const RowSource& source = *bindingOf(table).source;
    std::string text = std::to_string(index->colUsed);
    double rows = source.expectedRows();
    int used = 0;
    for (int term = 0; term < index->nConstraint; ++term) {
        const auto& constraint = index->aConstraint[term];
        const auto comparison = comparisonOf(constraint.op);
        if (!constraint.usable || !comparison || constraint.iColumn < 0 ||
            sqlite3_stricmp(sqlite3_vtab_collation(index, term), "BINARY") != 0)
            continue;
        if (const double part = source.selectivity(constraint.iColumn, *comparison); part < 1) {
            rows *= part;
            index->aConstraintUsage[term].argvIndex = ++used;
            text += ' ' + std::to_string(constraint.iColumn) + char(*comparison);
        }
    }
    index->estimatedCost = rows + 1;
    index->estimatedRows = std::int64_t(rows) + 1;
    index->idxStr = sqlite3_mprintf("%s", text.c_str());
    index->needToFreeIdxStr = 1;
    return index->idxStr ? SQLITE_OK : SQLITE_NOMEM;
}

/// Nothing unless the value has the column's own type, as SQLite might convert either of them.
Cell comparableValue(sqlite3_value* value, Unit unit)
{
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_TEXT && unit == Unit::Text)
        return std::string_view(reinterpret_cast<const char*>(sqlite3_value_text(value)),
                                sqlite3_value_bytes(value));
    if (type == SQLITE_INTEGER && std::strcmp(sqlType(unit), "INTEGER") == 0)
        return std::int64_t(sqlite3_value_int64(value));
    return {};
}

int filter(sqlite3_vtab_cursor* base, int /*number*/, const char* planText, int count, sqlite3_value** values)
{
    return guarded(base, [&](VirtualCursor& cursor) {
        Binding& binding = bindingOf(base->pVtab);
        std::istringstream terms(planText);
        std::uint64_t usedColumns = 0;
        terms >> usedColumns;
        std::vector<Constraint> constraints;
        for (sqlite3_value* value : std::span(values, count)) {
            std::size_t column = 0;
            char comparison = 0;
            terms >> column >> comparison;
            const Cell cell = comparableValue(value, binding.table.columns[column].unit);
            if (cell != Cell())
                constraints.push_back({column, SqlOperator(comparison), cell});
        }
        if (!cursor.rows)
            cursor.rows = binding.source->open();
        cursor.rows->start(constraints, usedColumns);
        cursor.hasRow = cursor.rows->next();
    });
}

int readColumn(sqlite3_vtab_cursor* base, sqlite3_context* result, int column)
{
    return guarded(base, [&](VirtualCursor& cursor) {
        const Cell cell = cursor.rows->cell(column);
        if (const auto* text = std::get_if<std::string_view>(&cell)) {
            sqlite3_result_text64(result, text->empty() ? "" : text->data(), text->size(), SQLITE_TRANSIENT,
                                  SQLITE_UTF8);
        } else if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
            if (const int decimals = decimalsOf(bindingOf(base->pVtab).table.columns[column].unit);
                decimals > 0)
                sqlite3_result_double(result, double(*integer) / std::pow(10.0, decimals));
            else
                sqlite3_result_int64(result, *integer);
        } else if (const auto* real = std::get_if<double>(&cell)) {
            sqlite3_result_double(result, *real);
        } else if (const auto* flag = std::get_if<bool>(&cell)) {
            sqlite3_result_int(result, *flag ? 1 : 0);
        }
    });
}

/// With no xCreate, the table exists under the module's name and no other can be made.
constexpr sqlite3_module kModule = {
    .xConnect = connect,
    .xBestIndex = plan,
    .xDisconnect =
        [](sqlite3_vtab* table) {
            delete static_cast<VirtualTable*>(table);
            return SQLITE_OK;
        },
    .xOpen =
        [](sqlite3_vtab*, sqlite3_vtab_cursor** cursor) {
            *cursor = new VirtualCursor();
            return SQLITE_OK;
        },
    .xClose =
        [](sqlite3_vtab_cursor* cursor) {
            delete static_cast<VirtualCursor*>(cursor);
            return SQLITE_OK;
        },
    .xFilter = filter,
    .xNext =
        [](sqlite3_vtab_cursor* base) {
            return guarded(base, [](VirtualCursor& cursor) { cursor.hasRow = cursor.rows->next(); });
        },
    .xEof = [](sqlite3_vtab_cursor* cursor) { return static_cast<VirtualCursor*>(cursor)->hasRow ? 0 : 1; },
    .xColumn = readColumn,
    .xRowid =
        [](sqlite3_vtab_cursor* cursor, sqlite3_int64* id) {
            *id = static_cast<VirtualCursor*>(cursor)->rows->rowId();
            return SQLITE_OK;
        },
};

} // namespace

void addVirtualTable(sqlite3* connection, const SqlTable& table, std::unique_ptr<RowSource> source,
                     QueryContext& context)
{
    sqlite3_create_module_v2(connection, table.name.c_str(), &kModule,
                             new Binding{table, std::move(source), context},
                             [](void* binding) { delete static_cast<Binding*>(binding); });
}

} // namespace stepscope
