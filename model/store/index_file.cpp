#include "model/store/index_file.h"

#include "model/core/error.h"
#include "model/store/codec.h"
#include "model/store/sqlite.h"

#include <QCoreApplication>

#include <atomic>

namespace stepscope {
namespace {

// A run may have more ranks than the process has file descriptors.
constexpr int kMostOpenFiles = 128;
std::atomic<int> openFiles = 0;

constexpr const char* kSchema = R"(
    PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = 32;
    BEGIN;
    CREATE TABLE blobs (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE names (name TEXT PRIMARY KEY, blob INTEGER NOT NULL) WITHOUT ROWID;)";

} // namespace

class IndexFile::Connection {
public:
    Connection(const Path& path, Mode mode)
        : database(path, mode == Mode::Read ? Database::Mode::Immutable : Database::Mode::Private)
    {
        if (mode == Mode::Create) {
            database.execute(kSchema);
            insert.emplace(database, "INSERT INTO blobs (data) VALUES (?)");
        }
        ++openFiles;
    }
    ~Connection() { --openFiles; }
    Q_DISABLE_COPY_MOVE(Connection)

    Database database;
    std::optional<Statement> insert;
    std::optional<Statement> select;
};

IndexFile::IndexFile(Path path, Mode mode) : m_path(std::move(path)), m_mode(mode)
{
    if (mode == Mode::Create)
        m_connection = std::make_unique<Connection>(m_path, mode);
}

IndexFile::~IndexFile() = default;

BlobId IndexFile::write(std::string_view compressed, std::string_view name)
{
    const std::scoped_lock lock(m_mutex);
    m_connection->insert->reset().bindBlob(1, compressed).step();
    const BlobId blob = m_connection->database.lastRowId();
    if (!name.empty())
        Statement(m_connection->database, "REPLACE INTO names VALUES (?, ?)")
            .bind(1, name)
            .bind(2, blob)
            .step();
    return blob;
}

void IndexFile::commit()
{
    const std::scoped_lock lock(m_mutex);
    m_connection->database.execute("COMMIT");
    m_connection.reset();
}

std::string IndexFile::read(BlobId blob)
{
    auto bytes = readWhere(blob, {});
    if (!bytes)
        failDamaged();
    return std::move(*bytes);
}

std::optional<std::string> IndexFile::read(std::string_view name)
{
    return readWhere(0, name);
}

std::optional<std::string> IndexFile::readWhere(BlobId blob, std::string_view name)
{
    std::optional<std::string> compressed;
    try {
        const std::scoped_lock lock(m_mutex);
        if (!m_connection)
            m_connection = std::make_unique<Connection>(m_path, Mode::Read);
        auto& select = m_connection->select;
        if (!select)
            select.emplace(
                m_connection->database,
                "SELECT data FROM blobs WHERE id = coalesce((SELECT blob FROM names WHERE name = ?), ?)");
        if (select->reset().bind(1, name).bind(2, blob).step())
            compressed = select->bytes(0);
        select->reset();
        if (m_mode == Mode::Read && openFiles > kMostOpenFiles)
            m_connection.reset();
    } catch (const Error&) {
        if (m_mode == Mode::Create)
            throw;
        failDamaged();
    }
    if (!compressed)
        return std::nullopt;
    auto bytes = codec::decompress(*compressed);
    if (!bytes)
        failDamaged();
    return bytes;
}

void IndexFile::failDamaged()
{
    std::error_code ignored;
    std::filesystem::remove(m_path, ignored);
    throw DamagedIndex(m_path,
                       QCoreApplication::translate(
                           "IndexFile", "The index is damaged or gone. Open the run again to rebuild it."));
}

} // namespace stepscope
