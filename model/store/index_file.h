#pragma once

#include "model/store/blob_source.h"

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
class IndexFile final : public BlobSource {
public:
    enum class Mode { Read, Create };

    IndexFile(Path path, Mode mode);
    ~IndexFile() override;
    Q_DISABLE_COPY_MOVE(IndexFile)

    /// For reading, with its names.
    static std::shared_ptr<IndexFile> open(const Path& path);

    /// Takes the output of codec::compress.
    BlobId write(std::uint64_t layout, std::string_view compressed);
    /// Makes the name stand for these blobs joined, in place of any that it stood for.
    void name(std::string_view name, std::vector<BlobId> parts);
    /// Ends writing and closes the file.
    void commit();

    std::optional<Parts> read(const BlobKey& key) override;
    [[noreturn]] void failDamaged() override;
    const Path& path() const override { return m_path; }
    std::uint64_t id() const override { return m_directory.salt; }

private:
    class Connection;
    struct Directory {
        int version = kIndexVersion;
        std::uint64_t salt = 0; ///< Tells its blobs from those of an index that has replaced it.
        std::map<std::string, std::vector<BlobId>> parts;
    };

    void openForReading();
    void insert(BlobId blob, std::uint64_t layout, std::string_view compressed);
    Parts readParts(std::span<const BlobId> blobs, std::uint64_t layout);
    std::int64_t checksumOf(BlobId blob, std::uint64_t layout, std::string_view compressed) const;

    Path m_path;
    Mode m_mode;
    std::atomic<BlobId> m_lastBlob = 0;
    std::mutex m_mutex;
    Directory m_directory;
    std::unique_ptr<Connection> m_connection;
};

} // namespace stepscope
