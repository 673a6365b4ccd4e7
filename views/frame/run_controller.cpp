#include "views/frame/run_controller.h"

#include "model/run/comparison.h"
#include "views/frame/page_list.h"
#include "views/frame/recent_runs.h"
#include "views/look/settings.h"
#include "views/shell/run_key.h"

#include <algorithm>

namespace stepscope {
namespace {

constexpr const char* kPageKey = "page";
constexpr const char* kRunOfPageKey = "runOfPage";

} // namespace

RunController::RunController(Workbench& bench, const RunOpener& opener, QObject* parent)
    : QObject(parent), m_bench(bench), m_loader(opener, this), m_baselineLoader(opener, this),
      m_lastPage(Settings().value(kPageKey).toString()),
      m_runOfLastPage(Settings().value(kRunOfPageKey).toStringList())
{
    for (RunLoader* loader : {&m_loader, &m_baselineLoader}) {
        connect(loader, &RunLoader::progressed, this, &RunController::progressed);
        connect(loader, &RunLoader::foundNoProgram, this, &RunController::programNeeded);
        connect(loader, &RunLoader::failed, &bench, &Workbench::failed);
    }
    connect(&m_loader, &RunLoader::partlyLoaded, this, [this](const RunPtr& run) {
        if (!m_isReloading)
            show(run);
    });
    connect(&m_loader, &RunLoader::loaded, this, &RunController::finish);
    connect(&m_loader, &RunLoader::failed, this, &RunController::endUnfinishedImport);
    connect(&m_loader, &RunLoader::foundSeveralRuns, this,
            [this](const std::vector<SeveralRuns::Choice>& choices) {
                if (!m_isAnotherRun && !m_isReloading)
                    close(); // What it has shown so far would mix them.
                emit choiceNeeded(choices,
                                  [this, request = m_request](const std::vector<Path>& paths) mutable {
                                      request.paths = paths;
                                      open(request);
                                  });
            });
    connect(&m_baselineLoader, &RunLoader::loaded, &bench, &Workbench::setBaseline);
    connect(&m_baselineLoader, &RunLoader::foundSeveralRuns, this,
            [this](const std::vector<SeveralRuns::Choice>& choices) {
                emit choiceNeeded(choices, [this](const std::vector<Path>& paths) { compareWith(paths); });
            });
    connect(&m_watcher, &SourceWatcher::changed, this, &RunController::sourcesChanged);
    connect(&bench, &Workbench::indexDamaged, this, &RunController::rebuildDamagedIndex);
    connect(&bench, &Workbench::pageRequested, this, [this](const QString& name) { m_lastPage = name; });
    connect(&bench, &Workbench::changed, this, [this](Changes changes) {
        if (changes.testFlag(Change::Baseline) && !m_bench.baseline())
            forgetBaseline();
    });
}

RunController::~RunController()
{
    // Not on each change of page, as saving waits for the disk.
    Settings settings;
    settings.setValue(kPageKey, m_lastPage);
    settings.setValue(kRunOfPageKey, m_runOfLastPage);
}

void RunController::open(OpenRequest request)
{
    endUnfinishedImport();
    m_request = std::move(request);
    m_isAnotherRun = true;
    m_isReloading = false;
    m_rebuilds = 0;
    m_loader.start(m_request.paths, m_request.stepMarker);
}

void RunController::reload()
{
    if (m_bench.run())
        markStepsBy(m_bench.run()->stepMarker);
}

void RunController::markStepsBy(const std::string& marker)
{
    if (marker != m_bench.run()->stepMarker)
        m_bench.setStep(std::nullopt);
    m_request = {.baseline = m_baselinePaths};
    m_isAnotherRun = false;
    m_isReloading = true;
    m_loader.start(m_bench.run()->paths, marker);
}

void RunController::close()
{
    m_loader.cancel();
    clearWorkbench();
}

void RunController::clearWorkbench()
{
    stopComparing();
    m_watcher.watch(nullptr);
    emit aboutToClose();
    m_bench.setRun(nullptr);
}

void RunController::compareWith(std::vector<Path> paths)
{
    m_baselinePaths = std::move(paths);
    m_baselinePart.reset();
    m_baselineLoader.start(m_baselinePaths, m_bench.run() ? m_bench.run()->stepMarker : std::string());
}

void RunController::compareWithPart(std::optional<int> rank, std::optional<StepNumber> step)
{
    stopComparing();
    try {
        m_bench.setBaseline(partOf(m_bench.run(), rank, step));
        m_baselinePart = {rank, step};
    } catch (const Error& error) {
        emit m_bench.failed(QString::fromUtf8(error.what()));
    }
}

void RunController::stopComparing()
{
    m_bench.setBaseline(nullptr);
}

void RunController::forgetBaseline()
{
    m_baselineLoader.cancel();
    m_baselinePaths.clear();
    m_baselinePart.reset();
}

void RunController::cancel()
{
    const RunPtr& run = m_bench.run();
    if (m_loader.isLoading() && run && std::ranges::all_of(run->ranks, &RankEntry::isPending))
        return close(); // There is nothing to keep.
    m_loader.cancel();
    m_baselineLoader.cancel();
    endUnfinishedImport();
}

const RunLoader* RunController::busyLoader() const
{
    if (m_loader.isLoading())
        return &m_loader;
    return m_baselineLoader.isLoading() ? &m_baselineLoader : nullptr;
}

OpenRequest RunController::currentView() const
{
    return {m_bench.run()->paths, m_bench.page(),  m_bench.rank(),
            m_bench.step(),       m_baselinePaths, m_bench.run()->stepMarker};
}

void RunController::show(const RunPtr& run)
{
    const bool isFirst = std::exchange(m_isAnotherRun, false);
    if (isFirst)
        clearWorkbench();
    m_bench.setRun(run);
    if (m_request.rank && run->find(*m_request.rank))
        m_bench.setRank(*std::exchange(m_request.rank, std::nullopt));
    if (!isFirst)
        return;
    m_bench.setStep(m_request.step);
    // The page last shown may be empty for another run, whose first question the overview answers.
    const QStringList key = run->madeUp ? QStringList(QStringLiteral("demo")) : runKey(run->paths);
    const QStringList before = std::exchange(m_runOfLastPage, key);
    const bool resumes = m_request.page.isEmpty() && (before.isEmpty() || before == key);
    const PageEntry* page = findPage(resumes ? m_lastPage : m_request.page);
    m_bench.showPage(QLatin1String((page ? *page : allPages().front()).name));
}

void RunController::finish(const RunPtr& run)
{
    show(run);
    m_isReloading = false;
    m_watcher.watch(run);
    if (!run->madeUp)
        rememberRun({toQString(run->name), run->paths});
    emit finished();
    if (m_request.rank)
        emit m_bench.failed(tr("The run has no rank %1.").arg(*m_request.rank));
    if (const auto step = m_bench.step(); step && !std::ranges::binary_search(run->stepNumbers(), *step)) {
        m_bench.setStep(std::nullopt);
        emit m_bench.failed(tr("The run has no step %1.").arg(*step));
    }
    if (!m_request.baseline.empty())
        compareWith(m_request.baseline);
    else if (const auto part = m_baselinePart) // It was cut from an earlier snapshot.
        compareWithPart(part->first, part->second);
}

void RunController::endUnfinishedImport()
{
    if (m_bench.run() && std::ranges::any_of(m_bench.run()->ranks, &RankEntry::isPending))
        m_bench.setRun(withImportCancelled(*m_bench.run()));
}

void RunController::rebuildDamagedIndex()
{
    constexpr int kMostRebuilds = 3;
    if (m_loader.isLoading() && (m_isReloading || m_isAnotherRun))
        return;
    if (++m_rebuilds > kMostRebuilds) {
        emit m_bench.failed(tr("The index is damaged again and again. Check the disk that holds the cache."));
        return;
    }
    emit m_bench.message(tr("The index was damaged, so the profile is read again."));
    reload();
}

} // namespace stepscope
