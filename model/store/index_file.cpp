#include "model/store/index_file.h"

#include "model/core/error.h"
#include "model/store/codec.h"
#include "model/store/sqlite.h"

#include <QCoreApplication>

#include <vector>

namespace stepscope {
namespace {

// A run may have more ranks than the process has file descriptors.
constexpr std::size_t kMostOpenFiles = 128;
std::mutex openFilesMutex;
std::vector<IndexFile*> openFiles; // Those opened for reading, oldest first.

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
    }

    Database database;
    std::optional<Statement> insert;
    std::optional<Statement> select;
};

IndexFile::IndexFile(Path path, Mode mode) : m_path(std::move(path)), m_mode(mode)
{
    if (mode == Mode::Create)
        m_connection = std::make_unique<Connection>(m_path, mode);
}

IndexFile::~IndexFile()
{
    const std::scoped_lock lock(openFilesMutex);
    std::erase(openFiles, this);
}

void IndexFile::openForReading()
{
    m_connection = std::make_unique<Connection>(m_path, Mode::Read);
    std::unique_ptr<Connection> closing; // Closed once the lock is released.
    const std::scoped_lock lock(openFilesMutex);
    for (auto file = openFiles.begin(); openFiles.size() >= kMostOpenFiles && file != openFiles.end();
         ++file) {
        if (const std::unique_lock idle((*file)->m_mutex, std::try_to_lock); idle) {
            closing = std::move((*file)->m_connection);
            openFiles.erase(file);
            break;
        }
    }
    openFiles.push_back(this);
}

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
            openForReading();
        auto& select = m_connection->select;
        if (!select)
            select.emplace(
                m_connection->database,
                "SELECT data FROM blobs WHERE id = coalesce((SELECT blob FROM names WHERE name = ?), ?)");
        if (select->reset().bind(1, name).bind(2, blob).step())
            compressed = select->bytes(0);
        select->reset();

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
