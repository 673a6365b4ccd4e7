#include "model/core/parallel.h"

#include <QThread>
#include <QThreadPool>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <numeric>
#include <thread>
#include <vector>

namespace stepscope {
namespace {

class Pipeline {
public:
    Pipeline(int threads, const PipelineStages& stages)
        : m_stages(stages), m_free(pipelineSlots(threads)), m_processed(m_free.size())
    {
        std::iota(m_free.rbegin(), m_free.rend(), 0);
    }

    void work(int worker)
    {
        std::unique_lock lock(m_mutex);
        try {
            while (true) {
                m_changed.wait(lock, [this] { return m_ended || (!m_producing && !m_free.empty()); });
                if (m_ended)
                    return;
                advance(lock, worker);
            }
        } catch (...) {
            if (!lock.owns_lock())
                lock.lock();
            m_ended = true;
            m_changed.notify_all();
            throw;
        }
    }

private:
    void advance(std::unique_lock<std::mutex>& lock, int worker)
    {
        const std::size_t slot = m_free.back(); // The latest used is still in the cache.
        m_free.pop_back();
        m_producing = true;
        lock.unlock();
        const bool produced = m_stages.produce(slot);
        lock.lock();
        m_producing = false;
        m_ended = m_ended || !produced;
        m_changed.notify_all();
        if (!produced)
            return;
        m_inFlight.push_back(slot);
        lock.unlock();
        m_stages.process(slot, worker);
        lock.lock();
        m_processed[slot] = true;
        if (!m_consuming)
            drain(lock);
    }

    /// Whoever finishes the oldest item consumes all that are ready, so that nobody waits for a turn.
    void drain(std::unique_lock<std::mutex>& lock)
    {
        m_consuming = true;
        while (!m_inFlight.empty() && m_processed[m_inFlight.front()]) {
            const std::size_t slot = m_inFlight.front();
            m_inFlight.pop_front();
            lock.unlock();
            m_stages.consume(slot);
            lock.lock();
            m_processed[slot] = false;
            m_free.push_back(slot);
            m_changed.notify_all();
        }
        m_consuming = false;
    }

    const PipelineStages& m_stages;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::vector<std::size_t> m_free;
    std::vector<bool> m_processed;
    std::deque<std::size_t> m_inFlight;
    bool m_producing = false;
    bool m_consuming = false;
    bool m_ended = false;
};

/// One parallelFor(). Helpers share it, as one may get its thread only after the loop has ended.
class Loop {
public:
    Loop(std::size_t count, const std::function<void(std::size_t, int)>& work) : m_count(count), m_work(work)
    {
    }

    void help()
    {
        std::unique_lock lock(m_mutex);
        if (m_next >= m_count)
            return;
        const int worker = ++m_workers;
        ++m_helping;
        lock.unlock();
        work(worker);
        lock.lock();
        --m_helping;
        m_helperLeft.notify_one();
    }

    void lead()
    {
        work(0);
        std::unique_lock lock(m_mutex);
        m_helperLeft.wait(lock, [this] { return m_helping == 0; });
        if (m_failure)
            std::rethrow_exception(std::exchange(m_failure, nullptr));
    }

private:
    void work(int worker)
    {
        try {
            for (std::size_t index = m_next++; index < m_count; index = m_next++)
                m_work(index, worker);
        } catch (...) {
            m_next = m_count;
            const std::scoped_lock lock(m_mutex);
            m_failure = m_failure ? m_failure : std::current_exception();
        }
    }

    const std::size_t m_count;
    const std::function<void(std::size_t, int)>& m_work;
    std::atomic<std::size_t> m_next = 0;
    std::mutex m_mutex;
    std::condition_variable m_helperLeft;
    int m_workers = 0;
    int m_helping = 0;
    std::exception_ptr m_failure;
};

/// With the caller of a loop, it has a thread for each core.
class Helpers {
public:
    Helpers() { m_pool.setMaxThreadCount(std::max(1, coreCount() - 1)); }

    /// The loop passes through a queue of our own, as a thread sanitizer cannot see Qt's locks.
    void ask(const std::shared_ptr<Loop>& loop)
    {
        std::unique_lock lock(m_mutex);
        m_asked.push_back(loop);
        lock.unlock();
        m_pool.start([] { instance().takeNext()->help(); });
    }

    /// Never destroyed, as that would wait for threads that could not be started.
    static Helpers& instance()
    {
        static auto* const helpers = new Helpers;
        return *helpers;
    }

private:
    std::shared_ptr<Loop> takeNext()
    {
        const std::scoped_lock lock(m_mutex);
        std::shared_ptr<Loop> loop = std::move(m_asked.front());
        m_asked.pop_front();
        return loop;
    }

    QThreadPool m_pool;
    std::mutex m_mutex;
    std::deque<std::shared_ptr<Loop>> m_asked;
};

} // namespace

int coreCount()
{
    return std::max(1, QThread::idealThreadCount());
}

void parallelFor(std::size_t count, int threads, const std::function<void(std::size_t, int)>& work)
{
    const auto loop = std::make_shared<Loop>(count, work);

    for (int helper = 1; helper < threads && std::size_t(helper) < count; ++helper)
        Helpers::instance().ask(loop);
    loop->lead();
}

void runPipeline(int threads, const PipelineStages& stages)
{
    Pipeline pipeline(threads, stages);
    parallelFor(threads, threads, [&](std::size_t, int worker) { pipeline.work(worker); });
}

} // namespace stepscope
