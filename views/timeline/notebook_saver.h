#pragma once

#include "model/user/notebook.h"

#include <QObject>

#include <future>

namespace stepscope {

/// Saves changes to notebooks in order, off the GUI thread. Unlike a JobRunner it drops none, and its end
/// waits for them.
class NotebookSaver : public QObject {
    Q_OBJECT

public:
    explicit NotebookSaver(QObject* parent);
    ~NotebookSaver() override;

    void save(std::shared_ptr<const NotebookFiles> files, Notebook before, Notebook after);
    /// Ready once all changes so far are saved.
    std::shared_future<QString> pending() const { return m_last; }

signals:
    void problemFound(const QString& message);

private:
    std::shared_future<QString> m_last;
};

} // namespace stepscope
