#pragma once

#include "views/frame/run_loader.h"
#include "views/frame/source_watcher.h"
#include "views/shell/workbench.h"

namespace stepscope {

struct OpenRequest {
    std::vector<Path> paths; ///< Empty: the demo.
    QString page;            ///< Empty: the one last shown, if that was of this run.
    std::optional<int> rank;
    std::optional<StepNumber> step;
    std::vector<Path> baseline; ///< Empty: none.
    std::string stepMarker;     ///< Empty: steps are found as usual.
};

/// Puts runs on the workbench: opens, reloads, compares and closes them. The run that is open stays until
/// there is another to show, so a failure loses nothing.
class RunController : public QObject {
    Q_OBJECT

public:
    using Reopen = std::function<void(const std::vector<Path>&)>;

    RunController(Workbench& bench, const RunOpener& opener, QObject* parent);
    ~RunController() override;

    void open(OpenRequest request);
    /// Reads the files again. Pages, ranks and step stay.
    void reload();
    /// Reloads the run and its baseline with the steps that this range marks.
    void markStepsBy(const std::string& marker);
    void close();
    void compareWith(std::vector<Path> paths);
    /// With one rank or step of the open run.
    void compareWithPart(std::optional<int> rank, std::optional<StepNumber> step);
    void stopComparing();
    void cancel();

    /// The loader at work, or null.
    const RunLoader* busyLoader() const;
    /// What would open the present view again. A run must be open.
    OpenRequest currentView() const;

signals:
    void progressed();
    void aboutToClose();
    /// All of its ranks have loaded or failed.
    void finished();
    void sourcesChanged();
    void programNeeded(const stepscope::ProgramMissing& missing, const std::function<void()>& copyAndOpen);
    /// Call `reopen` with the paths of the one that the user picks.
    void choiceNeeded(const std::vector<stepscope::SeveralRuns::Choice>& choices,
                      const stepscope::RunController::Reopen& reopen);

private:
    void show(const RunPtr& run);
    void finish(const RunPtr& run);
    void clearWorkbench();
    void forgetBaseline();
    void endUnfinishedImport();
    void rebuildDamagedIndex();

    Workbench& m_bench;
    RunLoader m_loader;
    RunLoader m_baselineLoader;
    SourceWatcher m_watcher{this};
    OpenRequest m_request;       ///< What of it is still to be done.
    bool m_isAnotherRun = false; ///< The loader's run is not yet on the workbench.
    bool m_isReloading = false;
    std::vector<Path> m_baselinePaths;
    std::optional<std::pair<std::optional<int>, std::optional<StepNumber>>> m_baselinePart;
    int m_rebuilds = 0;
    QString m_lastPage;
    QStringList m_runOfLastPage;
};

} // namespace stepscope
