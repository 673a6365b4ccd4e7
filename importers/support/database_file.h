#pragma once

#include "importers/support/export_database.h"
#include "model/store/import_context.h"

#include <deque>
#include <set>

namespace stepscope {

/// A profiler's SQLite file, plain or compressed, whose tables are read on all cores. Views count as missing,
/// as they may never end.
class DatabaseFile {
public:
    using Columns = std::vector<std::string_view>;
    using Visit = std::function<void(const DatabaseRow&)>;

    DatabaseFile(const Path& file, const ImportContext& context);

    const std::set<std::string>& tables() const { return m_tables; }
    /// For small tables. Columns are as for ExportDatabase::forEach().
    void forEach(const std::string& table, const Columns& columns, const Visit& visit);
    ExportDatabase::Names names(const std::string& table, std::string_view column);

    /// The caller owns pipelineSlots(threads) batches, named by slot.
    struct BatchStages {
        std::function<void(std::size_t slot, const DatabaseRow&)> add; ///< In parallel for different slots.
        std::function<void(std::size_t slot)> close;   ///< Likewise, after a batch's last row.
        std::function<void(std::size_t slot)> consume; ///< One at a time, in the table's order.
    };
    void forEachBatch(const std::string& table, const Columns& columns, const BatchStages& stages);

    /// A plain copy in `folder`, changed by `script`. No freed page of it holds what that removed.
    Path copyInto(const Path& folder, const std::function<std::string(const Database&)>& script);

    const ImportContext& context() const { return m_context; }

private:
    const ImportContext& m_context;
    Path m_name;
    std::deque<ExportDatabase> m_connections; ///< One for each thread, and the last for small tables.
    std::set<std::string> m_tables;
};

/// Text that holds the statements by which a SQLite file's tables were made. Empty for any other file.
std::string schemaOf(const Path& file, std::string_view head);
bool startsDatabase(std::string_view head);
bool makesTable(std::string_view schema, std::string_view nameStart);

} // namespace stepscope
