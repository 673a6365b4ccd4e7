#include "model/core/platform.h"

#include <QByteArray>
#include <QString>
#include <QSysInfo>

#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <set>

namespace stepscope::platform {
namespace {

namespace fs = std::filesystem;

constexpr fs::perms kShared = fs::perms::group_all | fs::perms::others_all;

rlim_t limitOf(int resource)
{
    rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
    ::getrlimit(resource, &limit);
    return limit.rlim_cur;
}

/// Its group's bits then stand for named users too.
bool hasAccessList(const fs::path& path)
{
    return ::getxattr(path.c_str(), "system.posix_acl_access", nullptr, 0) > 0;
}

/// Who can read some files, through the folders above them.
struct Readers {
    bool everyone = true;
    bool group = true;
    std::optional<gid_t> groupId; ///< Needed only unless everyone can.

    void narrowBy(const fs::path& path, mode_t othersBit)
    {
        struct stat facts{};
        if (::stat(path.c_str(), &facts) != 0 || (facts.st_mode & othersBit << 3) == 0) {
            everyone = group = false;
        } else if ((facts.st_mode & othersBit) == 0) {
            everyone = false;
            group = group && !hasAccessList(path) && groupId.value_or(facts.st_gid) == facts.st_gid;
            groupId = facts.st_gid;
        }
    }
};

} // namespace

void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes)
{
#ifdef MADV_HUGEPAGE
    constexpr std::size_t kHugePage = std::size_t(2) << 20;
    if (std::align(kHugePage, 2 * kHugePage, memory, bytes))
        ::madvise(static_cast<char*>(memory) + kHugePage, bytes / kHugePage * kHugePage - kHugePage,
                  MADV_HUGEPAGE);
#endif
}

void releaseFreedMemory()
{
    ::malloc_trim(0);
}

std::size_t allocatedSize(void* memory)
{
    return ::malloc_usable_size(memory);
}

std::optional<std::uint64_t> memoryLimit()
{
    const rlim_t limit = std::min(limitOf(RLIMIT_AS), limitOf(RLIMIT_DATA));
    return limit == RLIM_INFINITY ? std::nullopt : std::optional<std::uint64_t>(limit);
}

std::size_t openFileLimit()
{
    return limitOf(RLIMIT_NOFILE);
}

std::string processSpace()
{
    std::error_code ignored;
    return QSysInfo::machineHostName().toStdString() + QSysInfo::bootUniqueId().toStdString() +
           fs::read_symlink("/proc/self/ns/pid", ignored).native();
}

bool hasEnded(std::int64_t process)
{
    return ::kill(pid_t(process), 0) != 0 && errno == ESRCH;
}

std::uint32_t userId()
{
    return ::geteuid();
}

bool isTerminal(std::FILE* stream)
{
    return ::isatty(::fileno(stream)) != 0;
}

void surviveFileSizeLimit()
{
    std::signal(SIGXFSZ, SIG_IGN);
}

Utf8Locale::Utf8Locale()
    : m_own(::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), m_before(::uselocale(locale_t(m_own)))
{
}

Utf8Locale::~Utf8Locale()
{
    ::uselocale(locale_t(m_before));
    if (m_own)
        ::freelocale(locale_t(m_own));
}

std::optional<FileStatus> status(const fs::path& path)
{
    struct stat facts{};
    if (::stat(path.c_str(), &facts) != 0)
        return std::nullopt;
    return FileStatus{{facts.st_dev, facts.st_ino},
                      std::uint64_t(facts.st_size),
                      facts.st_mtim.tv_sec,
                      facts.st_ctim.tv_sec * 1'000'000'000 + facts.st_ctim.tv_nsec,
                      S_ISREG(facts.st_mode)};
}

bool isReadable(const fs::path& path)
{
    return ::faccessat(AT_FDCWD, path.c_str(), R_OK, AT_EACCESS) == 0;
}

int openToRead(const fs::path& path)
{
    return ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
}

int createFile(const fs::path& path, fs::perms permissions)
{
    return ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode_t(permissions));
}

int openToAppend(const fs::path& path)
{
    return ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
}

int openNamelessFile(const fs::path& folder)
{
    std::string name = folder / "scratch-XXXXXX";
    const int file = ::mkstemp(name.data());
    if (file >= 0)
        ::unlink(name.c_str());
    return file;
}

int duplicate(int file)
{
    return ::fcntl(file, F_DUPFD_CLOEXEC, 0);
}

std::optional<int> descriptorNamed(const fs::path& path)
{
    constexpr int kMostLinks = 40;
    std::error_code error;
    fs::path name = fs::absolute(path, error);
    for (int links = 0; !error && links < kMostLinks; ++links) {
        if (fs::equivalent(name.parent_path(), "/proc/self/fd", error))
            return int(std::strtol(name.filename().c_str(), nullptr, 10));
        name = name.parent_path() / fs::read_symlink(name, error);
    }
    return std::nullopt;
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

std::int64_t read(int file, void* data, std::size_t size)
{
    std::size_t done = 0;
    while (done < size) {
        const auto count = ::read(file, static_cast<char*>(data) + done, size - done);
        if (count < 0)
            return -1;
        if (count == 0)
            break;
        done += count;
    }
    return std::int64_t(done);
}

bool readAt(int file, std::uint64_t offset, void* data, std::size_t size)
{
    return ::pread(file, data, size, off_t(offset)) == ssize_t(size);
}

bool flush(int file)
{
    return ::fdatasync(file) == 0;
}

void close(int file)
{
    ::close(file);
}

bool setModified(const fs::path& path, std::int64_t seconds)
{
    const timespec times[] = {{0, UTIME_OMIT}, {seconds, 0}};
    return ::utimensat(AT_FDCWD, path.c_str(), times, 0) == 0;
}

void restrictToReadersOf(const fs::path& copy, std::span<const fs::path> sources)
{
    std::error_code ignored;
    if ((fs::status(copy, ignored).permissions() & kShared) == fs::perms::none)
        return;
    // A folder above both guards them alike.
    std::set<fs::path> seen;
    for (fs::path folder = fs::canonical(copy, ignored); seen.insert(folder).second;)
        folder = folder.parent_path();
    Readers readers;
    for (const fs::path& source : sources) {
        const fs::path file = fs::canonical(source, ignored);
        readers.narrowBy(file, S_IROTH);
        for (fs::path folder = file.parent_path(); !file.empty() && seen.insert(folder).second;
             folder = folder.parent_path())
            readers.narrowBy(folder, S_IXOTH);
    }
    if (readers.everyone)
        return;
    const bool sharesGroup =
        readers.group && !hasAccessList(copy) && ::chown(copy.c_str(), uid_t(-1), *readers.groupId) == 0;
    fs::permissions(copy, sharesGroup ? fs::perms::others_all : kShared, fs::perm_options::remove, ignored);
}

} // namespace stepscope::platform
