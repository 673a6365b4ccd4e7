#include "model/sql/query.h"

#include "model/reports/catalog.h"
#include "model/sql/join_tables.h"
#include "model/sql/result_table.h"
#include "model/sql/virtual_table.h"
#include "model/store/far_side.h"
#include "model/store/scan.h"
#include "model/store/sqlite.h"
#include "model/table/packed_table.h"

#include <stepscope/recorder.h>

#include <QCoreApplication>

#include <sqlite3.h>

#include <algorithm>

namespace stepscope {
namespace {

constexpr int kInstructionsBetweenChecks = 1000;
constexpr int kLongestValue = 64 << 20;
constexpr std::int64_t kMostBytes = std::int64_t(1) << 30;
constexpr std::size_t kMostTopRows = 10'000;

/// Notes in `data`, which is a ColumnsRead, what is read of the reports.
int authorise(void* data, int action, const char* first, const char* second, const char* /*database*/,
              const char* /*trigger*/)
{
    switch (action) {
    case SQLITE_READ:
        if (const auto table = std::ranges::find(sqlTables(), first, &SqlTable::name);
            table != sqlTables().end() && std::ranges::contains(table->columns, second, &Column::key))
            (*static_cast<ColumnsRead*>(data))[first].insert(second);
        return SQLITE_OK;
    case SQLITE_SELECT:
    case SQLITE_RECURSIVE:
        return SQLITE_OK;
    case SQLITE_FUNCTION:
        return isOneOf(second, {"load_extension", "fts3_tokenizer"}) ? SQLITE_DENY : SQLITE_OK;
    case SQLITE_PRAGMA:
        return lowerCase(first) == "table_info" ? SQLITE_OK : SQLITE_DENY;
    case SQLITE_UPDATE: // SQLite asks this when it first meets a virtual table, and then writes nothing.
        return std::string_view(first) == "sqlite_master" ? SQLITE_OK : SQLITE_DENY;
    default:
        return SQLITE_DENY;
    }
}

void prepareConnection(Database& database, QueryContext& context)
{
    sqlite3* connection = database.handle();
    database.execute("PRAGMA temp_store = MEMORY");
    for (const SqlTable& table : sqlTables()) {
        addVirtualTable(connection, table,
                        table.name == "slices" ? sliceSource(context) : reportSource(*table.report, context),
                        context);
    }
    sqlite3_limit(connection, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_limit(connection, SQLITE_LIMIT_LENGTH, kLongestValue);
    // A misspelt column in double quotes must be an error, and not a string.
    sqlite3_db_config(connection, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);

    sqlite3_progress_handler(
        connection, kInstructionsBetweenChecks,
        [](void* data) { return static_cast<QueryContext*>(data)->stop.stop_requested() ? 1 : 0; }, &context);
}

/// Without `read`, the connection may be written to again.
void allowOnlyReading(Database& database, ColumnsRead* read)
{
    sqlite3_set_authorizer(database.handle(), nullptr, nullptr);
    database.execute(read ? "PRAGMA query_only = ON" : "PRAGMA query_only = OFF");
    if (read)
        sqlite3_set_authorizer(database.handle(), authorise, read);
}

QString onlyReading()
{
    return QCoreApplication::translate("Sql", "Queries can only read. Write a SELECT statement.");
}

/// Throws UsageError unless `sql` is one statement that returns rows and changes nothing.
void checkStatement(const Database& database, std::string_view sql)
{
    sqlite3* connection = database.handle();
    int statements = 0;
    for (std::string_view rest = sql; !rest.empty();) {
        sqlite3_stmt* prepared = nullptr;
        const char* tail = nullptr;
        const int status = sqlite3_prepare_v2(connection, rest.data(), int(rest.size()), &prepared, &tail);
        const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared, sqlite3_finalize);
        if (status == SQLITE_AUTH ||
            (prepared && (!sqlite3_stmt_readonly(prepared) || sqlite3_column_count(prepared) == 0)))
            throw UsageError(onlyReading());
        if (status != SQLITE_OK) {
            const QString reason = QString::fromUtf8(sqlite3_errmsg(connection));
            const int offset = sqlite3_error_offset(connection);
            if (offset < 0)
                throw UsageError(reason);
            const auto line = 1 + std::ranges::count(sql.substr(0, sql.size() - rest.size() + offset), '\n');
            throw UsageError(QCoreApplication::translate("Sql", "Line %1: %2").arg(line).arg(reason));
        }
        statements += prepared ? 1 : 0;
        rest.remove_prefix(std::max<std::size_t>(1, tail - rest.data()));
    }
    if (statements != 1)
        throw UsageError(QCoreApplication::translate("Sql", "Write exactly one statement."));
}

/// With a LIMIT, SQLite keeps only the first rows while it sorts. A query may have one already.
std::string withLimit(const Database& database, std::string_view sql, std::size_t rows)
{
    const std::string_view bare = sql.substr(0, sql.find_last_not_of("; \t\r\n") + 1);
    const std::string limited = std::string(bare) + "\nLIMIT " + std::to_string(rows + 1);
    sqlite3_stmt* prepared = nullptr;
    const int status = sqlite3_prepare_v2(database.handle(), limited.c_str(), -1, &prepared, nullptr);
    sqlite3_finalize(prepared);
    return status == SQLITE_OK ? limited : std::string(sql);
}

template <typename T>
std::optional<T> valueOf(const Table& table, std::size_t row, std::string_view key)
{
    const auto column = table.findColumn(key);
    const Cell cell = column ? table.cell(row, *column) : Cell();
    return std::holds_alternative<T>(cell) ? std::optional(std::get<T>(cell)) : std::nullopt;
}

} // namespace

const std::vector<SqlTable>& sqlTables()
{
    static const std::vector<SqlTable> tables = [] {
        std::vector<SqlTable> all;
        for (const Report& report : allReports()) {
            all.push_back(
                {report.name, &report, report.name == "slices" ? sliceColumns(report) : report.columns});
            std::ranges::replace(all.back().name, '-', '_');
        }
        std::ranges::sort(all, {}, &SqlTable::name);
        return all;
    }();
    return tables;
}

std::vector<std::string> sqlKeywords()
{
    std::vector<std::string> keywords;
    for (int index = 0; index < sqlite3_keyword_count(); ++index) {
        const char* name = nullptr;
        int size = 0;
        sqlite3_keyword_name(index, &name, &size);
        keywords.emplace_back(name, size);
    }
    return keywords;
}

namespace {

using FarQuery = std::pair<std::string, std::size_t>;
const FarWork<FarQuery, std::pair<PackedTable, bool>>
    kFarQuery("sql", [](const RunPtr& run, const FarQuery& query, const std::stop_token& stop) {
        const QueryResult result = runQuery(run, query.first, stop, query.second);
        return std::pair(packTable(*result.table, stop), result.hasMore);
    });

} // namespace

QueryResult runQuery(const RunPtr& run, std::string_view sql, const std::stop_token& stop,
                     std::size_t rowLimit)
{
    if (const Far far{*run}) {
        auto [table, hasMore] = kFarQuery.ask(far, {std::string(sql), rowLimit}, stop);
        return {unpackTable(std::move(table)), hasMore};
    }
    STEPSCOPE_TASK("run query");
    MemoryAllowance allowance(kMostBytes);
    QueryContext context{run, stop};
    ColumnsRead read;
    Database database({}, Database::Mode::Memory);
    prepareConnection(database, context);
    try {
        allowOnlyReading(database, &read);
        checkStatement(database, sql);
        allowOnlyReading(database, nullptr);
        copyJoinedTables(database, sql, read, *run);
        allowOnlyReading(database, &read);
        Statement statement(database, rowLimit <= kMostTopRows ? withLimit(database, sql, rowLimit) : sql);
        ResultBuilder rows(statement);
        while (statement.step()) {
            if (rows.rowCount() == rowLimit)
                return {rows.finish(), true};
            if (!allowance.charge(std::int64_t(rows.addRow())))
                throw std::bad_alloc();
        }
        return {rows.finish()};
    } catch (const std::exception&) {
        if (allowance.wasExceeded())
            throw Error(QCoreApplication::translate(
                "Sql",
                "The query needs more than 1 GiB of memory, which is the limit. Select, sort or group fewer rows, or add a LIMIT."));
        if (context.failure)
            std::rethrow_exception(context.failure);
        throwIfStopped(stop);
        throw;
    }
}

bool namesSlices(const Table& result)
{
    return result.findColumn("id") || result.findColumn("start_ns");
}

std::optional<Place> findSlice(const Run& run, const Table& result, std::size_t row,
                               const std::stop_token& stop)
{
    const auto number = valueOf<std::int64_t>(result, row, "rank");
    const auto id = valueOf<std::int64_t>(result, row, "id");
    const auto start = valueOf<std::int64_t>(result, row, "start_ns");
    const auto duration = valueOf<std::int64_t>(result, row, "duration_ns");
    const auto name = valueOf<std::string_view>(result, row, "name");
    if (!id && !start)
        return std::nullopt;
    // The start in a kernel table can differ from that of the kernel's slice.
    constexpr Nanos kSlack = 2;
    const Nanos middle = std::clamp(start.value_or(0), kNoTime + kSlack, kLatestTime - kSlack);
    const TimeSpan span = start ? TimeSpan{middle - kSlack, middle + kSlack} : kAllTime;

    std::optional<Place> found;
    for (const RankEntry& entry : run.ranks) {
        if (!entry.rank || number.value_or(entry.number) != entry.number)
            continue;
        const auto tracks = entry.rank->tracks();
        const auto labels = entry.rank->labels();
        for (TrackId track = 0; track < tracks->all.size(); ++track) {
            if (!tracks->all[track].hasSlices())
                continue;
            scanBlocks(*entry.rank, tracks->all[track], span, stop, [&](std::span<const Slice> slices) {
                for (const Slice& slice : slices) {
                    if (slice.start >= span.begin && (!id || EventId(*id) == slice.id) &&
                        duration.value_or(slice.duration) == slice.duration &&
                        (!name || *name == labels->at(slice.label).name) && (!found || slice.start == start))
                        found = Place{entry.number, {slice.start, slice.end()}, track};
                }
            });
            if (found && found->span.begin == start.value_or(found->span.begin))
                return found;
        }
    }
    return found;
}

} // namespace stepscope
