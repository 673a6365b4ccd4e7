// How long the overview, with its step charts, and the data pipeline page keep the event loop busy.
#include "app/common/opener.h"
#include "views/common/theme.h"
#include "views/overview/overview_page.h"
#include "views/pipeline/pipeline_page.h"

#include <QAction>
#include <QApplication>
#include <QElapsedTimer>
#include <QTemporaryDir>
#include <QThread>

#include <algorithm>
#include <cstdio>

using namespace stepscope;

namespace {

/// Runs `action` and then the event loop until the page is complete.
void measure(const char* name, const Page& page, const std::function<void()>& action)
{
    QElapsedTimer timer;
    timer.start();
    action();
    qint64 longest = timer.nsecsElapsed();
    // The turn after completion paints.
    for (bool complete = false; !complete; QThread::msleep(1)) {
        complete = page.isComplete();
        const qint64 before = timer.nsecsElapsed();
        QCoreApplication::processEvents();
        longest = std::max(longest, timer.nsecsElapsed() - before);
    }
    std::printf("%s, longest stall\t%.1f\tms\t50\n", name, double(longest) / 1e6);
}

} // namespace

int main(int argc, char** argv)
{
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    if (argc != 2) {
        std::fputs("Usage: overview_bench PROFILE\n", stderr);
        return 2;
    }
    applyTheme(ThemeChoice::Light);

    Workbench bench;
    try {
        bench.setRun(makeOpener({})({argv[1]}, {}, {}));
    } catch (const Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }

    const std::unique_ptr<Page> overview(makeOverviewPage(bench));
    const std::unique_ptr<Page> pipeline(makePipelinePage(bench));
    overview->resize(1280, 1000);
    pipeline->resize(1280, 1000);
    measure("overview", *overview, [&] { overview->show(); });
    measure("step charts", *overview, [&] { overview->commands().front().action->trigger(); });
    overview->hide();
    measure("data pipeline", *pipeline, [&] { pipeline->show(); });
}
