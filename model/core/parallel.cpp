#include "model/core/parallel.h"

#include <QThread>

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

} // namespace

int coreCount()
{
    return std::max(1, QThread::idealThreadCount());
}

void parallelFor(std::size_t count, int threads, const std::function<void(std::size_t, int)>& work)
{
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    std::once_flag failed;
    const auto loop = [&](int worker) {
        try {
            for (std::size_t index = next++; index < count; index = next++)
                work(index, worker);
        } catch (...) {
            next = count;
            std::call_once(failed, [&] { failure = std::current_exception(); });
        }
    };
    {
        std::vector<std::jthread> others;
        for (int worker = 1; worker < threads && std::size_t(worker) < count; ++worker)
            others.emplace_back(loop, worker);
        loop(0);
    }
    if (failure)
        std::rethrow_exception(failure);
}

void runPipeline(int threads, const PipelineStages& stages)
{
    Pipeline pipeline(threads, stages);
    parallelFor(threads, threads, [&](std::size_t, int worker) { pipeline.work(worker); });
}

} // namespace stepscope
