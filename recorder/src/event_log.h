// Carries records from the threads that make them to the one that writes them. A thread fills a chunk of
// its own, and takes a lock only to exchange it for an empty one.
#pragma once

#include "platform.h"
#include "record.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstring>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_set>
#include <vector>

namespace stepscope::recorder {

/// A thread as the trace knows it. Its chunks keep it alive after the thread has ended.
struct Track {
    std::uint64_t id = 0;
    std::string name; ///< Under the log's lock.

    /// What the trace already says about it. For the writer alone.
    struct Described {
        Nanos recording = 0;
        std::string name;
        std::vector<std::uint64_t> processes;
    } described;
};

/// Aligned so that two threads never write to one cache line.
struct alignas(64) Chunk {
    std::unique_ptr<char[]> bytes;
    std::size_t capacity = 0;
    std::atomic<std::size_t> written{0};
    std::size_t read = 0; ///< For the writer alone.
    std::shared_ptr<Track> track;
};

/// One thread's end of the log.
class ThreadLog {
public:
    ThreadLog(std::uint64_t id, std::string name);
    ThreadLog(const ThreadLog&) = delete;
    ThreadLog& operator=(const ThreadLog&) = delete;
    ~ThreadLog();

    void append(const detail::Label* label, Nanos start, Nanos end)
    {
        if (char* out = reserve(sizeof(Head))) {
            // Field by field: copying a Head just built would stall on its stores.
            std::memcpy(out + offsetof(Head, label), static_cast<const void*>(&label), sizeof(void*));
            std::memcpy(out + offsetof(Head, start), &start, sizeof start);
            std::memcpy(out + offsetof(Head, end), &end, sizeof end);
            commit(sizeof(Head));
        }
    }

    /// `copyPayload(char*)` writes `detail.payloadSize` bytes.
    template <typename Copy>
    void append(Nanos start, Nanos end, const Detail& detail, Copy copyPayload)
    {
        const Head head{nullptr, start, end};
        const std::size_t size = sizeof head + sizeof detail + detail.payloadSize;
        if (char* out = reserve(size)) {
            std::memcpy(out, &head, sizeof head);
            std::memcpy(out + sizeof head, &detail, sizeof detail);
            copyPayload(out + sizeof head + sizeof detail);
            commit(size);
        }
    }

    void append(Nanos start, Nanos end, Detail detail, const Payload& payload)
    {
        detail.payloadSize = payload.size();
        append(start, end, detail, [&](char* out) { payload.copyTo(out); });
    }

    /// Counts scopes that began here less those appended here. No other thread writes the count.
    void addRunning(int change)
    {
        m_running.store(m_running.load(std::memory_order_relaxed) + change, std::memory_order_release);
    }

    void setName(std::string_view name);

private:
    friend class EventLog;

    char* reserve(std::size_t size) { return size <= m_room || exchangeChunk(size) ? m_next : nullptr; }
    void commit(std::size_t size)
    {
        m_next += size;
        m_room -= size;
        __builtin_prefetch(m_next + std::min<std::size_t>(m_room, 512), 1);
        m_chunk->written.store(m_chunk->capacity - m_room, std::memory_order_release);
    }
    bool exchangeChunk(std::size_t size);

    char* m_next = nullptr;
    std::size_t m_room = 0;
    std::atomic<std::int64_t> m_running{0};
    std::unique_ptr<Chunk> m_chunk; ///< Replaced under the log's lock.
    std::shared_ptr<Track> m_track;
};

class EventLog {
public:
    /// The process has one. It is never destroyed, since threads may record while the process exits.
    static EventLog& instance();

    void open(const Options& options);
    void close();

    void countLost(std::uint64_t events = 1) { m_lost += events; }
    std::uint64_t lost() const { return m_lost; }
    /// Scopes that began in any recording so far and have not been appended.
    std::int64_t unfinishedScopes();

    /// Waits until many chunks are full, wake() is called, or the deadline passes.
    void waitForWork(std::optional<std::chrono::steady_clock::time_point> deadline);
    void wake();

    /// Hands over, once, all that was appended before the call. For one thread at a time.
    using Reader = std::function<void(Track& track, const std::string& name, std::string_view records)>;
    void drain(const Reader& reader);

private:
    friend class ThreadLog;

    void retireChunk(ThreadLog& thread);
    bool waitForRoom(std::unique_lock<platform::SignalSafeMutex>& lock);
    std::unique_ptr<Chunk> emptyChunk(std::size_t size);
    void recycleOldest();
    bool needsWriter() const;

    platform::SignalSafeMutex m_mutex;
    std::condition_variable_any m_work;
    std::condition_variable_any m_room;
    std::unordered_set<ThreadLog*> m_threads;
    std::deque<std::unique_ptr<Chunk>> m_full;
    std::vector<std::unique_ptr<Chunk>> m_spare;
    std::size_t m_fullBytes = 0;
    std::size_t m_limit = 0; ///< Zero while closed.
    std::chrono::milliseconds m_maxWait{0};
    std::int64_t m_runningOfEndedThreads = 0;
    bool m_woken = false;
    bool m_stalled = false; ///< A wait for room ran out, and the writer has freed nothing since.
    std::atomic<std::uint64_t> m_lost{0};
};

} // namespace stepscope::recorder
