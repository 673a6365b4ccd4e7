#pragma once

#include "model/core/text.h"
#include "model/core/tracks.h"

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>

namespace stepscope {

/// Part of every index's name and content. Raise it when a stored struct or the meaning of a stored value
/// changes.
constexpr int kIndexVersion = 5;

/// One rank's SQLite file: compressed blobs, and names for lists of them. Safe to share between threads.
/// A blob's checksum covers its bytes, its id, its file and its `layout`, which is the codec::kLayout of its
/// type. The names are a blob too.
class IndexFile {
public:
    enum class Mode { Read, Create };

    IndexFile(Path path, Mode mode);
    ~IndexFile();
    Q_DISABLE_COPY_MOVE(IndexFile)

    /// For reading, with its names.
    static std::shared_ptr<IndexFile> open(const Path& path);

    /// Takes the output of codec::compress.
    BlobId write(std::uint64_t layout, std::string_view compressed);
    /// Makes the name stand for these blobs joined, in place of any that it stood for.
    void name(std::string_view name, std::vector<BlobId> parts);
    /// Ends writing and closes the file.
    void commit();

    /// Decompressed. Throws DamagedIndex, or Error if the file may be sound but cannot be read now.
    std::string read(BlobId blob, std::uint64_t layout);
    std::optional<std::string> read(std::string_view name, std::uint64_t layout);
    /// Removes the file, and throws DamagedIndex.
    [[noreturn]] void failDamaged();

    const Path& path() const { return m_path; }

private:
    class Connection;
    struct Directory {
        int version = kIndexVersion;
        std::uint64_t salt = 0; ///< Tells its blobs from those of an index that has replaced it.
        std::map<std::string, std::vector<BlobId>> parts;
    };

    void openForReading();
    void insert(BlobId blob, std::uint64_t layout, std::string_view compressed);
    std::string readParts(std::span<const BlobId> blobs, std::uint64_t layout);
    std::int64_t checksumOf(BlobId blob, std::uint64_t layout, std::string_view compressed) const;

    Path m_path;
    Mode m_mode;
    std::atomic<BlobId> m_lastBlob = 0;
    std::mutex m_mutex;
    Directory m_directory;
    std::unique_ptr<Connection> m_connection;
};

} // namespace stepscope
