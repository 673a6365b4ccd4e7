#include "views/frame/run_loader.h"

#include <mutex>
#include <variant>

namespace stepscope {
namespace {

constexpr int kCollectMs = 80;
/// Every snapshot makes the page start its jobs again.
constexpr int kLeastMsBetweenSnapshots = 500;

} // namespace

/// The importing threads leave their latest news here.
struct RunLoader::Mailbox {
    std::mutex mutex;
    RunPtr run;
    Progress progress;
};

RunLoader::RunLoader(RunOpener opener, QObject* parent) : QObject(parent), m_opener(std::move(opener))
{
    connect(&m_timer, &QTimer::timeout, this, &RunLoader::collect);
}

void RunLoader::start(const std::vector<Path>& paths, const std::string& stepMarker,
                      std::function<void(const std::stop_token&)> prepare)
{
    using Result = std::variant<RunPtr, std::vector<SeveralRuns::Choice>, ProgramMissing>;
    m_mailbox = std::make_shared<Mailbox>();
    m_progress = {};
    m_sinceSnapshot.invalidate();
    m_jobs.run(
        [opener = m_opener, paths, stepMarker, prepare = std::move(prepare),
         mailbox = m_mailbox](const std::stop_token& stop) -> Result {
            const OpenObserver observer{.changed =
                                            [&](RunPtr run) {
                                                const std::scoped_lock lock(mailbox->mutex);
                                                mailbox->run.swap(run);
                                            },
                                        .progressed =
                                            [&](std::uint64_t done, std::uint64_t inAll) {
                                                const std::scoped_lock lock(mailbox->mutex);
                                                mailbox->progress = {done, inAll};
                                            }};
            try {
                if (prepare)
                    prepare(stop);
                return opener(paths, stepMarker, observer, stop);
            } catch (const SeveralRuns& several) {
                return several.choices;
            } catch (const ProgramMissing& missing) {
                if (!missing.copy || prepare)
                    throw;
                return missing;
            }
        },
        [this, paths, stepMarker](const Result& result) {
            finish();
            if (const auto* run = std::get_if<RunPtr>(&result))
                emit loaded(*run);
            else if (const auto* missing = std::get_if<ProgramMissing>(&result))
                emit foundNoProgram(*missing, [this, paths, stepMarker, copy = missing->copy] {
                    start(paths, stepMarker, copy);
                });
            else
                emit foundSeveralRuns(std::get<1>(result));
        },
        [this](const QString& message) {
            finish();
            emit failed(message);
        });
    m_timer.start(kCollectMs);
    emit progressed();
}

void RunLoader::cancel()
{
    m_jobs.cancel();
    finish();
}

void RunLoader::finish()
{
    m_timer.stop();
    m_mailbox.reset();
    emit progressed();
}

void RunLoader::collect()
{
    RunPtr run;
    {
        const std::scoped_lock lock(m_mailbox->mutex);
        m_progress = m_mailbox->progress;
        if (!m_sinceSnapshot.isValid() || m_sinceSnapshot.hasExpired(kLeastMsBetweenSnapshots))
            run.swap(m_mailbox->run);
    }
    emit progressed();
    if (run && !run->ranks.empty()) {
        m_sinceSnapshot.start();
        emit partlyLoaded(run);
    }
}

RunPtr withImportCancelled(const Run& run)
{
    auto cancelled = std::make_shared<Run>(run);
    for (RankEntry& entry : cancelled->ranks) {
        if (entry.isPending())
            entry.error = RunLoader::tr("Its import was cancelled. Reload the run to finish it.");
    }
    return cancelled;
}

} // namespace stepscope
