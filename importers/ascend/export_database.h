#pragma once

#include "model/core/hash_map.h"
#include "model/store/sqlite.h"

#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

namespace stepscope {

class ExportDatabase;

/// Valid during the call that it is passed to. Columns count in the order in which they were asked for.
class DatabaseRow {
public:
    DatabaseRow(ExportDatabase& database, const Statement& statement)
        : m_database(database), m_statement(statement)
    {
    }

    std::optional<std::int64_t> integer(int column) const;
    std::optional<double> real(int column) const;
    std::string_view text(int column) const;
    /// The text behind a key into STRING_IDS, or the cell itself if it is text. N/A is empty.
    std::string_view name(int column) const;

private:
    ExportDatabase& m_database;
    const Statement& m_statement;
};

/// A SQLite export, in which any table or column may be missing. It creates no file beside it.
class ExportDatabase {
public:
    explicit ExportDatabase(const Path& file, std::stop_token stop = {});

    const Path& file() const { return m_file; }
    /// Each of `columns` is a name, or several apart by "|". A missing column reads as null, and a missing
    /// table has no rows.
    void forEach(std::string_view table, const std::vector<std::string_view>& columns,
                 const std::function<void(const DatabaseRow&)>& visit);
    /// A table of `id` and `name`.
    HashMap<std::int64_t, std::string> names(std::string_view table);
    /// Valid as long as the database.
    std::string_view string(std::int64_t id);

private:
    Path m_file;
    std::stop_token m_stop;
    Database m_database;
    std::optional<HashMap<std::int64_t, std::string>> m_strings;
};

} // namespace stepscope
