#include "trace_file.h"

#include "event_log.h"
#include "text.h"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace stepscope::recorder {
namespace {

constexpr std::size_t pageBytes = 4096;
constexpr std::size_t flushBytes = 256 << 10;
constexpr int pipePatienceMs = 5000;
constexpr std::string_view closing = "\n]\n";

void reportUnwritable(const std::string& path, const std::string& reason)
{
    report("cannot write " + path + ": " + reason + ". No more events go to it.");
}

} // namespace

std::unique_ptr<TraceFile> TraceFile::create(const std::string& path)
{
    // Without O_NONBLOCK, a pipe that nobody reads would hang the program.
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK, 0666);
    struct stat status{};
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        reportUnwritable(path, std::generic_category().message(errno));
        return nullptr;
    }
    auto file = std::make_unique<TraceFile>(path, descriptor, S_ISREG(status.st_mode));
    if (!file->m_regular)
        return file;
    // Child processes inherit STEPSCOPE_TRACE, and must not empty their parent's file.
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        reportUnwritable(path, "another process is recording to it (put %p in the name for a file each)");
        return nullptr;
    }
    if (ftruncate(descriptor, 0) != 0) {
        file->fail(errno);
        return nullptr;
    }
    return file;
}

TraceFile::TraceFile(std::string path, int descriptor, bool regular)
    : m_path(std::move(path)), m_descriptor(descriptor), m_regular(regular)
{
}

TraceFile::~TraceFile()
{
    flock(m_descriptor, LOCK_UN); // A forked child would keep the lock alive.
    if (close(m_descriptor) != 0 && !m_failed)
        fail(errno);
}

void TraceFile::add(std::string_view element, bool isEvent)
{
    if (m_failed) {
        EventLog::instance().countLost(isEvent);
        return;
    }
    m_buffer += m_empty ? "\n" : ",\n";
    m_empty = false;
    // SIGKILL can end a write between two pages, so no element that fits in a page straddles them.
    const std::size_t leftInPage = pageBytes - (m_size + m_buffer.size()) % pageBytes;
    if (element.size() > leftInPage && element.size() <= pageBytes)
        m_buffer.append(leftInPage, ' ');
    m_buffer += element;
    m_bufferedEvents += isEvent;
    if (m_buffer.size() >= flushBytes)
        flush();
}

void TraceFile::flush()
{
    if (m_failed || m_buffer.empty())
        return;
    if (m_sealed && ftruncate(m_descriptor, off_t(m_size)) != 0)
        fail(errno);
    m_sealed = false;
    if (!m_failed && write(m_buffer))
        m_size += m_buffer.size();
    else
        EventLog::instance().countLost(m_bufferedEvents);
    m_buffer.clear();
    m_bufferedEvents = 0;
}

void TraceFile::seal()
{
    if (m_regular)
        finish();
    else
        flush();
}

void TraceFile::finish()
{
    flush();
    if (!m_failed && !m_sealed)
        m_sealed = write(closing);
}

bool TraceFile::write(std::string_view bytes)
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
        if (error == EINTR)
            continue;
        fail(error);
        // A full disk leaves half an event behind. Nothing more can be done if removing it fails too.
        [[maybe_unused]] const int result = ftruncate(m_descriptor, off_t(m_size));
        return false;
    }
    return true;
}

void TraceFile::fail(int error)
{
    m_failed = true;
    reportUnwritable(m_path, error == ETIMEDOUT ? "it has stopped taking data"
                                                : std::generic_category().message(error));
}

} // namespace stepscope::recorder
