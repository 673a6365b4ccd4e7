// Times the window on a profile: its start, and the largest table of kernels on the Ranks page.

#include "app/common/opener.h"
#include "model/reports/row_query.h"
#include "views/common/page.h"
#include "views/common/report_table.h"
#include "views/common/theme.h"
#include "views/frame/main_window.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QScrollBar>
#include <QSettings>
#include <QTableView>
#include <QTemporaryDir>
#include <QTimer>

#include <cmath>
#include <iomanip>
#include <iostream>

namespace stepscope {
namespace {

double millisecondsOf(const QElapsedTimer& clock)
{
    return std::round(double(clock.nsecsElapsed()) / 1e5) / 10;
}

void print(const char* name, double value, const char* unit, double limit = 0)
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

private:
    MainWindow& m_window;
};

/// The rank, and the row of its `compute` report, with the most kernels.
std::optional<std::pair<int, std::string>> busiestCore(const RunPtr& run)
{
    const TablePtr cores = reportNamed("compute").rows(run, {}, {});
    const RowOrder rows = selectRows(*cores, {.sortColumn = cores->findColumn("count"), .descending = true});
    if (rows.empty())
        return std::nullopt;
    return std::pair(int(std::get<std::int64_t>(cores->cell(rows.front(), *cores->findColumn("rank")))),
                     plainText(cores->cell(rows.front(), *cores->findColumn("core")), Unit::Text));
}

void timeTable(Driver& driver, ReportTable& table, const Path& csv)
{
    print("detail rows", double(table.table()->rowCount()), "rows");
    print("sort by number", driver.time([&] { table.sortBy("wait_us", true); }), "ms", 300);
    print("sort by name", driver.time([&] { table.sortBy("name", false); }), "ms", 300);
    const std::string name =
        plainText(table.table()->cell(0, *table.table()->findColumn("name")), Unit::Text);
    print("filter", driver.time([&] { table.setFilter(toQString(name).left(3)); }), "ms", 300);
    driver.time([&] { table.setFilter({}); });
    QScrollBar* bar = table.view()->verticalScrollBar();
    print("jump to the end", driver.time([&] { bar->setValue(bar->maximum()); }), "ms");
    print("select all rows", driver.time([&] { table.view()->selectAll(); }), "ms");
    print("export as CSV", driver.time([&] { table.exportCsvTo(csv); }), "ms", 2000);
}

int run(int argc, char** argv)
{
    const Path profile = argv[1];
    const QTemporaryDir scratch;
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, scratch.path());
    const RunOpener opener = makeOpener({});
    opener({}, {}, {}); // The start is timed on the demo, once it has been written.

    QElapsedTimer sinceStart;
    sinceStart.start();
    const QApplication application(argc, argv);
    applyTheme(ThemeChoice::Light);
    MainWindow window(opener);
    QString failure;
    QObject::connect(&window.bench(), &Workbench::failed, [&](const QString& text) { failure = text; });
    window.resize(1440, 900);
    window.show();
    Driver driver(window);
    driver.time([&] { window.open({}); });
    print("start to first painted page", millisecondsOf(sinceStart), "ms", 300);

    driver.longestStall = 0;
    print("open on the Ranks page", driver.time([&] { window.open({{profile}, "ranks"}); }), "ms");
    if (const auto core = failure.isEmpty() ? busiestCore(window.bench().run()) : std::nullopt) {
        driver.time([&] { window.bench().setRank(core->first); });
        auto* summary = window.findChild<ReportTable*>("compute");
        print("expand a core", driver.time([&] { summary->selectWhere("core", core->second, true); }), "ms");
        // The kernels of all its cores make a longer table still.
        auto* details = summary->findChild<ReportTable*>();
        driver.time([&] { details->loadReport("compute-detail", window.bench().scope()); });
        timeTable(driver, *details, toPath(scratch.filePath("kernels.csv")));
    }
    print("longest stall", driver.longestStall, "ms", 50);
    std::cerr << failure.toStdString();
    return failure.isEmpty() ? 0 : 1;
}

} // namespace
} // namespace stepscope

int main(int argc, char** argv)
{
    if (argc != 2) {
        std::cerr << "usage: table_bench PATH\n";
        return 2;
    }
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    return stepscope::run(argc, argv);
}
