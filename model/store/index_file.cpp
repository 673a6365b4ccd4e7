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
    CREATE TABLE names (name TEXT, blob INTEGER, PRIMARY KEY (name, blob)) WITHOUT ROWID;)";

constexpr const char* kSelectBlob = "SELECT data FROM blobs WHERE id = ?";
// A part that is lost gives no bytes, which count as damage.
constexpr const char* kSelectParts =
    "SELECT data FROM names LEFT JOIN blobs ON id = blob WHERE name = ? ORDER BY blob";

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
    std::optional<Statement> selectBlob;
    std::optional<Statement> selectParts;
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

BlobId IndexFile::write(std::string_view compressed)
{
    const std::scoped_lock lock(m_mutex);
    m_connection->insert->reset().bindBlob(1, compressed).step();
    return m_connection->database.lastRowId();
}

void IndexFile::name(std::string_view name, std::span<const BlobId> parts)
{
    const std::scoped_lock lock(m_mutex);
    Statement(m_connection->database, "DELETE FROM names WHERE name = ?").bind(1, name).step();
    Statement insert(m_connection->database, "INSERT INTO names VALUES (?, ?)");
    for (const BlobId part : parts)
        insert.reset().bind(1, name).bind(2, part).step();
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
    std::vector<std::string> parts;
    try {
        const std::scoped_lock lock(m_mutex);
        if (!m_connection)
            openForReading();
        Connection& open = *m_connection;
        std::optional<Statement>& select = name.empty() ? open.selectBlob : open.selectParts;
        if (!select)
            select.emplace(open.database, name.empty() ? kSelectBlob : kSelectParts);
        if (name.empty())
            select->reset().bind(1, blob);
        else
            select->reset().bind(1, name);
        while (select->step())
            parts.emplace_back(select->bytes(0));
        select->reset();
    } catch (const Error&) {
        if (m_mode == Mode::Create)
            throw;
        failDamaged();
    }
    if (parts.empty())
        return std::nullopt;
    auto bytes = codec::decompress(parts);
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
