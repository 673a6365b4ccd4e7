#include "app/common/opener.h"
#include "model/store/index_folder.h"
#include "model/table/table_writers.h"
#include "tests/views/support/table_driver.h"
#include "tests/views/support/window_fixture.h"
#include "views/frame/banner.h"
#include "views/frame/page_list.h"
#include "views/frame/recent_runs.h"
#include "views/look/theme.h"

#include <QAbstractItemModelTester>
#include <QAccessible>
#include <QComboBox>
#include <QDialog>
#include <QDropEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QProcess>
#include <QScrollArea>
#include <QScrollBar>
#include <QTableView>
#include <QTreeWidget>

#include <fstream>
#include <thread>

using namespace stepscope;
using namespace stepscope::test;

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void opensWhatIsDroppedAndListsItAsRecent();
    void keepsTheRunWhenAnotherFailsToOpen();
    void opensAnArchiveFromTheDialog();
    void offersTheChoiceBetweenRuns();
    void showsNotesOnTheInput();
    void comparesWithAnotherRunOrRank();
    void offersToReloadAndKeepsTheView();
    void noticesAFurtherRank();
    void usesARankWhileOthersImportAndCancels();
    void leavesARunInMidJob();
    void dropsAnExportDialogWhenAnotherRunArrives();
    void rebuildsADamagedIndex();
    void goesBackFromTheTimeline();
    void choosesSeveralRanksByKeyboard();
    void clearsTheCacheOfOtherRuns();
    void searchesCommands();
    void listsThePagesLinksAsCommands();
    void tellsScreenReadersWhatAChartShows();
    void scrollsANewPageByKeyboard();
    void tabsDownThePage();
    void namesControlsAndGivesNoKeyTwoMeanings();
    void programSavesAScreenshot();
};

namespace {

QString bannerText(WindowFixture& w, const char* name)
{
    return w.window().findChild<Banner*>(name)->text();
}

void typeChoice(WindowFixture& w, const QString& text)
{
    QVERIFY(w.find("choices"));
    const QAbstractItemModelTester tester(w.find("choices")->findChild<QAbstractItemView*>()->model());
    auto* field = w.find("choices")->findChild<QLineEdit*>();
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
    w.settle();
}

/// Shows the demo's first rank with a second one pending, and then hangs until it is stopped. Paths open at
/// once.
RunOpener hangingOpener(const Workspace& workspace, std::atomic<int>& stops)
{
    return [&](const std::vector<Path>& paths, const std::string&, const OpenObserver& observer,
               const std::stop_token& stop) {
        RunPtr whole = makeOpener(workspace.options)(paths, {}, {}, stop);
        if (!paths.empty())
            return whole;
        auto part = std::make_shared<Run>(*whole);
        part->ranks = {whole->ranks.front(), {.number = 1}};
        observer.changed(part);
        while (!stop.stop_requested())
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        ++stops;
        observer.changed(whole); // News that comes too late.
        return whole;
    };
}

} // namespace

void WindowTest::opensWhatIsDroppedAndListsItAsRecent()
{
    WindowFixture w;
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(pathText(w.writeJob("训练 job")))});
    QDragEnterEvent enter({300, 300}, Qt::CopyAction | Qt::MoveAction, &dropped, Qt::LeftButton, {});
    QDropEvent drop({300, 300}, Qt::CopyAction | Qt::MoveAction, &dropped, Qt::LeftButton, {});
    QApplication::sendEvent(w.window().windowHandle(), &enter);
    QApplication::sendEvent(w.window().windowHandle(), &drop);
    w.settle();
    QVERIFY(w.bench().run());
    QCOMPARE(w.bench().page(), "overview");

    QVERIFY(w.trigger("Close the run"));
    QVERIFY(!w.bench().run() && !w.window().currentPage());
    w.settle();
    clickLink(w.window(), "训练 job");
    w.settle();
    QCOMPARE(w.bench().run()->ranks.size(), 2U);
    QCOMPARE(recentRuns().size(), 1U);
}

void WindowTest::keepsTheRunWhenAnotherFailsToOpen()
{
    WindowFixture w;
    w.open(w.writeJob("job"));
    const RunPtr before = w.bench().run();
    w.open("absent");
    QVERIFY(bannerText(w, "failure").contains("absent"));
    QCOMPARE(w.bench().run(), before);
}

void WindowTest::opensAnArchiveFromTheDialog()
{
    WindowFixture w;
    w.writeJob("job");
    const Path archive = w.workspace.path("job.tar.gz");
    QCOMPARE(QProcess::execute("tar", {"czf", pathText(archive), "-C", pathText(w.workspace.path()), "job"}),
             0);
    w.answerFileDialog(archive);
    QVERIFY(w.trigger("Open file"));
    w.settle();
    QVERIFY(w.bench().run());
    QCOMPARE(w.bench().run()->ranks.size(), 2U);
    QCOMPARE(recentRuns().at(0).paths, std::vector{archive});
}

void WindowTest::offersTheChoiceBetweenRuns()
{
    WindowFixture w;
    w.writeJob("both/first");
    w.writeJob("both/second", {.seed = 2, .dataParallel = 2, .steps = 3});
    w.open("both");
    QVERIFY(!w.bench().run());
    auto* list = w.find<QDialog>("runs")->findChild<QTreeWidget*>();
    QCOMPARE(list->topLevelItemCount(), 2);
    QTest::keyClick(list, Qt::Key_Down);
    QTest::keyClick(list, Qt::Key_Return);
    w.settle();
    QVERIFY(w.bench().run());
    QCOMPARE(w.bench().run()->ranks.size(), 2U);
    for (const RankEntry& entry : w.bench().run()->ranks)
        QVERIFY(entry.location.native().contains("second"));
}

void WindowTest::showsNotesOnTheInput()
{
    WindowFixture w;
    const std::string event =
        Json({{"ph", "X"}, {"name", "a"}, {"pid", 1}, {"tid", 1}, {"ts", 1}, {"dur", 2}}).dump();
    w.open(w.workspace.write("torn.json", '[' + event + ',' + event.substr(0, 20)));
    QVERIFY(bannerText(w, "notesBanner").contains("torn.json at byte"));
    clickLink(*w.find("notesBanner"), "Show all");
    QTRY_VERIFY(w.find<ReportTable>("notes")->table());
    QCOMPARE(shownTexts(*w.find<ReportTable>("notes"), "file").first(), "torn.json");
}

void WindowTest::comparesWithAnotherRunOrRank()
{
    WindowFixture w;
    w.window().open({.paths = {w.writeJob("after")}, .baseline = {w.writeJob("before")}});
    w.settle();
    QCOMPARE(w.find<QComboBox>("baselineSelector")->currentText(), "Compared with before");
    QVERIFY(w.trigger("Comparison: Stop comparing"));
    QVERIFY(w.trigger("Reload"));
    w.settle();
    QVERIFY(!w.bench().baseline());

    QVERIFY(w.trigger("Another rank"));
    typeChoice(w, "1");
    QCOMPARE(w.bench().baseline()->ranks.size(), 1U);
    QCOMPARE(w.bench().baseline()->ranks.front().number, 1);
    const RunPtr part = w.bench().baseline();
    QVERIFY(w.trigger("Reload"));
    w.settle();
    QVERIFY(w.bench().baseline() != part && w.bench().baseline()->name == part->name);
    QVERIFY(w.trigger("Stop comparing"));
    QVERIFY(!w.bench().baseline());
}

void WindowTest::offersToReloadAndKeepsTheView()
{
    WindowFixture w;
    w.window().open({.paths = {w.writeJob("job")}, .page = "ranks", .rank = 1, .step = 11});
    w.settle();
    QTRY_VERIFY(!JobRunner::anyBusy(w.window()));
    clickToOpen(*w.find<ReportTable>("compute"), 0);
    const Page* page = w.window().currentPage();

    std::filesystem::remove_all(w.workspace.path("job"));
    w.writeJob("job", {.dataParallel = 2, .steps = 5});
    QTRY_VERIFY_WITH_TIMEOUT(w.find("reloadOffer"), 30'000);
    QCOMPARE(w.bench().run()->stepNumbers().size(), 3U);
    clickLink(*w.find("reloadOffer"), "Reload");
    w.settle();
    QCOMPARE(w.bench().run()->stepNumbers().size(), 5U);
    QCOMPARE(w.window().currentPage(), page);
    QCOMPARE(w.bench().scope(), Scope({.ranks = {1}, .step = 11}));
    QVERIFY(w.find("compute-detail") && !w.find("reloadOffer"));
}

void WindowTest::noticesAFurtherRank()
{
    WindowFixture w;
    w.open(w.writeJob("job", {.dataParallel = 2, .captured = {0}}));
    QTRY_VERIFY(!JobRunner::anyBusy(w.window()));
    w.writeJob("job", {.dataParallel = 2, .captured = {1}});
    QTRY_VERIFY_WITH_TIMEOUT(w.find("reloadOffer"), 30000);
    QTest::keyClick(&w.window(), Qt::Key_F5);
    w.settle();
    QCOMPARE(w.bench().run()->ranks.size(), 2U);
}

void WindowTest::usesARankWhileOthersImportAndCancels()
{
    const Workspace cache;
    std::atomic<int> stops = 0;
    WindowFixture w(hangingOpener(cache, stops));
    w.window().open({.page = "ranks"});
    QTRY_VERIFY_WITH_TIMEOUT(w.find<ReportTable>("compute") && w.find<ReportTable>("compute")->table(),
                             60'000);
    w.bench().setRank(1);
    QTRY_VERIFY(!w.find("compute"));

    QTest::mouseClick(w.find("cancel"), Qt::LeftButton);
    QTRY_COMPARE(stops.load(), 1);
    w.settle();
    QVERIFY(w.bench().run()->ranks.at(0).rank);
    QVERIFY(w.bench().run()->ranks.at(1).error.contains("cancelled"));
    QVERIFY(!w.find("cancel"));
}

void WindowTest::leavesARunInMidJob()
{
    const Workspace cache;
    std::atomic<int> stops = 0;
    WindowFixture w(hangingOpener(cache, stops));
    const auto startEveryPage = [&] {
        w.window().open({});
        QTRY_VERIFY_WITH_TIMEOUT(w.bench().run() && w.bench().run()->madeUp, 60'000);
        for (const PageEntry& page : allPages())
            w.bench().showPage(page.name);
    };
    startEveryPage();
    w.open(w.writeJob("other"));
    QCOMPARE(stops.load(), 1);
    QCOMPARE(w.bench().run()->name, "other");

    startEveryPage();
    const Path file = w.workspace.write("kept.csv", "as it was");
    w.bench().exportTo(file, [](const Path& target, const std::stop_token& stop) {
        saveFile(target, [&](const TextSink& sink) {
            for (sink("half");; std::this_thread::yield())
                throwIfStopped(stop);
        });
    });
    w.restart();
    JobRunner::waitForAll();
    QCOMPARE(stops.load(), 2);
    QCOMPARE(readFile(file), "as it was");
}

void WindowTest::dropsAnExportDialogWhenAnotherRunArrives()
{
    WindowFixture w;
    w.open(w.writeJob("job"));
    w.window().open({{w.writeJob("other")}});
    QVERIFY(w.trigger("The page as a picture")); // Returns only once its dialog has closed.
    w.settle();
    QCOMPARE(w.bench().run()->name, "other");
}

void WindowTest::rebuildsADamagedIndex()
{
    const Workspace cache;
    int openings = 0;
    WindowFixture w([&](const std::vector<Path>& paths, const std::string&, const OpenObserver&,
                        const std::stop_token&) {
        RunPtr run = openRun(paths, cache.options);
        if (++openings > 1)
            return run;
        // Opened again, so that nothing of it is in memory yet.
        run = openRun(paths, cache.options);
        for (const auto& index : std::filesystem::directory_iterator(cache.options.indexFolder))
            std::fstream(index.path(), std::ios::in | std::ios::out) << std::string(index.file_size(), 'x');
        return run;
    });
    w.window().open({.paths = {w.writeJob("job", {.dataParallel = 2, .steps = 20})}, .page = "ranks"});
    w.settle();
    clickToOpen(*w.find<ReportTable>("compute"), 0);
    w.settle();
    QCOMPARE(openings, 2);
    QVERIFY(w.find<ReportTable>("compute-detail")->table()->rowCount() > 0);
    QCOMPARE(bannerText(w, "failure"), "");
}

void WindowTest::goesBackFromTheTimeline()
{
    WindowFixture w;
    w.window().open({.paths = {w.writeJob("job")}, .page = "ranks", .rank = 1});
    w.settle();
    clickToOpen(*w.find<ReportTable>("compute"), 0);
    w.settle();
    const ReportTable* details = w.find<ReportTable>("compute-detail");
    std::optional<Place> shown;
    connect(&w.bench(), &Workbench::placeRequested, this, [&](const Place& place) { shown = place; });
    clickCell(*details, 1, "name");
    QTest::keyClick(details->view(), Qt::Key_Return);
    QCOMPARE(w.bench().page(), "timeline");
    QCOMPARE(shown.value().span, details->table()->place(*details->currentRow())->span);

    w.bench().setRank(0);
    QTest::keyClick(&w.window(), Qt::Key_Left, Qt::AltModifier);
    QCOMPARE(w.bench().page(), "ranks");
    QCOMPARE(w.bench().rank(), 1);
}

void WindowTest::choosesSeveralRanksByKeyboard()
{
    WindowFixture w;
    w.openDemo();
    w.showPage("timeline");
    QTest::keyClick(&w.window(), Qt::Key_R, Qt::ControlModifier);
    typeChoice(w, "1-3,6");
    QCOMPARE(w.bench().ranks(), std::vector({1, 2, 3, 6}));
    QCOMPARE(w.find<QComboBox>("rankSelector")->currentText(), "4 ranks");
    w.showPage("ranks");
    QCOMPARE(w.find<QComboBox>("rankSelector")->currentText(), "Rank 1");
}

void WindowTest::clearsTheCacheOfOtherRuns()
{
    WindowFixture w;
    w.open(w.writeJob("old"));
    const IndexFolder cache(w.workspace.options.indexFolder);
    const std::uint64_t sizeOfOld = cache.size();
    w.openDemo();
    const std::uint64_t sizeOfBoth = cache.size();
    QVERIFY(w.trigger("Index cache"));
    QTest::mouseClick(w.find("clear"), Qt::LeftButton);
    QTRY_VERIFY(!JobRunner::anyBusy(*w.find("cache")));
    QCOMPARE(cache.size(), sizeOfBoth - sizeOfOld);
}

void WindowTest::searchesCommands()
{
    WindowFixture w;
    w.open(w.writeJob("job"));
    QTest::keyClick(&w.window(), Qt::Key_K, Qt::ControlModifier);
    typeChoice(w, "step next");
    QCOMPARE(w.bench().step(), demo::firstStepNumber);

    QVERIFY(w.trigger("Keyboard shortcuts"));
    QCOMPARE(w.find("shortcuts")->findChild<QTreeWidget*>()->findItems("Ctrl+K", Qt::MatchExactly, 1).size(),
             1);
}

void WindowTest::listsThePagesLinksAsCommands()
{
    WindowFixture w;
    w.openDemo();
    w.showPage("communication");
    QTest::keyClick(&w.window(), Qt::Key_K, Qt::ControlModifier);
    typeChoice(w, "show on the timeline");
    QCOMPARE(w.bench().page(), "timeline");
    QCOMPARE(w.bench().ranks().size(), 2U);
    w.bench().goBack();
    QCOMPARE(w.bench().page(), "communication");
    QCOMPARE(w.bench().ranks(), std::vector{0});
}

void WindowTest::tellsScreenReadersWhatAChartShows()
{
    WindowFixture w;
    w.openDemo();
    w.showPage("ranks");
    const QAccessibleInterface* bars = QAccessible::queryAccessibleInterface(w.find("breakdown"));
    QCOMPARE(bars->role(), QAccessible::Chart);
    QVERIFY(bars->state().focusable);
    QTest::keyClick(w.find("breakdown"), Qt::Key_Right);
    QVERIFY(bars->text(QAccessible::Description).startsWith("Rank 1\nComputing: "));

    w.showPage("pipeline");
    const QAccessibleInterface* line = QAccessible::queryAccessibleInterface(w.find("device-queue-chart"));
    QTest::keyClick(w.find("device-queue-chart"), Qt::Key_Right);
    QTest::keyClick(w.find("device-queue-chart"), Qt::Key_Right);
    QCOMPARE(line->text(QAccessible::Description).section('\n', 0, 0), "Batch 3");
}

void WindowTest::scrollsANewPageByKeyboard()
{
    WindowFixture w;
    w.openDemo();
    const QScrollBar* bar = w.showPage("ranks")->findChild<QScrollArea*>()->verticalScrollBar();
    QTest::keyClick(w.window().windowHandle(), Qt::Key_PageDown);
    QCOMPARE(bar->value(), bar->pageStep());
}

void WindowTest::tabsDownThePage()
{
    WindowFixture w;
    w.openDemo();
    for (const char* name : {"ranks", "memory"}) {
        const Page* page = w.showPage(name);
        const QWidget* content = page->findChild<QScrollArea*>()->widget();
        std::vector<int> levels;
        for (QTest::keyClick(w.window().windowHandle(), Qt::Key_Tab);
             page->isAncestorOf(QApplication::focusWidget());
             QTest::keyClick(w.window().windowHandle(), Qt::Key_Tab)) {
            if (const auto* table = qobject_cast<QTableView*>(QApplication::focusWidget()))
                levels.push_back(table->mapTo(content, QPoint()).y());
        }
        QVERIFY(std::ranges::is_sorted(levels));
        QCOMPARE(std::ssize(levels),
                 std::ranges::count_if(page->findChildren<QTableView*>(), &QWidget::isVisible));
    }
    w.showPage("sql");
    QTest::keyClick(w.window().windowHandle(), Qt::Key_Tab);
    QCOMPARE(QApplication::focusWidget(), w.find<ReportTable>("query")->view());
}

void WindowTest::namesControlsAndGivesNoKeyTwoMeanings()
{
    WindowFixture w;
    w.openDemo();
    QStringList faults;
    for (const PageEntry& entry : allPages()) {
        w.showPage(entry.name);
        for (QWidget* widget : w.window().findChildren<QWidget*>()) {
            if (!widget->isVisible() || (widget->focusPolicy() & Qt::TabFocus) == 0 || widget->focusProxy())
                continue;
            if (widget->accessibleName().isEmpty() &&
                QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
                faults << QString("%1: a %2 has no name").arg(entry.name, widget->metaObject()->className());
        }
        QSet<QAction*> actions;
        for (QMenu* menu : w.window().menuBar()->findChildren<QMenu*>()) {
            for (QAction* action : menu->actions()) {
                for (QAction* each : action->menu() ? action->menu()->actions() : QList{action})
                    actions << each;
            }
        }
        QSet<QKeySequence> taken;
        for (const QAction* action : actions) {
            for (const QKeySequence& keys : action->shortcuts()) {
                if (taken.contains(keys))
                    faults << QString("%1: %2 is used twice").arg(entry.name, keys.toString());
                taken << keys;
            }
        }
    }
    QVERIFY2(faults.isEmpty(), qPrintable(faults.join("; ")));
}

void WindowTest::programSavesAScreenshot()
{
    WindowFixture w;
    const QString job = pathText(w.writeJob("job"));
    const QString file = pathText(w.workspace.path("page.png"));
    const auto run = [&](const QStringList& options) {
        return QProcess::execute(PROGRAM_FOLDER "/stepscope", options + QStringList{"--screenshot", file});
    };
    QCOMPARE(run({job, "--page", "nowhere"}), 2);
    QCOMPARE(run({job, "--rank", "7"}), 1);
    QCOMPARE(run({job + "-absent"}), 1);
    QVERIFY(!QFile::exists(file));

    QCOMPARE(run({job, "--page", "ranks", "--theme", "dark", "--size", "1000x600"}), 0);
    const QImage picture(file);
    QCOMPARE(picture.size(), QSize(1000, 600));
    applyTheme(ThemeChoice::Dark);
    int computing = 0;
    for (int x = 0; x < picture.width(); ++x)
        computing += int(picture.pixelColor(x, 250) == Theme::current().fill(Meaning::Compute));
    QVERIFY(computing > 50);
}

QTEST_MAIN(WindowTest)
#include "window_test.moc"
