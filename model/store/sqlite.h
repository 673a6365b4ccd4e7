#pragma once

#include "model/core/text.h"

#include <cstdint>
#include <memory>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace stepscope {

/// A SQLite connection for one thread at a time. Every failure is an Error that names the file.
class Database {
public:
    enum class Mode {
        Immutable, ///< Reads without locks and creates no file beside it.
        Source,    ///< Likewise, and takes in what a write-ahead log beside it holds.
        Private,   ///< Writes a file that no other process knows, without locks.
        Memory,
    };

    Database(Path path, Mode mode);

    void execute(const char* sql);

    sqlite3* handle() const { return m_handle.get(); }
    /// For a copy: errors then name the original.
    void showAs(Path original) { m_path = std::move(original); }
    [[noreturn]] void fail() const;

private:
    Path m_path;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_handle;
};

/// The logs beside a database that hold a part of its content.
std::vector<Path> journalsOf(const Path& database);

/// While it lives, SQLite on this thread and the callers of charge() share one allowance.
class MemoryAllowance {
public:
    explicit MemoryAllowance(std::int64_t bytes);
    ~MemoryAllowance();
    Q_DISABLE_COPY_MOVE(MemoryAllowance)

    /// False, with nothing taken, if too little is left. Negative bytes are given back.
    bool charge(std::int64_t bytes);
    bool wasExceeded() const { return m_wasExceeded; }

private:
    std::int64_t m_left;
    bool m_wasExceeded = false;
};

/// Parameters count from 1 and columns from 0. Bound text is not copied.
class Statement {
public:
    Statement(const Database& database, std::string_view sql);

    Statement& reset();
    Statement& bind(int parameter, std::int64_t value);
    Statement& bind(int parameter, std::string_view text);
    Statement& bindBlob(int parameter, std::string_view bytes);
    /// False after the last row.
    bool step();

    bool isNull(int column) const;
    std::int64_t integer(int column) const;
    double real(int column) const;
    /// Text or blob, valid until the next step.
    std::string_view bytes(int column) const;
    sqlite3_stmt* handle() const { return m_handle.get(); }

private:
    Statement& check(int status);

    const Database& m_database;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> m_handle;
};

} // namespace stepscope
