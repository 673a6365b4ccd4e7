#include "model/store/scratch_file.h"

#include "model/core/error.h"

#include <QCoreApplication>

#include <cerrno>
#include <cstdlib>
#include <unistd.h>

namespace stepscope {

ScratchFile::ScratchFile(Path folder) : m_folder(std::move(folder))
{
    std::string name = m_folder / "scratch-XXXXXX";
    m_descriptor = ::mkstemp(name.data());
    if (m_descriptor < 0)
        fail();
    ::unlink(name.c_str());
}

ScratchFile::~ScratchFile()
{
    ::close(m_descriptor);
}

std::uint64_t ScratchFile::append(const void* data, std::size_t size)
{
    for (std::size_t done = 0; done < size;) {
        const auto written = ::write(m_descriptor, static_cast<const char*>(data) + done, size - done);
        if (written <= 0)
            fail();
        done += written;
    }
    m_size += size;
    return m_size - size;
}

void ScratchFile::read(std::uint64_t offset, void* data, std::size_t size) const
{
    if (::pread(m_descriptor, data, size, off_t(offset)) != ssize_t(size))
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
