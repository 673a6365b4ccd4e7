#include "importers/support/seekable_file.h"

#include "model/core/error.h"
#include "model/core/inflater.h"

#include <QCoreApplication>

namespace stepscope {

SeekableFile::SeekableFile(const Path& path, const ImportContext& context) : m_file(File::toRead(path))
{
    if (!isCompressed(m_file.readAt(0, 16))) {
        m_size = std::filesystem::file_size(path);
        return;
    }
    m_inflated.emplace(context.scratchFolder);
    Inflater inflater(path, [&](std::size_t) { throwIfStopped(context.stop); });
    std::string piece(256 << 10, '\0');
    while (const std::size_t size = inflater.read(piece.data(), piece.size()))
        m_size = m_inflated->append(piece.data(), size) + size;
    m_isDamaged = inflater.damagedAt().has_value();
}

void SeekableFile::read(ByteRange range, std::string& bytes) const
{
    bytes.resize(range.size());
    if (m_inflated)
        m_inflated->read(range.begin, bytes.data(), bytes.size());
    else if (!platform::readAt(m_file.descriptor(), range.begin, bytes.data(), bytes.size()))
        throw PassingFailure(path(),
                             QCoreApplication::translate("Formats", "It could not be read to its end."));
}

} // namespace stepscope
