#pragma once

#include "app/common/opener.h"
#include "importers/output_check.h"
#include "views/frame/main_window.h"
#include "views/look/theme.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTemporaryDir>
#include <QTimer>

#include <cmath>
#include <iomanip>
#include <iostream>

namespace stepscope {

inline double millisecondsOf(const QElapsedTimer& clock)
{
    return std::round(double(clock.nsecsElapsed()) / 1e5) / 10;
}

inline void print(std::string_view name, double value, const char* unit, double limit = 0)
{
    std::cout << std::setprecision(8) << name << '\t' << value << '\t' << unit;
    if (limit > 0)
        std::cout << '\t' << limit;
    std::cout << '\n';
}

/// Runs the event loop, and keeps the longest time for which a timer in it could not fire.
class Driver {
public:
    explicit Driver(MainWindow& window) : m_window(window) {}

    /// Milliseconds from `act` until its result has been painted.
    double time(const std::function<void()>& act)
    {
        QElapsedTimer clock;
        QEventLoop loop;
        QTimer heartbeat;
        double lastBeat = 0;
        int settledBeats = 0;
        heartbeat.setTimerType(Qt::PreciseTimer);
        heartbeat.callOnTimeout([&] {
            const double now = millisecondsOf(clock);
            longestStall = std::max(longestStall, now - std::exchange(lastBeat, now));
            settledBeats = m_window.isSettled() ? settledBeats + 1 : 0;
            if (settledBeats == 3) // Layout and painting follow the last result.
                loop.quit();
        });
        clock.start();
        act();
        heartbeat.start(1);
        loop.exec();
        return millisecondsOf(clock);
    }

    double longestStall = 0;
    double start = 0; ///< From the start to the first painted page.

private:
    MainWindow& m_window;
};

/// The main() of a benchmark of the window. `measure(window, driver, profile)` finds it showing the demo.
template <typename Measure>
int benchmarkWindow(int argc, char** argv, const Measure& measure)
{
    if (argc != 2) {
        std::cerr << "usage: " << argv[0] << " PATH\n";
        return 2;
    }
    const Path profile = argv[1];
    // The user's marks and settings must neither count nor change.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_DATA_HOME", "XDG_CONFIG_HOME"})
        qputenv(variable, home.path().toUtf8());
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const RunOpener opener = makeOpener({});
    opener({}, {}, {}, {}); // The start is timed on the demo, once it has been written.

    QElapsedTimer sinceStart;
    sinceStart.start();
    const QApplication application(argc, argv);
    applyTheme(ThemeChoice::Light);
    MainWindow window(opener, checkOutput);
    QString failure;
    QObject::connect(&window.bench(), &Workbench::failed, [&](const QString& text) { failure = text; });
    window.resize(1440, 900);
    window.show();
    Driver driver(window);
    driver.time([&] { window.open({}); });
    driver.start = millisecondsOf(sinceStart);
    driver.longestStall = 0;
    measure(window, driver, profile);
    std::cerr << failure.toStdString();
    return failure.isEmpty() ? 0 : 1;
}

} // namespace stepscope
