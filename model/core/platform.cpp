#include "model/core/platform.h"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <memory>

#include <sys/mman.h>
#include <unistd.h>

namespace stepscope::platform {

void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes)
{
#ifdef MADV_HUGEPAGE // Linux has it; the rest of this file is POSIX.
    constexpr std::size_t kHugePage = std::size_t(2) << 20;
    if (std::align(kHugePage, 2 * kHugePage, memory, bytes))
        ::madvise(static_cast<char*>(memory) + kHugePage, bytes / kHugePage * kHugePage - kHugePage,
                  MADV_HUGEPAGE);
#endif
}

bool hasEnded(std::int64_t process)
{
    return ::kill(pid_t(process), 0) != 0 && errno == ESRCH;
}

bool isTerminal(std::FILE* stream)
{
    return ::isatty(::fileno(stream)) != 0;
}

void surviveFileSizeLimit()
{
    std::signal(SIGXFSZ, SIG_IGN);
}

int openNamelessFile(const std::filesystem::path& folder)
{
    std::string name = folder / "scratch-XXXXXX";
    const int file = ::mkstemp(name.data());
    if (file >= 0)
        ::unlink(name.c_str());
    return file;
}

bool append(int file, const void* data, std::size_t size)
{
    for (std::size_t done = 0; done < size;) {
        const auto written = ::write(file, static_cast<const char*>(data) + done, size - done);
        if (written <= 0)
            return false;
        done += written;
    }
    return true;
}

bool readAt(int file, std::uint64_t offset, void* data, std::size_t size)
{
    return ::pread(file, data, size, off_t(offset)) == ssize_t(size);
}

void close(int file)
{
    ::close(file);
}

} // namespace stepscope::platform
