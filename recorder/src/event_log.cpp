#include "event_log.h"

#include <algorithm>
#include <new>

namespace stepscope::recorder {
namespace {

constexpr std::size_t chunkBytes = 64 << 10;
/// The writer starts this early so that the same few chunks are reused: fresh memory costs page faults.
constexpr std::size_t wakeBytes = 16 * chunkBytes;

} // namespace

ThreadLog::ThreadLog(std::uint64_t id, std::string name)
    : m_track(std::make_shared<Track>(Track{id, std::move(name), {}}))
{
    EventLog& log = EventLog::instance();
    const std::lock_guard lock(log.m_mutex);
    log.m_threads.insert(this);
}

ThreadLog::~ThreadLog()
{
    EventLog& log = EventLog::instance();
    const std::lock_guard lock(log.m_mutex);
    log.retireChunk(*this);
    log.m_runningOfEndedThreads += m_running;
    log.m_threads.erase(this);
}

void ThreadLog::setName(std::string_view name)
{
    const std::lock_guard lock(EventLog::instance().m_mutex);
    m_track->name = name;
}

bool ThreadLog::exchangeChunk(std::size_t size)
{
    EventLog& log = EventLog::instance();
    std::unique_lock lock(log.m_mutex);
    log.retireChunk(*this);
    if (size <= log.m_limit && log.waitForRoom(lock))
        m_chunk = log.emptyChunk(size);
    if (!m_chunk) {
        if (log.m_limit > 0)
            log.countLost();
        return false;
    }
    m_chunk->track = m_track;
    m_next = m_chunk->bytes.get();
    m_room = m_chunk->capacity;
    return true;
}

EventLog& EventLog::instance()
{
    static auto* const log = new EventLog;
    return *log;
}

void EventLog::open(const Options& options)
{
    const std::lock_guard lock(m_mutex);
    m_limit = std::max(options.memoryLimit, chunkBytes);
    m_maxWait = std::chrono::milliseconds(options.maxWaitMs);
    m_stalled = false;
    m_lost = 0;
}

void EventLog::close()
{
    const std::lock_guard lock(m_mutex);
    m_limit = 0;
    m_spare.clear();
    m_room.notify_all();
}

std::int64_t EventLog::unfinishedScopes()
{
    const std::lock_guard lock(m_mutex);
    std::int64_t running = m_runningOfEndedThreads;
    for (const ThreadLog* thread : m_threads)
        running += thread->m_running;
    return running;
}

void EventLog::waitForWork(std::optional<std::chrono::steady_clock::time_point> deadline)
{
    std::unique_lock lock(m_mutex);
    const auto ready = [this] { return m_woken || needsWriter(); };
    if (deadline)
        m_work.wait_until(lock, *deadline, ready);
    else
        m_work.wait(lock, ready);
    m_woken = false;
}

void EventLog::wake()
{
    const std::lock_guard lock(m_mutex);
    m_woken = true;
    m_work.notify_one();
}

void EventLog::drain(const Reader& reader)
{
    struct Pending {
        Chunk* chunk;
        std::string threadName;
    };
    std::vector<Pending> pending;
    std::size_t fullCount = 0;
    {
        const std::lock_guard lock(m_mutex);
        fullCount = m_full.size();
        for (const auto& chunk : m_full)
            pending.push_back({chunk.get(), chunk->track->name});
        for (const ThreadLog* thread : m_threads) {
            if (thread->m_chunk)
                pending.push_back({thread->m_chunk.get(), thread->m_track->name});
        }
    }
    // Only this function frees chunks, so they can be read without the lock.
    for (std::size_t index = 0; index < pending.size(); ++index) {
        Chunk& chunk = *pending[index].chunk;
        const std::size_t written = chunk.written.load(std::memory_order_acquire);
        reader(*chunk.track, pending[index].threadName,
               {chunk.bytes.get() + chunk.read, written - chunk.read});
        chunk.read = written;
        if (index < fullCount)
            recycleOldest();
    }
}

void EventLog::retireChunk(ThreadLog& thread)
{
    if (!thread.m_chunk)
        return;
    thread.m_room = 0;
    m_fullBytes += thread.m_chunk->capacity;
    m_full.push_back(std::move(thread.m_chunk));
    if (needsWriter())
        m_work.notify_one();
}

bool EventLog::waitForRoom(std::unique_lock<platform::SignalSafeMutex>& lock)
{
    const auto hasRoom = [this] { return m_fullBytes < m_limit; };
    if (!hasRoom() && !m_stalled) {
        const platform::SignalsBlocked blocked; // Waiting takes a lock of its own.
        m_stalled = !m_room.wait_for(lock, m_maxWait, [&] { return hasRoom() || m_limit == 0; });
    }
    return hasRoom();
}

std::unique_ptr<Chunk> EventLog::emptyChunk(std::size_t size)
{
    std::unique_ptr<Chunk> chunk;
    if (size <= chunkBytes && !m_spare.empty()) {
        chunk = std::move(m_spare.back());
        m_spare.pop_back();
        return chunk;
    }
    chunk = std::make_unique<Chunk>();
    chunk->capacity = std::max(size, chunkBytes);
    chunk->bytes.reset(new (std::nothrow) char[chunk->capacity]);
    return chunk->bytes ? std::move(chunk) : nullptr;
}

void EventLog::recycleOldest()
{
    const std::lock_guard lock(m_mutex);
    std::unique_ptr<Chunk> chunk = std::move(m_full.front());
    m_full.pop_front();
    m_fullBytes -= chunk->capacity;
    if (chunk->capacity == chunkBytes) {
        chunk->written = 0;
        chunk->read = 0;
        chunk->track.reset();
        m_spare.push_back(std::move(chunk));
    }
    m_stalled = false;
    m_room.notify_all();
}

bool EventLog::needsWriter() const
{
    return m_fullBytes > 0 && m_fullBytes >= std::min(wakeBytes, m_limit / 2);
}

} // namespace stepscope::recorder
