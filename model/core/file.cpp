#include "model/core/file.h"

#include <QCoreApplication>

#include <cerrno>

namespace stepscope {

File::File(Path path, int descriptor, bool isWritten)
    : m_path(std::move(path)), m_descriptor(descriptor), m_isWritten(isWritten)
{
    if (descriptor < 0)
        fail(errno);
}

File File::toRead(const Path& path)
{
    // A socket on standard input cannot be opened again by its name.
    return {path, path == "/dev/stdin" ? platform::duplicate(0) : platform::openToRead(path), false};
}

File File::toWrite(const Path& shownAs, int descriptor)
{
    return {shownAs, descriptor, true};
}

std::size_t File::read(char* buffer, std::size_t size)
{
    const std::int64_t count = platform::read(m_descriptor, buffer, size);
    if (count < 0)
        fail(errno);
    return count;
}

std::string File::readAt(std::uint64_t offset, std::size_t size) const
{
    std::string bytes(size, '\0');
    errno = 0;
    if (!platform::readAt(m_descriptor, offset, bytes.data(), size) && errno != 0)
        fail(errno);
    return bytes;
}

void File::write(std::string_view bytes)
{
    if (!platform::append(m_descriptor, bytes.data(), bytes.size()))
        fail(errno);
}

void File::flush()
{
    if (!platform::flush(m_descriptor) && errno != EINVAL) // Some file systems cannot.
        fail(errno);
}

void File::fail(int error) const
{
    const QString reason = (m_isWritten ? QCoreApplication::translate("File", "Cannot write the file: %1.")
                                        : QCoreApplication::translate("File", "Cannot read the file: %1."))
                               .arg(qt_error_string(error));
    if (isPassing(error))
        throw PassingFailure(m_path, reason);
    throw Error(m_path, reason);
}

void readInPieces(const Path& file, const TextSink& sink)
{
    File opened = File::toRead(file);
    std::string piece(std::size_t(256) << 10, '\0');
    while (const std::size_t size = opened.read(piece.data(), piece.size()))
        sink({piece.data(), size});
}

std::optional<std::string> readIfThere(const Path& file)
{
    if (!platform::status(file) && (errno == ENOENT || errno == ENOTDIR))
        return std::nullopt;
    std::string bytes;
    readInPieces(file, [&](std::string_view piece) { bytes += piece; });
    return bytes;
}

Path withoutCompressionEnding(const Path& file)
{
    const bool hasOne = isOneOf(lowerCase(file.extension().native()), {".gz", ".zst", ".xz", ".bz2"});
    return hasOne ? Path(file).replace_extension() : file;
}

} // namespace stepscope
