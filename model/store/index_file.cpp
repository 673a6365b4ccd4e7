#include "model/store/index_file.h"

#include "model/core/error.h"
#include "model/store/codec.h"
#include "model/store/sqlite.h"

#include <QCoreApplication>
#include <QRandomGenerator>

#include <cerrno>
#include <vector>
#include <xxhash.h>

namespace stepscope {
namespace {

constexpr BlobId kDirectoryBlob = 0;

/// A run may have more ranks than the process has file descriptors.
std::size_t mostOpenFiles()
{
    return std::clamp<std::size_t>(platform::openFileLimit() / 4, 1, 128);
}

std::mutex openFilesMutex;
std::vector<IndexFile*> openFiles; // Those opened for reading, oldest first.

constexpr const char* kSchema = R"(
    PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = 32;
    BEGIN;
    CREATE TABLE blobs (id INTEGER PRIMARY KEY, layout INTEGER, checksum INTEGER, data BLOB);)";

} // namespace

class IndexFile::Connection {
public:
    Connection(const Path& path, Mode mode)
        : database(path, mode == Mode::Read ? Database::Mode::Immutable : Database::Mode::Private)
    {
        if (mode == Mode::Create) {
            database.execute(kSchema);
            insert.emplace(database, "INSERT INTO blobs VALUES (?, ?, ?, ?)");
        }
    }

    Database database;
    std::optional<Statement> insert;
    std::optional<Statement> select;
};

IndexFile::IndexFile(Path path, Mode mode) : m_path(std::move(path)), m_mode(mode)
{
    if (mode == Mode::Create) {
        m_directory.salt = QRandomGenerator::global()->generate64();
        m_connection = std::make_unique<Connection>(m_path, mode);
    }
}

std::shared_ptr<IndexFile> IndexFile::open(const Path& path)
{
    auto file = std::make_shared<IndexFile>(path, Mode::Read);
    try {
        file->m_directory =
            codec::decode<Directory>(*file->bytesOf({kDirectoryBlob, {}, codec::kLayout<Directory>}));
    } catch (const codec::Malformed&) {
        file->failDamaged();
    }
    if (file->m_directory.version != kIndexVersion)
        file->failDamaged();
    return file;
}

IndexFile::~IndexFile()
{
    const std::scoped_lock lock(openFilesMutex);
    std::erase(openFiles, this);
}

void IndexFile::openForReading()
{
    m_connection = std::make_unique<Connection>(m_path, Mode::Read);
    const std::size_t most = mostOpenFiles();
    std::unique_ptr<Connection> closing; // Closed once the lock is released.
    const std::scoped_lock lock(openFilesMutex);
    for (auto file = openFiles.begin(); openFiles.size() >= most && file != openFiles.end(); ++file) {
        if (const std::unique_lock idle((*file)->m_mutex, std::try_to_lock); idle) {
            closing = std::move((*file)->m_connection);
            openFiles.erase(file);
            break;
        }
    }
    openFiles.push_back(this);
}

std::int64_t IndexFile::checksumOf(BlobId blob, std::uint64_t layout, std::string_view compressed) const
{
    const std::uint64_t place = blob == kDirectoryBlob ? 0 : m_directory.salt + blob;
    return std::int64_t(
        XXH3_64bits_withSeed(compressed.data(), compressed.size(), codec::mixLayout(layout, place)));
}

void IndexFile::insert(BlobId blob, std::uint64_t layout, std::string_view compressed)
{
    const std::int64_t checksum = checksumOf(blob, layout, compressed);
    const std::scoped_lock lock(m_mutex);
    Statement& insert = m_connection->insert->reset();
    insert.bind(1, blob).bind(2, std::int64_t(layout)).bind(3, checksum).bindBlob(4, compressed).step();
}

BlobId IndexFile::write(std::uint64_t layout, std::string_view compressed)
{
    const BlobId blob = ++m_lastBlob;
    insert(blob, layout, compressed);
    return blob;
}

void IndexFile::name(std::string_view name, std::vector<BlobId> parts)
{
    const std::scoped_lock lock(m_mutex);
    m_directory.parts[std::string(name)] = std::move(parts);
}

void IndexFile::commit()
{
    insert(kDirectoryBlob, codec::kLayout<Directory>, codec::compress(codec::encode(m_directory)));
    const std::scoped_lock lock(m_mutex);
    m_connection->database.execute("COMMIT");
    m_connection.reset();
}

std::optional<BlobSource::Parts> IndexFile::read(const BlobKey& key)
{
    if (key.name.empty())
        return readParts({&key.blob, 1}, key.layout);
    std::unique_lock lock(m_mutex);
    const auto found = m_directory.parts.find(key.name);
    if (found == m_directory.parts.end())
        return std::nullopt;
    const std::vector<BlobId> parts = found->second;
    lock.unlock();
    return readParts(parts, key.layout);
}

BlobSource::Parts IndexFile::readParts(std::span<const BlobId> blobs, std::uint64_t layout)
{
    Parts parts;
    std::vector<std::int64_t> checksums;
    try {
        const std::scoped_lock lock(m_mutex);
        if (!m_connection)
            openForReading();
        std::optional<Statement>& select = m_connection->select;
        if (!select)
            select.emplace(m_connection->database,
                           "SELECT checksum, data FROM blobs WHERE id = ? AND layout = ?");
        for (const BlobId blob : blobs) {
            if (!select->reset().bind(1, blob).bind(2, std::int64_t(layout)).step())
                break;
            checksums.push_back(select->integer(0));
            parts.emplace_back(select->bytes(1));
        }
        select->reset();
    } catch (const PassingFailure&) {
        throw;
    } catch (const Error&) {
        if (m_mode == Mode::Create || (!platform::isReadable(m_path) && errno != ENOENT))
            throw;
        failDamaged();
    }
    for (std::size_t index = 0; index < blobs.size(); ++index) {
        if (index == parts.size() || checksums[index] != checksumOf(blobs[index], layout, parts[index]))
            failDamaged();
    }
    return parts;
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
