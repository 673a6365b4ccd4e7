#include "platform.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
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

void blockSignals(sigset_t& before)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
}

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

std::string processToken(std::uint64_t process)
{
    constexpr int fieldsToStartTime = 20;
    std::string status;
    std::string boot;
    std::getline(
        std::ifstream("/proc/" + (process == processId() ? "self" : std::to_string(process)) + "/stat"),
        status, '\0');
    std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
    std::istringstream fields(status.substr(status.rfind(')') + 1)); // The name may hold anything.
    std::string started;
    for (int field = 0; field < fieldsToStartTime; ++field)
        fields >> started;
    return fields ? std::to_string(process) + '-' + started + '-' + boot.substr(0, 8) : std::string();
}

SignalsBlocked::SignalsBlocked()
{
    blockSignals(m_before);
}

SignalsBlocked::~SignalsBlocked()
{
    pthread_sigmask(SIG_SETMASK, &m_before, nullptr);
}

void SignalSafeMutex::lock()
{
    sigset_t before;
    blockSignals(before);
    m_mutex.lock();
    m_holdersMask = before;
}

void SignalSafeMutex::unlock()
{
    const sigset_t before = m_holdersMask;
    m_mutex.unlock();
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

bool joinWithin(pthread_t thread, std::chrono::milliseconds time)
{
    const auto end = std::chrono::system_clock::now().time_since_epoch() + time;
    const timespec deadline{end / std::chrono::seconds(1),
                            std::chrono::nanoseconds(end % std::chrono::seconds(1)).count()};
    return pthread_timedjoin_np(thread, nullptr, &deadline) == 0;
}

void atFork(void (*call)())
{
    pthread_atfork(nullptr, nullptr, call);
}

std::thread threadWithoutSignals(std::function<void()> run)
{
    const SignalsBlocked blocked; // A new thread inherits the mask.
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

int OutputFile::openDescriptor(int flags)
{
    // Without O_NONBLOCK, a pipe that nobody reads would hang the program.
    const int opened = ::open(m_path.c_str(), flags | O_WRONLY | O_APPEND | O_CLOEXEC | O_NONBLOCK, 0666);
    if (opened < 0)
        return errno;
    // Low numbers are those of closed standard streams, and those that the program's next files get.
    const int lowest = int(std::min(sysconf(_SC_OPEN_MAX), 1024L) * 3 / 4);
    m_descriptor = fcntl(opened, F_DUPFD_CLOEXEC, lowest);
    const int error = m_descriptor < 0 ? errno : 0;
    ::close(opened);
    return error;
}

int OutputFile::open(const std::string& path)
{
    std::error_code ignored;
    m_path = std::filesystem::absolute(path, ignored);
    if (const int error = openDescriptor(O_CREAT))
        return error;
    struct stat status{};
    if (fstat(m_descriptor, &status) != 0)
        return errno;
    m_regular = S_ISREG(status.st_mode);
    m_identity = {status.st_dev, status.st_ino};
    return 0;
}

bool OutputFile::holdsFile() const
{
    struct stat status{};
    return fstat(m_descriptor, &status) == 0 && status.st_dev == m_identity.first &&
           status.st_ino == m_identity.second;
}

int OutputFile::regain()
{
    if (holdsFile())
        return 0;
    if (const int error = openDescriptor(0))
        return error;
    if (holdsFile() && (!m_regular || claim()))
        return 0;
    ::close(std::exchange(m_descriptor, -1));
    return ESTALE;
}

int OutputFile::close()
{
    if (!holdsFile())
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
    const int error = regain();
    return error != 0 ? error : errorOf(ftruncate(m_descriptor, off_t(size)));
}

int OutputFile::write(std::string_view bytes)
{
    while (!bytes.empty()) {
        if (const int lost = regain())
            return lost;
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
