#include "importers/support/database_file.h"

#include "importers/support/optional_file.h"
#include "model/core/error.h"
#include "model/core/inflater.h"
#include "model/core/parallel.h"
#include "model/core/time.h"

#include <QTemporaryFile>

#include <QCoreApplication>
#include <format>
#include <sqlite3.h>

namespace stepscope {
namespace {

/// The copy has no name while it is written, so that nothing of it outlasts the process.
void inflateInto(QTemporaryFile& copy, const Path& file, const ImportContext& context)
{
    Inflater inflater(file, [&](std::size_t) { throwIfStopped(context.stop); });
    std::string piece(1 << 20, '\0');
    bool isWritten = copy.open();
    while (const auto size = qint64(isWritten ? inflater.read(piece.data(), piece.size()) : 0))
        isWritten = copy.write(piece.data(), size) == size;
    if (!isWritten || !copy.flush())
        throw PassingFailure(context.scratchFolder,
                             QCoreApplication::translate("Index", "Cannot write to the index folder: %1")
                                 .arg(copy.errorString()));
    if (inflater.damagedAt())
        throw Error(file,
                    QCoreApplication::translate("Archive", "Its compressed data is cut short or damaged."));
}

} // namespace

DatabaseFile::DatabaseFile(const Path& file, const ImportContext& context)
    : m_context(context), m_name(file.filename())
{
    QTemporaryFile copy(pathText(context.scratchFolder / "XXXXXX"));
    const bool isPacked = isCompressed(File::toRead(file).readAt(0, 16));
    if (isPacked)
        inflateInto(copy, file, context);
    for (int count = 0; count <= context.threads; ++count)
        m_connections.emplace_back(isPacked ? toPath(copy.fileName()) : file, context.stop)
            .connection()
            .showAs(file);
    m_connections.back().forEach(
        "sqlite_master", {"name"}, [&](const DatabaseRow& row) { m_tables.emplace(row.text(0)); },
        "WHERE type = 'table' AND rootpage > 0");
}

Path DatabaseFile::copyInto(const Path& folder, const std::function<std::string(const Database&)>& script)
{
    Path target = folder / withoutCompressionEnding(m_name);
    const Path raw = target.native() + ".raw";
    Statement(m_connections.back().connection(), "VACUUM INTO ?").bind(1, raw.native()).step();
    {
        Database copy(raw, Database::Mode::Private);
        sqlite3_db_config(copy.handle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
        copy.execute(("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;" + script(copy)).c_str());
        Statement(copy, "VACUUM INTO ?").bind(1, target.native()).step();
    }
    std::filesystem::remove(raw);
    return target;
}

void DatabaseFile::forEach(const std::string& table, const Columns& columns, const Visit& visit)
{
    if (m_tables.contains(table))
        m_connections.back().forEach(table, columns, visit);
}

ExportDatabase::Names DatabaseFile::names(const std::string& table, std::string_view column)
{
    return m_tables.contains(table) ? m_connections.back().names(table, column) : ExportDatabase::Names();
}

void DatabaseFile::forEachBatch(const std::string& table, const Columns& columns, const BatchStages& stages)
{
    constexpr std::int64_t kRows = 4096;
    constexpr std::uint64_t kBytesPerCell = 5; // Roughly, for the progress.
    if (!m_tables.contains(table))
        return;
    Statement next(m_connections.back().connection(),
                   "SELECT min(rowid) FROM " + quotedName(table) + " WHERE rowid >= ?");
    std::int64_t from = std::numeric_limits<std::int64_t>::min();
    std::vector<std::string> conditions(pipelineSlots(m_context.threads));
    const auto produce = [&](std::size_t slot) {
        // A damaged table may answer with a row that it has given before.
        if (from == kLatestTime || !next.reset().bind(1, from).step() || next.isNull(0) ||
            next.integer(0) < from)
            return false;
        from = saturatingSum(next.integer(0), kRows);
        conditions[slot] = std::format("WHERE rowid >= {} AND rowid < {}", next.integer(0), from);
        return true;
    };
    const auto process = [&](std::size_t slot, int worker) {
        m_connections[worker].forEach(
            table, columns, [&](const DatabaseRow& row) { stages.add(slot, row); }, conditions[slot]);
        stages.close(slot);
    };
    runPipeline(m_context.threads, {produce, process, [&](std::size_t slot) {
                                        stages.consume(slot);
                                        m_context.advance(kRows * kBytesPerCell * columns.size());
                                    }});
}

bool startsDatabase(std::string_view head)
{
    return head.starts_with("SQLite format 3");
}

std::string schemaOf(const Path& file, std::string_view head)
{
    constexpr std::size_t kSearchedBytes = 4 << 20; // The first tables are declared near the start.
    std::string schema;
    if (!startsDatabase(head))
        return schema;
    readOptionalFile(file, nullptr, [&] {
        if (!isCompressed(File::toRead(file).readAt(0, 16)))
            ExportDatabase(file).forEach("sqlite_master", {"sql"},
                                         [&](const DatabaseRow& row) { schema += row.text(0); });
    });
    // A file that is cut short is still known, so that reading it says what is wrong.
    return schema.empty() ? inflatedHead(file, kSearchedBytes) : schema;
}

bool makesTable(std::string_view schema, std::string_view nameStart)
{
    return std::ranges::any_of(
        std::array{"TABLE ", "TABLE \"", "TABLE `", "TABLE [", "TABLE '"},
        [&](const char* before) { return schema.contains(std::string(before).append(nameStart)); });
}

} // namespace stepscope
