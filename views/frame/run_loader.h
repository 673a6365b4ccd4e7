#pragma once

#include "model/store/far_side.h"
#include "views/shell/job_runner.h"

#include <QElapsedTimer>
#include <QTimer>

namespace stepscope {

/// Opens one run at a time in the background, and passes on its news no faster than a window can use it.
class RunLoader : public QObject {
    Q_OBJECT

public:
    RunLoader(RunOpener opener, QObject* parent);

    /// Abandons the one before. No paths means the demo.
    void start(const std::vector<Path>& paths, const std::string& stepMarker)
    {
        start(paths, stepMarker, {});
    }
    void cancel();
    bool isLoading() const { return m_jobs.isBusy(); }

    struct Progress {
        std::uint64_t bytesDone = 0;
        std::uint64_t bytesInAll = 0; ///< 0 while files are being looked for.
    };
    const Progress& progress() const { return m_progress; }

signals:
    /// Also when loading starts or ends.
    void progressed();
    /// Some of its ranks are pending.
    void partlyLoaded(const stepscope::RunPtr& run);
    void loaded(const stepscope::RunPtr& run);
    void foundSeveralRuns(const std::vector<stepscope::SeveralRuns::Choice>& choices);
    /// `copyAndOpen` tries again, once the program has been copied there.
    void foundNoProgram(const stepscope::ProgramMissing& missing, const std::function<void()>& copyAndOpen);
    void failed(const QString& message);

private:
    struct Mailbox;
    void start(const std::vector<Path>& paths, const std::string& stepMarker,
               std::function<void(const std::stop_token&)> prepare);
    void collect();
    void finish();

    RunOpener m_opener;
    JobRunner m_jobs{this, JobRunner::Pool::Long};
    std::shared_ptr<Mailbox> m_mailbox;
    Progress m_progress;
    QTimer m_timer;
    QElapsedTimer m_sinceSnapshot;
};

/// `run` with each pending rank marked as cancelled.
RunPtr withImportCancelled(const Run& run);

} // namespace stepscope
