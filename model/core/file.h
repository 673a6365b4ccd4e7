#pragma once

#include "model/core/error.h"
#include "model/core/platform.h"

#include <functional>

namespace stepscope {

/// An open file. Qt's classes take names as text, and so lose those that are not UTF-8. Every failure is an
/// Error, or a PassingFailure, that names the file and the cause.
class File {
public:
    static File toRead(const Path& path);
    /// Takes over a descriptor, or the -1 of a call that has just failed.
    static File toWrite(const Path& shownAs, int descriptor);
    ~File() { platform::close(m_descriptor); }
    Q_DISABLE_COPY_MOVE(File)

    /// Fills the buffer unless the file ends. Returns the number of bytes.
    std::size_t read(char* buffer, std::size_t size);
    std::string readAt(std::uint64_t offset, std::size_t size) const;
    void write(std::string_view bytes);
    void flush();

    const Path& path() const { return m_path; }
    int descriptor() const { return m_descriptor; }

private:
    File(Path path, int descriptor, bool isWritten);
    [[noreturn]] void fail(int error) const;

    Path m_path;
    int m_descriptor;
    bool m_isWritten;
};

/// Takes output piece by piece, and throws Error if it cannot.
using TextSink = std::function<void(std::string_view)>;

/// Its bytes as they are, piece by piece.
void readInPieces(const Path& file, const TextSink& sink);
/// Nothing if it does not exist.
std::optional<std::string> readIfThere(const Path& file);

/// The name without an ending such as .gz.
Path withoutCompressionEnding(const Path& file);

} // namespace stepscope
