#pragma once

#include "model/core/text.h"

#include <QWidget>

#include <vector>

class QVBoxLayout;

namespace stepscope {

/// What the window shows while no run is open.
class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage();

signals:
    void folderRequested();
    void filesRequested();
    void remoteRequested();
    /// No paths means the demo.
    void openRequested(const std::vector<stepscope::Path>& paths);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QVBoxLayout* m_column;
    QWidget* m_recent = nullptr;
};

} // namespace stepscope
