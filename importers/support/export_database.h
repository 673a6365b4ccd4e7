#pragma once

#include "model/core/hash_map.h"
#include "model/store/sqlite.h"

#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

struct sqlite3_value;

namespace stepscope {

class ExportDatabase;

/// Valid during the call that it is passed to. Columns count in the order in which they were asked for.
class DatabaseRow {
public:
    explicit DatabaseRow(ExportDatabase& database) : m_database(database) {}
    void load(std::span<sqlite3_value*> values);

    std::optional<std::int64_t> integer(int column) const
    {
        return m_cells[column].hasInteger ? std::optional(m_cells[column].integer) : std::nullopt;
    }
    std::optional<double> real(int column) const;
    std::string_view text(int column) const;
    /// The text behind a key into STRING_IDS, or the cell itself if it is text. N/A is empty.
    std::string_view name(int column) const;

private:
    struct Cell {
        sqlite3_value* value = nullptr;
        std::int64_t integer = 0;
        int type = 0;
        bool hasInteger = false;
    };

    ExportDatabase& m_database;
    std::vector<Cell> m_cells;
};

/// A SQLite export, in which any table or column may be missing. It creates no file beside it.
class ExportDatabase {
public:
    using Names = HashMap<std::int64_t, std::string>;

    explicit ExportDatabase(const Path& file, std::stop_token stop = {});

    const Path& file() const { return m_file; }
    Database& connection() { return m_database; }
    /// Each of `columns` is a name, or several apart by "|". A missing column reads as null, and a missing
    /// table has no rows.
    void forEach(std::string_view table, const std::vector<std::string_view>& columns,
                 const std::function<void(const DatabaseRow&)>& visit, std::string_view condition = {});
    /// A table of `id` and a text.
    Names names(std::string_view table, std::string_view column = "name|value");
    /// Valid as long as the database.
    std::string_view string(std::int64_t id);

private:
    Path m_file;
    std::stop_token m_stop;
    Database m_database;
    std::optional<Names> m_strings;
};

/// The name of a table or column, so that SQL takes it for nothing else.
std::string quotedName(std::string_view name);

/// Empty if it is not among them.
std::string_view nameIn(const ExportDatabase::Names& names, std::optional<std::int64_t> id);

} // namespace stepscope
