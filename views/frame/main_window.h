#pragma once

#include "views/frame/connection_watcher.h"
#include "views/frame/run_controller.h"

#include <QMainWindow>

class QStackedWidget;

namespace stepscope {

class Banner;
class Page;
class PageStack;
class ScopeBar;
class StatusLine;

/// The frame around the pages. Call applyTheme() before making one.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(const RunOpener& opener, OutputCheck checkOutput);
    ~MainWindow() override;

    void open(OpenRequest request);
    void openFolder();
    void openFiles();
    void openRemote();

    Workbench& bench() { return m_bench; }
    RunController& runs() { return m_runs; }
    ScopeBar& scopeBar() { return *m_scopeBar; }
    /// Null while no run is open.
    Page* currentPage() const;

    /// Nothing is loading or being exported, and the page is complete.
    bool isSettled() const;

signals:
    void pageShown(stepscope::Page* page);
    /// Texts are translated as widgets are made, so this calls for a new window.
    void languageChosen(const QString& language);

protected:
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void layOut();
    void connectParts();
    void showRunState();
    void showProgress();

    Workbench m_bench{this};
    RunController m_runs;
    ScopeBar* m_scopeBar;
    QWidget* m_sidebar;
    PageStack* m_pages;
    QStackedWidget* m_centre;
    StatusLine* m_status;
    Banner* m_failure;
    Banner* m_failedRanks;
    Banner* m_notes;
    Banner* m_reloadOffer;
    Banner* m_connection;
    ConnectionWatcher m_connectionWatcher;
};

} // namespace stepscope
