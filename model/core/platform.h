#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

// All that Stepscope asks of the operating system itself, where Qt and the standard library have no call.
namespace stepscope::platform {

/// Asks for huge pages past the first two megabytes, so that small contents stay small. Page faults are
/// otherwise a tenth of an import.
void preferHugePages(void* memory, std::size_t bytes);
/// Gives memory that has been freed back to the system.
void releaseFreedMemory();
/// Of a block from malloc().
std::size_t allocatedSize(void* memory);
/// What `ulimit -v` or `-d` allows, in bytes.
std::optional<std::uint64_t> memoryLimit();
std::size_t openFileLimit();

/// The same for processes whose ids mean the same: those of one boot, and of one container.
std::string processSpace();
/// Of this process space. False if that cannot be told.
bool hasEnded(std::int64_t process);
std::uint32_t userId();

bool isTerminal(std::FILE* stream);
/// A write past the file size limit then fails like any other, and does not end the process.
void surviveFileSizeLimit();

/// Makes C libraries take text as UTF-8 on this thread, whatever the user's locale.
class Utf8Locale {
public:
    Utf8Locale();
    ~Utf8Locale();
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;

private:
    void* m_own;
    void* m_before;
};

struct FileStatus {
    using Identity = std::pair<std::uint64_t, std::uint64_t>;
    Identity identity; ///< Device and inode: the same under every name and link.
    std::uint64_t size = 0;
    std::int64_t modifiedSeconds = 0;
    std::int64_t changedNanos = 0; ///< Every write moves it, and no program can set it.
    bool isRegular = false;
};

// Files. A failure sets errno, and a call that gives a descriptor then gives -1.

/// Follows links.
std::optional<FileStatus> status(const std::filesystem::path& path);
bool isReadable(const std::filesystem::path& path);
int openToRead(const std::filesystem::path& path);
/// Fails if it exists.
int createFile(const std::filesystem::path& path, std::filesystem::perms permissions);
/// For a pipe or device.
int openToAppend(const std::filesystem::path& path);
int openNamelessFile(const std::filesystem::path& folder);
int duplicate(int file);
/// The descriptor of this process that a name such as /dev/stdout stands for.
std::optional<int> descriptorNamed(const std::filesystem::path& path);
bool append(int file, const void* data, std::size_t size);
/// Fills `data` unless the file ends. Returns the number of bytes, or -1.
std::int64_t read(int file, void* data, std::size_t size);
/// Safe on several threads at once.
bool readAt(int file, std::uint64_t offset, void* data, std::size_t size);
/// Waits until the disk has it.
bool flush(int file);
void close(int file);
bool setModified(const std::filesystem::path& path, std::int64_t seconds);

/// Takes access to `copy` from its group and from others, unless they can read all of `sources`.
void restrictToReadersOf(const std::filesystem::path& copy, std::span<const std::filesystem::path> sources);

} // namespace stepscope::platform
