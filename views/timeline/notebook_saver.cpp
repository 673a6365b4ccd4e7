#include "views/timeline/notebook_saver.h"

#include "views/shell/job_runner.h"

namespace stepscope {

NotebookSaver::NotebookSaver(QObject* parent) : QObject(parent)
{
    std::promise<QString> nothing;
    nothing.set_value({});
    m_last = nothing.get_future();
}

NotebookSaver::~NotebookSaver()
{
    m_last.wait();
}

void NotebookSaver::save(std::shared_ptr<const NotebookFiles> files, Notebook before, Notebook after)
{
    m_last = std::async(std::launch::async, [earlier = m_last, files = std::move(files),
                                             before = std::move(before), after = std::move(after)]() mutable {
        std::exchange(earlier, {}).wait();
        return files->save(before, after);
    });
    auto* watcher = new JobRunner(this, JobRunner::Pool::Long);
    const auto report = [this, watcher](const QString& problem) {
        watcher->deleteLater();
        if (!problem.isEmpty())
            emit problemFound(problem);
    };
    watcher->run([saved = m_last](const std::stop_token&) { return saved.get(); }, report, report);
}

} // namespace stepscope
