// All that the recorder asks of the operating system itself.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <thread>

namespace stepscope::recorder::platform {

std::uint64_t processId();
const char* programName();

/// `call` runs first in each child of fork().
void atFork(void (*call)());

/// The thread takes none of the host's signals, and a failed write of its own raises none.
std::thread threadWithoutSignals(std::function<void()> run);

/// Makes the calling thread the main one. `atEnd` runs when a thread ends, after the destructors of its
/// thread_local objects, which may still record. It does not run for the main thread.
void watchThreads(void (*atEnd)(void* value));
/// After it, no code of this library runs when a thread ends.
void stopWatchingThreads();
void setValueForThreadEnd(void* value);
bool isMainThread();

/// A file, pipe or device that is appended to. Calls that can fail return 0 or an errno value.
class OutputFile {
public:
    OutputFile() = default;
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    int open(const std::string& path);
    int close();

    bool isRegular() const { return m_regular; }
    /// Until it is closed. False if another process has it.
    bool claim();
    int truncate(std::uint64_t size);
    /// ETIMEDOUT if a pipe has stopped taking data.
    int write(std::string_view bytes);

private:
    int m_descriptor = -1;
    bool m_regular = false;
};

} // namespace stepscope::recorder::platform
