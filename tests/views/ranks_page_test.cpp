#include "resources/demo/writers.h"
#include "tests/views/support/table_driver.h"
#include "tests/views/support/window_fixture.h"
#include "views/charts/chart.h"
#include "views/look/section.h"
#include "views/look/state_panel.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>

using namespace stepscope;
using namespace stepscope::test;

class RanksPageTest : public QObject {
    Q_OBJECT

private slots:
    void opensPicksExpandsSortsAndExports();
    void keepsSeveralRowsOpenWhoseDetailsAddUp();
    void filtersAndCopies();
    void explainsLagAndConcurrency();
    void marksReportedFigures();
    void showsAFailedRankInPlaceOfItsTables();
};

namespace {

void openJob(WindowFixture& w)
{
    w.writeJob("job", {.dataParallel = 4, .steps = 3}, demo::Format::Ascend);
    w.open("job");
    w.showPage("ranks");
}

ReportTable* openDetails(WindowFixture& w, const QString& report, int row = 0)
{
    clickToOpen(*w.find<ReportTable>(report), row);
    w.settle();
    return w.find<ReportTable>(report + "-detail");
}

Nanos sumOf(const Table& table, std::string_view key)
{
    Nanos sum = 0;
    for (std::size_t row = 0; row < table.rowCount(); ++row)
        sum += std::get<std::int64_t>(table.cell(row, *table.findColumn(key)));
    return sum;
}

Json slice(const char* category, const char* name, int thread, int start, int duration,
           Json arguments = Json::object())
{
    return {{"ph", "X"},     {"cat", category}, {"name", name},    {"pid", thread == 1 ? 100 : 0},
            {"tid", thread}, {"ts", start},     {"dur", duration}, {"args", std::move(arguments)}};
}

} // namespace

void RanksPageTest::opensPicksExpandsSortsAndExports()
{
    WindowFixture w;
    w.writeJob("job", {.dataParallel = 4, .steps = 3}, demo::Format::Ascend);
    w.answerFileDialog(w.workspace.path("job"));
    QTest::keyClick(&w.window(), Qt::Key_O, Qt::ControlModifier);
    w.settle();
    QVERIFY(w.bench().run());
    w.window().activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&w.window()));
    QTest::keyClick(&w.window(), Qt::Key_2, Qt::ControlModifier);
    w.settle();

    auto* chart = w.find<Chart>("breakdown");
    QVERIFY(chart);
    QTest::mouseClick(chart->childAt(chart->positionOf(2)), Qt::LeftButton, {}, chart->positionOf(2));
    QCOMPARE(w.find<QComboBox>("rankSelector")->currentText(), "Rank 2");
    QTest::mouseClick(w.find("stepSelector"), Qt::LeftButton);
    auto* typed = w.find("choices")->findChild<QLineEdit*>();
    QTest::keyClicks(typed, "11");
    QTest::keyClick(typed, Qt::Key_Return);
    w.settle();
    QCOMPARE(w.bench().step(), 11);

    const int vectorRow = int(shownTexts(*w.find<ReportTable>("compute"), "core").indexOf("AI_VECTOR_CORE"));
    const ReportTable* details = openDetails(w, "compute", vectorRow);
    QVERIFY(details);
    const QAbstractItemModelTester tester(details->view()->model());
    clickHeading(*details, "name");
    w.settle();
    const QStringList names = shownTexts(*details, "name");
    QVERIFY(names.size() > 5 && names.first() != names.last() && std::ranges::is_sorted(names));

    const Path file = w.workspace.path("kernels.csv");
    w.answerFileDialog(file);
    clickLink(*details, "Export CSV");
    w.settle();

    const ProgramResult expected =
        runCli(w.workspace, {"compute-detail", w.workspace.path("job"), "--rank", "2", "--step", "11",
                             "--where", "core=AI_VECTOR_CORE", "--sort", "name", "--format", "csv"});
    QCOMPARE(std::ranges::count(expected.output, '\n'), names.size() + 1);
    QCOMPARE(readFile(file), "\xEF\xBB\xBF" + expected.output);
}

void RanksPageTest::keepsSeveralRowsOpenWhoseDetailsAddUp()
{
    WindowFixture w;
    openJob(w);
    auto* summary = w.find<ReportTable>("compute");
    const QAbstractItemModelTester tester(summary->view()->model());
    for (int row = int(summary->table()->rowCount()) - 1; row >= 0; --row)
        clickToOpen(*summary, row);
    for (const int rank : {0, 3}) {
        w.bench().setRank(rank);
        w.settle();
        QList<ReportTable*> open = summary->findChildren<ReportTable*>();
        open.removeIf([](const QWidget* table) { return !table->isVisible(); });
        QVERIFY(open.size() > 1);
        QCOMPARE(std::size_t(open.size()), summary->table()->rowCount());
        Nanos total = 0;
        QRegion covered;
        for (const ReportTable* details : open) {
            total += sumOf(*details->table(), "duration_us");
            QCOMPARE(shownTexts(*details, "rank").first(), QString::number(rank));
            QVERIFY(!covered.intersects(details->geometry()));
            QVERIFY(details->parentWidget()->rect().contains(details->geometry()));
            covered += details->geometry();
        }
        QCOMPARE(total, sumOf(*summary->table(), "duration_us"));
    }
    w.find<Section>("compute-section")->setCollapsed(true);
    QVERIFY(!summary->isVisible());
}

void RanksPageTest::filtersAndCopies()
{
    WindowFixture w;
    openJob(w);
    QCOMPARE(shownTexts(*w.find<ReportTable>("communication"), "rank"), QStringList{"Communication"});
    ReportTable* details = openDetails(w, "communication");
    const QWidget* page = w.window().currentPage();
    QTRY_VERIFY(details->mapTo(page, details->rect().bottomLeft()).y() <
                page->height()); // It scrolled there.
    const qsizetype all = shownTexts(*details, "name").size();
    const QString name = shownTexts(*details, "name").first();

    clickCell(*details, 0, "name");
    QTest::keyClick(details->view(), Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    QCOMPARE(QGuiApplication::clipboard()->text(), name);
    clickCell(*details, 2, "name", Qt::ShiftModifier);
    QTest::keyClick(details->view(), Qt::Key_C, Qt::ControlModifier);
    w.settle();
    const QStringList lines = QGuiApplication::clipboard()->text().split(u'\n');
    QCOMPARE(lines.size(), 3);
    QVERIFY(lines.first().startsWith(name + '\t'));

    QTest::keyClicks(details->findChild<QLineEdit*>(), name.toUpper());
    w.settle();
    QVERIFY(shownTexts(*details, "name").contains(name) && shownTexts(*details, "name").size() < all);
    QTest::keyClicks(w.find("find"), "no such thing");
    w.settle();
    auto* states = details->findChild<StatePanel*>();
    QCOMPARE(states->state(), StatePanel::State::FilteredOut);
    emit states->clearRequested();
    w.settle();
    QCOMPARE(shownTexts(*details, "name").size(), all);
}

void RanksPageTest::explainsLagAndConcurrency()
{
    // Step 1 launches a kernel that runs in step 2, and two collectives that share 20 µs.
    Json events = {slice("user_annotation", "ProfilerStep#1", 1, 0, 1000),
                   slice("user_annotation", "ProfilerStep#2", 1, 1000, 1000)};
    int id = 0;
    for (const auto& [name, stream, start, duration] : {std::tuple{"early", 7, 100, 100},
                                                        {"late", 7, 1200, 300},
                                                        {"ncclKernel_AllReduce", 8, 400, 50},
                                                        {"ncclKernel_AllGather", 9, 430, 50}}) {
        ++id;
        events.push_back(slice("cuda_runtime", "cudaLaunchKernel", 1, 10 * id, 5, {{"correlation", id}}));
        events.push_back(slice("kernel", name, stream, start, duration,
                               {{"correlation", id}, {"stream", stream}, {"device", 0}}));
    }
    WindowFixture w;
    w.open(w.workspace.write("trace.json", Json({{"traceEvents", events}}).dump()));
    w.bench().setStep(1);
    w.showPage("ranks");

    QVERIFY(!w.says("lags the host")); // The step lasts until that kernel has ended.
    QVERIFY(w.says("details add up to 20.0 µs more"));
    const ReportTable* details = openDetails(w, "compute");
    QCOMPARE(shownTexts(*details, "name"), QStringList({"late", "early"}));
    QVERIFY(showsColumn(*details, "duration_us"));
    QVERIFY(!showsColumn(*details, "input_formats"));
}

void RanksPageTest::marksReportedFigures()
{
    WindowFixture w;
    w.writeJob("job", {.steps = 2}, demo::Format::Ascend);
    std::vector<Path> unwanted;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(w.workspace.path("job"))) {
        if (isOneOf(entry.path().filename().native(), {"kernel_details.csv", "trace_view.json"}))
            unwanted.push_back(entry);
    }
    for (const Path& file : unwanted)
        std::filesystem::remove(file);
    w.open("job");
    w.showPage("ranks");
    QVERIFY(w.find<Chart>("breakdown"));
    QVERIFY(w.says("the profiler reported"));
    QVERIFY(w.says("No compute kernels are recorded"));
}

void RanksPageTest::showsAFailedRankInPlaceOfItsTables()
{
    WindowFixture w(
        [](const std::vector<Path>&, const std::string&, const OpenObserver&, const std::stop_token&) {
            return std::make_shared<Run>(
                Run{.name = "job", .madeUp = true, .ranks = {{.number = 3, .error = "<b>trace.json: torn"}}});
        });
    w.openDemo();
    w.showPage("ranks");
    QVERIFY(!w.find<ReportTable>("compute"));
    QVERIFY(w.says("Rank 3 could not be read") && w.says("<b>trace.json: torn"));
    QVERIFY(w.find("failedRanks"));
}

QTEST_MAIN(RanksPageTest)
#include "ranks_page_test.moc"
