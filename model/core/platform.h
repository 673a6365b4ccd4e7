#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>

// All that Stepscope asks of the operating system itself, where Qt and the standard library have no call.
namespace stepscope::platform {

/// Asks for huge pages past the first two megabytes, so that small contents stay small. Page faults are
/// otherwise a tenth of an import.
void preferHugePages(void* memory, std::size_t bytes);

/// Of this host. False if that cannot be told.
bool hasEnded(std::int64_t process);

bool isTerminal(std::FILE* stream);

/// A write past the file size limit then fails like any other, and does not end the process.
void surviveFileSizeLimit();

// Files without a name. A failure sets errno.

/// Its descriptor, or -1.
int openNamelessFile(const std::filesystem::path& folder);
bool append(int file, const void* data, std::size_t size);
/// Safe on several threads at once.
bool readAt(int file, std::uint64_t offset, void* data, std::size_t size);
void close(int file);

} // namespace stepscope::platform
