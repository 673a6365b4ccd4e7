#include "platform.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace stepscope::recorder::platform {
namespace {

constexpr int pipePatienceMs = 5000;

pthread_key_t threadKey;
std::atomic<bool> hasKey{false};
pthread_t mainThread;

/// A new thread inherits the signal mask of the one that starts it.
class SignalsBlocked {
public:
    SignalsBlocked()
    {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &m_before);
    }
    ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &m_before, nullptr); }

private:
    sigset_t m_before{};
};

int errorOf(int result)
{
    return result == 0 ? 0 : errno;
}

} // namespace

std::uint64_t processId()
{
    return getpid();
}

const char* programName()
{
#ifdef __linux__
    return program_invocation_short_name;
#else
    return getprogname();
#endif
}

void atFork(void (*call)())
{
    pthread_atfork(nullptr, nullptr, call);
}

std::thread threadWithoutSignals(std::function<void()> run)
{
    const SignalsBlocked blocked;
    return std::thread(std::move(run));
}

void watchThreads(void (*atEnd)(void*))
{
    mainThread = pthread_self();
    hasKey = pthread_key_create(&threadKey, atEnd) == 0;
}

void stopWatchingThreads()
{
    if (hasKey.exchange(false))
        pthread_key_delete(threadKey);
}

void setValueForThreadEnd(void* value)
{
    if (hasKey)
        pthread_setspecific(threadKey, value);
}

bool isMainThread()
{
    return pthread_equal(pthread_self(), mainThread) != 0;
}

int OutputFile::open(const std::string& path)
{
    // Without O_NONBLOCK, a pipe that nobody reads would hang the program.
    m_descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK, 0666);
    struct stat status{};
    if (m_descriptor < 0 || fstat(m_descriptor, &status) != 0)
        return errno;
    m_regular = S_ISREG(status.st_mode);
    return 0;
}

int OutputFile::close()
{
    if (m_descriptor < 0)
        return 0;
    flock(m_descriptor, LOCK_UN); // A forked child would keep the lock alive.
    return errorOf(::close(std::exchange(m_descriptor, -1)));
}

bool OutputFile::claim()
{
    return errorOf(flock(m_descriptor, LOCK_EX | LOCK_NB)) != EWOULDBLOCK;
}

int OutputFile::truncate(std::uint64_t size)
{
    return errorOf(ftruncate(m_descriptor, off_t(size)));
}

int OutputFile::write(std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t written = ::write(m_descriptor, bytes.data(), bytes.size());
        if (written > 0) {
            bytes.remove_prefix(written);
            continue;
        }
        int error = written < 0 ? errno : EIO;
        if (error == EAGAIN) {
            pollfd writable{m_descriptor, POLLOUT, 0};
            error = poll(&writable, 1, pipePatienceMs) == 0 ? ETIMEDOUT : EINTR;
        }
        if (error != EINTR)
            return error;
    }
    return 0;
}

} // namespace stepscope::recorder::platform
