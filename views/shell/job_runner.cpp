#include "views/shell/job_runner.h"

#include "views/shell/workbench.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>
#include <tuple>

namespace stepscope {
namespace {

using Work = std::function<std::shared_ptr<void>(const std::stop_token&)>;

struct Outcome {
    std::shared_ptr<void> result;
    std::optional<QString> failure;
    bool indexDamaged = false;
};

/// Apart, so that neither an import nor a report makes a frame wait for a thread.
std::array<QThreadPool, 3>& pools()
{
    static std::array<QThreadPool, 3> all;
    [[maybe_unused]] static const bool prepared = [] {
        for (QThreadPool& pool : all)
            pool.setMaxThreadCount(std::max(pool.maxThreadCount(), 4));
        all[std::size_t(JobRunner::Pool::Long)].setMaxThreadCount(64);
        qAddPostRoutine(JobRunner::waitForAll);
        return true;
    }();
    return all;
}

Outcome attempt(const Work& work, const std::stop_token& stop)
{
    try {
        throwIfStopped(stop);
        return {.result = work(stop)};
    } catch (const Cancelled&) {
        return {};
    } catch (const DamagedIndex& error) {
        return {.failure = QString::fromUtf8(error.what()), .indexDamaged = true};
    } catch (const std::exception& error) {
        return {.failure = failureText(error)};
    }
}

/// Works on a pool's thread, and delivers on the GUI thread. Qt's locks order the two hand-overs, but a
/// thread sanitizer cannot see into Qt, so the content also passes through an atomic.
class Job : public QObject, public QRunnable {
public:
    using Deliver = std::function<void(const Outcome&)>;

    Job(Work work, std::stop_token stop, Deliver deliver)
        : QObject(QCoreApplication::instance()), m_work(std::move(work)), m_stop(std::move(stop)),
          m_deliver(std::move(deliver))
    {
        setAutoDelete(false);
        handOver();
    }
    ~Job() override { takeOver(); }
    Q_DISABLE_COPY_MOVE(Job)

    void run() override
    {
        takeOver();
        m_outcome = attempt(std::exchange(m_work, {}), m_stop);
        if (m_stop.stop_requested())
            m_outcome = {}; // Freeing a large result is work too.
        handOver();
        QCoreApplication::postEvent(this, new QEvent(QEvent::User));
    }

protected:
    void customEvent(QEvent*) override
    {
        takeOver();
        std::exchange(m_deliver, {})(std::exchange(m_outcome, {}));
        deleteLater();
    }

private:
    void handOver() { m_baton.store(true, std::memory_order_release); }
    void takeOver() const { std::ignore = m_baton.load(std::memory_order_acquire); }

    Work m_work;
    std::stop_token m_stop;
    Deliver m_deliver;
    Outcome m_outcome;
    std::atomic<bool> m_baton = false;
};

Workbench* workbenchAbove(QObject* object)
{
    for (; object; object = object->parent()) {
        if (auto* bench = object->findChild<Workbench*>(QString(), Qt::FindDirectChildrenOnly))
            return bench;
    }
    return nullptr;
}

} // namespace

/// Used on the GUI thread only.
struct JobRunner::State : std::enable_shared_from_this<State> {
    struct Request {
        Work work;
        std::function<void(void*)> done;
        Failed failed;
    };

    JobRunner* runner = nullptr;
    Pool pool = Pool::Reports;
    std::optional<Request> running;
    std::optional<Request> waiting;
    std::stop_source stop; ///< Of the running one, which is stale once this is triggered.

    void startWaiting()
    {
        if (running || !waiting)
            return;
        running.swap(waiting);
        stop = {};
        const auto deliver = [weak = weak_from_this()](const Outcome& outcome) {
            if (const auto state = weak.lock())
                state->finish(outcome);
        };
        pools()[std::size_t(pool)].start(new Job(std::move(running->work), stop.get_token(), deliver));
    }

    /// A callback may start another job or destroy the runner, so they come last.
    void finish(const Outcome& outcome)
    {
        const Request request = *std::exchange(running, std::nullopt);
        if (stop.stop_requested())
            return startWaiting();
        if (outcome.result)
            return request.done(outcome.result.get());
        if (!outcome.failure)
            return;
        Workbench* bench = workbenchAbove(runner);
        if (request.failed)
            request.failed(*outcome.failure);
        else if (bench && !outcome.indexDamaged)
            emit bench->failed(*outcome.failure);
        if (bench && outcome.indexDamaged)
            emit bench->indexDamaged();
    }
};

JobRunner::JobRunner(QObject* owner, Pool pool) : QObject(owner), m_state(std::make_shared<State>())
{
    m_state->runner = this;
    m_state->pool = pool;
}

JobRunner::~JobRunner()
{
    cancel();
}

void JobRunner::submit(Work work, std::function<void(void*)> done, Failed failed)
{
    cancel();
    m_state->waiting = {std::move(work), std::move(done), std::move(failed)};
    m_state->startWaiting();
}

void JobRunner::cancel()
{
    m_state->waiting.reset();
    m_state->stop.request_stop();
}

bool JobRunner::isBusy() const
{
    return m_state->waiting || (m_state->running && !m_state->stop.stop_requested());
}

bool JobRunner::anyBusy(const QObject& root)
{
    return std::ranges::any_of(root.findChildren<JobRunner*>(), &JobRunner::isBusy);
}

void JobRunner::waitForAll()
{
    for (QThreadPool& pool : pools())
        pool.waitForDone();
}

} // namespace stepscope
