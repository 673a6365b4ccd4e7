// All that the recorder asks of the operating system itself.
#pragma once

#include <chrono>
#include <csignal>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

namespace stepscope::recorder::platform {

std::uint64_t processId();
const char* programName();
/// Tells a running process from all others that had or will have its id, and outlasts exec(). Empty if
/// there is no such process.
std::string processToken(std::uint64_t process);

/// On this thread, while it lives.
class SignalsBlocked {
public:
    SignalsBlocked();
    SignalsBlocked(const SignalsBlocked&) = delete;
    SignalsBlocked& operator=(const SignalsBlocked&) = delete;
    ~SignalsBlocked();

private:
    sigset_t m_before{};
};

/// No signal handler runs on a thread that holds it, so a handler that calls exit() never finds it taken.
class SignalSafeMutex {
public:
    void lock();
    void unlock();

private:
    std::mutex m_mutex;
    sigset_t m_holdersMask{};
};

/// `call` runs first in each child of fork().
void atFork(void (*call)());

/// The thread takes none of the host's signals, and a failed write of its own raises none.
std::thread threadWithoutSignals(std::function<void()> run);

/// False if it has not ended in time. It can then be joined later.
bool joinWithin(pthread_t thread, std::chrono::milliseconds time);

/// Makes the calling thread the main one. `atEnd` runs when a thread ends, after the destructors of its
/// thread_local objects, which may still record. It does not run for the main thread.
void watchThreads(void (*atEnd)(void* value));
/// After it, no code of this library runs when a thread ends.
void stopWatchingThreads();
void setValueForThreadEnd(void* value);
bool isMainThread();

/// A file, pipe or device that is appended to. Calls that can fail return 0 or an errno value. The program
/// may close its descriptor at any time, and must never get our bytes in a file of its own.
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
    bool holdsFile() const;
    /// Opens the file again if the program has closed it.
    int regain();
    int openDescriptor(int flags);

    std::string m_path;
    std::pair<std::uint64_t, std::uint64_t> m_identity;
    int m_descriptor = -1;
    bool m_regular = false;
};

} // namespace stepscope::recorder::platform
