#pragma once

#include "model/core/text.h"
#include "model/core/tracks.h"

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace stepscope {

/// Part of every index's name. Raise it when a stored struct or the meaning of a stored value changes.
constexpr int kIndexVersion = 2;

/// One rank's SQLite file: compressed blobs, and names for lists of them. Safe to share between threads.
class IndexFile {
public:
    enum class Mode { Read, Create };

    IndexFile(Path path, Mode mode);
    ~IndexFile();
    Q_DISABLE_COPY_MOVE(IndexFile)

    /// Takes the output of codec::compress.
    BlobId write(std::string_view compressed);
    /// Makes the name stand for these blobs joined, in place of any that it stood for.
    void name(std::string_view name, std::span<const BlobId> parts);
    /// Ends writing and closes the file.
    void commit();

    /// Decompressed. Throws DamagedIndex.
    std::string read(BlobId blob);
    std::optional<std::string> read(std::string_view name);

    const Path& path() const { return m_path; }

private:
    class Connection;
    void openForReading();
    std::optional<std::string> readWhere(BlobId blob, std::string_view name);
    [[noreturn]] void failDamaged();

    Path m_path;
    Mode m_mode;
    std::mutex m_mutex;
    std::unique_ptr<Connection> m_connection;
};

} // namespace stepscope
