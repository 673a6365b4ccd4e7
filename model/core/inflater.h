#pragma once

#include "model/core/file.h"

namespace stepscope {

/// A file's bytes, inflated if its content is gzip, zstd, xz or bzip2. It reads little ahead at first, so
/// that a look at the start is cheap.
class Inflater {
public:
    /// `onRead` is told of the file's own bytes as they are read, and may throw.
    explicit Inflater(const Path& path, std::function<void(std::size_t)> onRead = {});
    ~Inflater();
    Q_DISABLE_COPY_MOVE(Inflater)

    /// Fills the buffer unless the bytes end. Returns their number.
    std::size_t read(char* buffer, std::size_t size);
    /// How many bytes came out before a cut or a fault in the compression ended them.
    std::optional<std::uint64_t> damagedAt() const { return m_damagedAt; }
    const Path& path() const { return m_file.path(); }

private:
    class Gzip;
    class Filter;

    std::size_t readFile(char* buffer, std::size_t size);
    /// Adds to m_unread. False at the end of the file.
    bool refill();
    bool startsGzipMember();

    File m_file;
    std::function<void(std::size_t)> m_onRead;
    std::string m_input;
    std::string_view m_unread; ///< The end of m_input.
    std::unique_ptr<Gzip> m_gzip;
    std::unique_ptr<Filter> m_filter;
    std::uint64_t m_bytesIn = 0;
    std::uint64_t m_bytesOut = 0;
    std::optional<std::uint64_t> m_damagedAt;
};

/// Whether bytes start as those that Inflater inflates do.
bool isCompressed(std::string_view head);

/// The first bytes that an Inflater gives.
std::string inflatedHead(const Path& file, std::size_t size);

/// Throws Error if compressed input has grown past the limit.
void checkExpansion(const Path& file, std::uint64_t bytesIn, std::uint64_t bytesOut);

} // namespace stepscope
