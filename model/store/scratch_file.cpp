#include "model/store/scratch_file.h"

#include "model/core/error.h"
#include "model/core/platform.h"

#include <QCoreApplication>

#include <cerrno>

namespace stepscope {

ScratchFile::ScratchFile(Path folder)
    : m_folder(std::move(folder)), m_descriptor(platform::openNamelessFile(m_folder))
{
    if (m_descriptor < 0)
        fail();
}

ScratchFile::~ScratchFile()
{
    platform::close(m_descriptor);
}

std::uint64_t ScratchFile::append(const void* data, std::size_t size)
{
    if (!platform::append(m_descriptor, data, size))
        fail();
    m_size += size;
    return m_size - size;
}

void ScratchFile::read(std::uint64_t offset, void* data, std::size_t size) const
{
    if (!platform::readAt(m_descriptor, offset, data, size))
        fail();
}

void ScratchFile::fail() const
{
    const QString cause = qt_error_string(errno);
    throw Error(
        m_folder,
        QCoreApplication::translate("ScratchFile", "Cannot write to the index folder: %1").arg(cause));
}

} // namespace stepscope
