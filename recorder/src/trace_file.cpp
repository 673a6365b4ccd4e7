#include "trace_file.h"

#include "event_log.h"
#include "text.h"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <set>
#include <system_error>

namespace stepscope::recorder {
namespace {

constexpr std::size_t pageBytes = 4096;
constexpr std::size_t flushBytes = 256 << 10;
constexpr std::string_view closing = "\n]\n";

void reportUnwritable(const std::string& path, const std::string& reason)
{
    report("cannot write " + path + ": " + reason + ". No more events go to it.");
}

/// The token of the process that wrote the file, which its first element holds.
std::string writerOf(const std::string& path)
{
    std::string head(pageBytes, '\0');
    std::ifstream(path, std::ios::binary).read(head.data(), std::streamsize(head.size()));
    const std::size_t key = head.find(TraceFile::writerKey);
    const std::size_t token = key + TraceFile::writerKey.size();
    return key == std::string::npos ? std::string() : head.substr(token, head.find('"', token) - token);
}

/// Up to the end of the last whole element. Each has a line of its own.
std::uint64_t sizeOfElements(const std::string& path)
{
    std::ifstream file(path, std::ios::binary);
    std::uint64_t size = 0;
    std::uint64_t lineStart = 0;
    for (std::string line; std::getline(file, line); lineStart += line.size() + 1) {
        // A write that exec() cuts short ends with a page.
        const std::size_t last = line.find_last_not_of(", ");
        if (last != std::string::npos && line[last] == '}' &&
            (!file.eof() || (lineStart + line.size()) % pageBytes != 0))
            size = lineStart + last + 1;
    }
    return size;
}

} // namespace

std::unique_ptr<TraceFile> TraceFile::create(const std::string& path)
{
    auto file = std::make_unique<TraceFile>(path);
    file->check(file->m_file.open(path));
    if (file->m_file.isRegular()) {
        // Child processes inherit STEPSCOPE_TRACE, and must not empty their parent's file.
        const std::string writer = writerOf(path);
        const std::uint64_t writersId = std::strtoull(writer.c_str(), nullptr, 10);
        const bool isRunning = !writer.empty() && writer == platform::processToken(writersId);
        if (!file->m_file.claim() || (isRunning && writersId != platform::processId())) {
            reportUnwritable(path, "another process is recording to it (put %p in the name for a file each)");
            return nullptr;
        }
        // If this process wrote it and this program did not, that was before an exec().
        static auto* const written = new std::set<std::string>;
        if (written->insert(path).second && isRunning)
            file->m_size = sizeOfElements(path);
        if (file->m_size > 0) {
            file->m_buffer.clear();
            file->m_empty = false;
        }
        file->check(file->m_file.truncate(file->m_size));
    }
    return file->failed() ? nullptr : std::move(file);
}

TraceFile::TraceFile(std::string path) : m_path(std::move(path)) {}

TraceFile::~TraceFile()
{
    check(m_file.close());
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
    if (m_sealed)
        check(m_file.truncate(m_size));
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
    if (m_file.isRegular())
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
    check(m_file.write(bytes));
    if (m_failed) // A full disk leaves half an event behind. Nothing more can be done if removing it fails
                  // too.
        m_file.truncate(m_size);
    return !m_failed;
}

void TraceFile::check(int error)
{
    if (error == 0 || m_failed)
        return;
    m_failed = true;
    reportUnwritable(m_path, error == ETIMEDOUT ? "it has stopped taking data"
                                                : std::generic_category().message(error));
}

} // namespace stepscope::recorder
