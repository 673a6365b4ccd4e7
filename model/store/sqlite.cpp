#include "model/store/sqlite.h"

#include "model/core/error.h"

#include <QByteArray>
#include <QCoreApplication>

#include <sqlite3.h>

#include <cstring>

namespace stepscope {

Database::Database(Path path, Mode mode) : m_path(std::move(path)), m_handle(nullptr, sqlite3_close_v2)
{
    // Its statistics put every allocation of every thread behind one lock.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    QByteArray uri = ":memory:";
    if (mode != Mode::Memory) {
        uri = "file://" + QByteArray(std::filesystem::absolute(m_path).c_str()).toPercentEncoding("/");
        uri += mode == Mode::Immutable ? "?immutable=1" : "?nolock=1";
    }
    const int access = mode == Mode::Immutable ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
    sqlite3* opened = nullptr;
    const int status =
        sqlite3_open_v2(uri.constData(), &opened, access | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    m_handle.reset(opened);
    if (status != SQLITE_OK)
        fail();
}

void Database::execute(const char* sql)
{
    if (sqlite3_exec(handle(), sql, nullptr, nullptr, nullptr) != SQLITE_OK)
        fail();
}

std::int64_t Database::lastRowId() const
{
    return sqlite3_last_insert_rowid(handle());
}

void Database::fail() const
{
    QString reason = QString::fromUtf8(sqlite3_errmsg(handle()));
    const int code = sqlite3_errcode(handle());
    if (const int cause = sqlite3_system_errno(handle());
        cause != 0 && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN))
        reason += QStringLiteral(" (%1)").arg(qt_error_string(cause));
    if (!m_path.empty() && sqlite3_db_readonly(handle(), "main") == 0)
        throw Error(m_path.parent_path(),
                    QCoreApplication::translate("Index", "Cannot write to the index folder: %1").arg(reason));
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
