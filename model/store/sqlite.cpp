#include "model/store/sqlite.h"

#include "model/core/error.h"
#include "model/core/platform.h"

#include <QByteArray>
#include <QCoreApplication>

#include <sqlite3.h>

#include <cstdlib>
#include <cstring>

namespace stepscope {

namespace {

thread_local MemoryAllowance* threadsAllowance = nullptr;

bool charge(std::int64_t bytes)
{
    return !threadsAllowance || threadsAllowance->charge(bytes);
}

int sizeOf(void* memory)
{
    return int(platform::allocatedSize(memory));
}

void* reallocate(void* memory, int size)
{
    const int before = sizeOf(memory);
    if (!charge(size - before))
        return nullptr;
    void* moved = std::realloc(memory, size);
    charge(moved ? sizeOf(moved) - size : before - size);
    return moved;
}

/// SQLite's own heap limit needs its statistics, which put every allocation of every thread behind one lock.
int configure()
{
    static constexpr sqlite3_mem_methods methods{
        .xMalloc = [](int size) { return reallocate(nullptr, size); },
        .xFree =
            [](void* memory) {
                charge(-sizeOf(memory));
                std::free(memory);
            },
        .xRealloc = reallocate,
        .xSize = sizeOf,
        .xRoundup = [](int size) { return (size + 7) & ~7; },
        .xInit = [](void*) { return SQLITE_OK; },
        .xShutdown = [](void*) {}};
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    return sqlite3_config(SQLITE_CONFIG_MALLOC, &methods);
}

} // namespace

std::vector<Path> journalsOf(const Path& database)
{
    std::vector<Path> journals;
    for (const char* ending : {"-wal", "-journal"}) {
        if (const auto status = platform::status(database.native() + ending); status && status->size > 0)
            journals.emplace_back(database.native() + ending);
    }
    return journals;
}

MemoryAllowance::MemoryAllowance(std::int64_t bytes) : m_left(bytes)
{
    threadsAllowance = this;
}

MemoryAllowance::~MemoryAllowance()
{
    threadsAllowance = nullptr;
    platform::releaseFreedMemory();
}

bool MemoryAllowance::charge(std::int64_t bytes)
{
    const bool fits = bytes <= m_left;
    m_left -= fits ? bytes : 0;
    m_wasExceeded = m_wasExceeded || !fits;
    return fits;
}

Database::Database(Path path, Mode mode) : m_path(std::move(path)), m_handle(nullptr, sqlite3_close_v2)
{
    [[maybe_unused]] static const int configured = configure();
    const bool isWritten = mode == Mode::Private || mode == Mode::Memory;
    const bool hasJournal = mode == Mode::Source && !journalsOf(m_path).empty();
    QByteArray uri = ":memory:";
    if (mode != Mode::Memory) {
        uri = "file://" + QByteArray(std::filesystem::absolute(m_path).c_str()).toPercentEncoding("/");
        uri += isWritten ? "?nolock=1" : hasJournal ? "?vfs=unix-none" : "?immutable=1";
    }
    const int access = isWritten ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
    sqlite3* opened = nullptr;
    const int status =
        sqlite3_open_v2(uri.constData(), &opened, access | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    m_handle.reset(opened);
    if (status != SQLITE_OK)
        fail();
    if (hasJournal) { // The log's index then stays in memory, and the log stays as it is.
        sqlite3_db_config(handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
        execute("PRAGMA locking_mode = EXCLUSIVE");
    }
}

void Database::execute(const char* sql)
{
    if (sqlite3_exec(handle(), sql, nullptr, nullptr, nullptr) != SQLITE_OK)
        fail();
}

void Database::fail() const
{
    QString reason = QString::fromUtf8(sqlite3_errmsg(handle()));
    const int code = sqlite3_errcode(handle());
    const int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? sqlite3_system_errno(handle()) : 0;
    if (code == SQLITE_NOMEM)
        throw std::bad_alloc();
    if (cause != 0)
        reason += QStringLiteral(" (%1)").arg(qt_error_string(cause));
    if (code == SQLITE_READONLY && !journalsOf(m_path).empty())
        reason = QCoreApplication::translate("Index",
                                             "Its writer has not finished, as the journal beside it shows.");
    if (!m_path.empty() && sqlite3_db_readonly(handle(), "main") == 0)
        throw Error(m_path.parent_path(),
                    QCoreApplication::translate("Index", "Cannot write to the index folder: %1").arg(reason));
    if (isPassing(cause))
        throw PassingFailure(m_path, reason);
    throw m_path.empty() ? Error(reason) : Error(m_path, reason);
}

Statement::Statement(const Database& database, std::string_view sql)
    : m_database(database), m_handle(nullptr, sqlite3_finalize)
{
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(database.handle(), sql.data(), int(sql.size()), &prepared, nullptr));
    m_handle.reset(prepared);
}

Statement& Statement::check(int status)
{
    if (status != SQLITE_OK)
        m_database.fail();
    return *this;
}

Statement& Statement::reset()
{
    sqlite3_reset(handle());
    return *this;
}

Statement& Statement::bind(int parameter, std::int64_t value)
{
    return check(sqlite3_bind_int64(handle(), parameter, value));
}

Statement& Statement::bind(int parameter, std::string_view text)
{
    return check(
        sqlite3_bind_text64(handle(), parameter, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8));
}

Statement& Statement::bindBlob(int parameter, std::string_view bytes)
{
    return check(sqlite3_bind_blob64(handle(), parameter, bytes.data(), bytes.size(), SQLITE_STATIC));
}

bool Statement::step()
{
    const int status = sqlite3_step(handle());
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        m_database.fail();
    return status == SQLITE_ROW;
}

bool Statement::isNull(int column) const
{
    return sqlite3_column_type(handle(), column) == SQLITE_NULL;
}

std::int64_t Statement::integer(int column) const
{
    return sqlite3_column_int64(handle(), column);
}

double Statement::real(int column) const
{
    return sqlite3_column_double(handle(), column);
}

std::string_view Statement::bytes(int column) const
{
    const auto* data = static_cast<const char*>(sqlite3_column_blob(handle(), column));
    return {data, std::size_t(sqlite3_column_bytes(handle(), column))};
}

} // namespace stepscope
