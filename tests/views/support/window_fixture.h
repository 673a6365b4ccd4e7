#pragma once

#include "resources/demo/writers.h"
#include "tests/support/workspace.h"
#include "views/frame/main_window.h"
#include "views/shell/page.h"

#include <memory>

namespace stepscope::test {

/// The real window at 1280x720, in English, with settings, data and indexes in a temporary folder.
class WindowFixture {
public:
    /// By default it opens runs as the program does.
    explicit WindowFixture(RunOpener opener = {});
    ~WindowFixture();

    Workspace workspace;

    MainWindow& window() { return *m_window; }
    Workbench& bench() { return m_window->bench(); }

    // These wait until the window has settled. A relative path is within the workspace.
    void open(const Path& path);
    void openDemo();
    Page* showPage(const QString& name);

    /// Fails the test if the window does not settle in time.
    void settle();
    /// Closes the window and makes another, as the next start would.
    void restart();

    /// The visible widget of this type, and perhaps name, or null.
    template <typename T = QWidget>
    T* find(const QString& objectName = {})
    {
        for (T* widget : m_window->findChildren<T*>(objectName)) {
            if (widget->isVisible())
                return widget;
        }
        return nullptr;
    }

    /// Simulates `job` into the folder `name` of the workspace, and returns that.
    Path writeJob(const char* name, demo::Job job = {.dataParallel = 2, .steps = 3},
                  demo::Format format = demo::Format::Kineto) const;
    /// Whether a visible label of the page contains `words`.
    bool says(const QString& words) const;

    /// Triggers the menus' command whose text starts so. False if there is none or it is disabled.
    bool trigger(const QString& text);
    /// Answers the next file dialog with `path`.
    void answerFileDialog(const Path& path);

private:
    RunOpener m_opener;
    std::unique_ptr<MainWindow> m_window;
};

/// Clicks the first visible link below `within` that reads `text`.
void clickLink(const QWidget& within, const QString& text);

} // namespace stepscope::test
