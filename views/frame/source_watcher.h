#pragma once

#include "model/store/run.h"
#include "views/shell/job_runner.h"

#include <QTimer>

namespace stepscope {

/// Tells when a run's files change. It polls, as cluster file systems send no notifications.
class SourceWatcher : public QObject {
    Q_OBJECT

public:
    explicit SourceWatcher(QObject* parent);

    /// Null stops it.
    void watch(RunPtr run);

signals:
    void changed();

private:
    void look();

    RunPtr m_run;
    std::optional<std::size_t> m_stamp;
    QTimer m_timer;
    JobRunner m_jobs{this, JobRunner::Pool::Long};
};

} // namespace stepscope
