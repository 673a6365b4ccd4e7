#include "app/common/language.h"
#include "model/table/declare.h"
#include "tests/views/support/table_driver.h"
#include "tests/views/support/window_fixture.h"
#include "views/charts/chart_scale.h"
#include "views/look/widgets.h"
#include "views/shell/image_export.h"

#include <QAbstractItemModelTester>
#include <QLabel>
#include <QPainter>
#include <QSemaphore>
#include <QTableView>
#include <QTextDocumentFragment>
#include <QXmlStreamReader>

#include <QScrollBar>
#include <random>

using namespace stepscope;
using namespace stepscope::test;

class ToolkitTest : public QObject {
    Q_OBJECT

private slots:
    void deliversOnlyTheNewestJob();
    void dropsAResultThatWasAlreadyOnItsWay();
    void reportsFailuresToTheWorkbench();
    void sortsNumbersAsNumbersAndMissingLast();
    void filtersByComparisons();
    void foldsATreeOfPaths();
    void keepsTheNameInView();
    void scrollsAndOpensAmongAMillionRows();
    void translatesKeywordsButNotNamesOrFiles();
    void keepsMarkupAsText();
    void tellsCloseEdgesApart();
    void makesRoundTicksInOneUnit();
    void thinsPointsWithoutLosingPeaks();
    void keepsTextLegible();
};

namespace {

/// Row n has the value n, except that row 1 has none.
TablePtr countingTable(std::size_t count)
{
    RowSet<std::int64_t> set{.rows = std::vector<std::int64_t>(count)};
    std::iota(set.rows.begin(), set.rows.end(), 0);
    return makeTable<std::int64_t>(
        {{"id", "Id", "", Unit::Id, [](const std::int64_t& row) { return numberCell(row); }},
         {"delta_us", "Change", "", Unit::Microseconds,
          [](const std::int64_t& row) { return row == 1 ? Cell() : numberCell(row * 999'500 - 2'000'000); }},
         {"nothing", "Nothing", "", Unit::Text, [](const std::int64_t&) { return Cell(); }}},
        std::move(set));
}

void waitFor(const QObject& root)
{
    QTRY_VERIFY_WITH_TIMEOUT(!JobRunner::anyBusy(root), 60'000);
}

double contrast(const QColor& first, const QColor& second)
{
    const auto luminance = [](const QColor& color) {
        const auto linear = [](double part) {
            return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) +
               0.0722 * linear(color.blueF()) + 0.05;
    };
    return std::max(luminance(first) / luminance(second), luminance(second) / luminance(first));
}

} // namespace

void ToolkitTest::deliversOnlyTheNewestJob()
{
    JobRunner jobs(nullptr);
    QSemaphore started;
    QSemaphore mayEnd;
    std::vector<int> delivered;
    std::atomic<bool> secondRan = false;
    std::atomic<bool> firstWasStopped = false;
    const auto keep = [&](int result) { delivered.push_back(result); };
    jobs.run(
        [&](const std::stop_token& stop) {
            started.release();
            mayEnd.acquire();
            firstWasStopped = stop.stop_requested();
            return 1;
        },
        keep);
    started.acquire();
    jobs.run([&](const std::stop_token&) { return int(secondRan = true) + 1; }, keep);
    jobs.run([](const std::stop_token&) { return 3; }, keep);
    mayEnd.release();
    QTRY_VERIFY(!jobs.isBusy());
    QCOMPARE(delivered, std::vector{3});
    QVERIFY(firstWasStopped && !secondRan);
}

void ToolkitTest::dropsAResultThatWasAlreadyOnItsWay()
{
    int deliveries = 0;
    JobRunner cancelled(nullptr);
    auto destroyed = std::make_unique<JobRunner>(nullptr);
    for (JobRunner* jobs : {&cancelled, destroyed.get()})
        jobs->run([](const std::stop_token&) { return 1; }, [&](int) { ++deliveries; });
    JobRunner::waitForAll();
    cancelled.cancel();
    destroyed.reset();
    QCoreApplication::processEvents();
    QCOMPARE(deliveries, 0);
}

void ToolkitTest::reportsFailuresToTheWorkbench()
{
    WindowFixture w;
    QStringList failures;
    connect(&w.bench(), &Workbench::failed, this, [&](const QString& text) { failures << text; });
    JobRunner jobs(w.window().centralWidget());
    jobs.run([](const std::stop_token&) -> int { throw Error("It broke."); }, [](int) {});
    QTRY_COMPARE(failures, QStringList{"It broke."});

    ReportTable table(w.bench(), {});
    table.setTable(countingTable(3));
    waitFor(table);
    table.exportCsvTo(w.workspace.path("absent/rows.csv"));
    w.settle();
    QVERIFY(failures.value(1).contains("absent/rows.csv"));
}

void ToolkitTest::sortsNumbersAsNumbersAndMissingLast()
{
    WindowFixture w;
    ReportTable table(w.bench(), {});
    const QAbstractItemModelTester tester(table.view()->model());
    table.show();
    table.setTable(countingTable(5));
    waitFor(table);
    QVERIFY(!showsColumn(table, "nothing"));
    clickCell(table, 3, "id");

    clickHeading(table, "delta_us");
    waitFor(table);
    QCOMPARE(shownTexts(table, "delta_us"),
             QStringList({"+2.00 ms", "+999 µs", "-1.00 µs", "-2.00 ms", "–"}));
    QCOMPARE(table.currentRow(), 3U);
    clickHeading(table, "delta_us");
    waitFor(table);
    QCOMPARE(shownTexts(table, "id"), QStringList({"0", "2", "3", "4", "1"}));
}

void ToolkitTest::filtersByComparisons()
{
    WindowFixture w;
    ReportTable table(w.bench(), {});
    table.show();
    table.setTable(countingTable(6));
    const std::pair<const char*, QStringList> cases[] = {
        {">998.5", {"4", "5"}},   {">=998.5us", {"3", "4", "5"}},
        {"1ms..5ms", {"4", "5"}}, {"0.5..2 ms", {"3", "4"}},
        {"<0", {"0", "2"}},       {"id<2", {"0", "1"}},
        {"change > 2ms", {"5"}},  {">1GiB", {}}};
    for (const auto& [text, ids] : cases) {
        table.setFilter(text);
        waitFor(table);
        QCOMPARE(shownTexts(table, "id"), ids);
    }
}

void ToolkitTest::foldsATreeOfPaths()
{
    WindowFixture w;
    ReportTable table(w.bench(), {.treeKey = "path"});
    table.show();
    using Row = std::string;
    table.setTable(
        makeTable<Row>({{"path", "Path", "", Unit::Text, [](const Row& row) { return textCell(row); }},
                        {"depth", "Depth", "", Unit::Count,
                         [](const Row& row) { return numberCell(std::ranges::count(row, '/')); }}},
                       {.rows = {"a", "a/b", "a/b/c", "a/d", "e"}}));
    waitFor(table);
    clickCell(table, 1, "depth");
    QTest::keyClick(table.view(), Qt::Key_Left);
    QCOMPARE(shownTexts(table, "path"), QStringList({"a", "a/b", "a/d", "e"}));
    clickToOpen(table, 0);
    QCOMPARE(shownTexts(table, "path"), QStringList({"a", "e"}));
    table.setFilter("c");
    waitFor(table);
    QCOMPARE(shownTexts(table, "path"), QStringList({"a/b/c"}));
}

void ToolkitTest::keepsTheNameInView()
{
    WindowFixture w;
    w.openDemo();
    ReportTable table(w.bench(), {.hidden = {"rank"}});
    table.resize(700, 300);
    table.show();
    table.loadReport("operators", {});
    waitFor(table);
    table.view()->horizontalScrollBar()->setValue(table.view()->horizontalScrollBar()->maximum());
    QVERIFY(table.view()->horizontalScrollBar()->value() > 100);
    QCOMPARE(table.view()->indexAt({20, 10}).column(), int(*table.table()->findColumn("name")));
}

void ToolkitTest::scrollsAndOpensAmongAMillionRows()
{
    WindowFixture w;
    ReportTable table(w.bench(), {.sortKey = "id"});
    QWidget* content = nullptr;
    table.setExpander(
        {"id"}, [&](const Table&, std::size_t row) { return content = makeLabel(QString::number(row)); });
    table.resize(600, 400);
    table.show();
    table.setTable(countingTable(1'000'000));
    table.selectWhere("id", "400000", true);
    waitFor(table);
    QCOMPARE(table.currentRow(), 400'000U);
    const QTableView* view = table.view();
    QTRY_COMPARE(view->rowAt(content->y()), 599'999);
    QVERIFY(view->viewport()->rect().contains(content->geometry()));

    QTest::keyClick(table.view(), Qt::Key_End, Qt::ControlModifier);
    QCOMPARE(table.currentRow(), 0U);
    QCOMPARE(view->rowAt(view->viewport()->height() - 2), 999'999);
    QVERIFY(!view->viewport()->rect().intersects(content->geometry()));
}

void ToolkitTest::translatesKeywordsButNotNamesOrFiles()
{
    WindowFixture w;
    installLanguage("zh_CN");
    const auto word = [](const std::string& row) { return textCell(row); };
    ReportTable table(w.bench(), {});
    table.setTable(makeTable<std::string>(
        {{"name", "Name", "", Unit::Text, word}, {"change", "Change", "", Unit::Text, word}},
        RowSet<std::string>{.rows = {"faster", "slower"}}));
    table.setFilter("慢");
    waitFor(table);
    QCOMPARE(shownTexts(table, "change"), QStringList{"变慢"});
    QCOMPARE(shownTexts(table, "name"), QStringList{"slower"});
    table.exportCsvTo(w.workspace.write("rows.csv", ""));
    w.settle();
    QVERIFY(readFile(w.workspace.path("rows.csv")).ends_with("name,change\r\nslower,slower\r\n"));
}

void ToolkitTest::tellsCloseEdgesApart()
{
    QLocale::setDefault(QLocale::c());
    QCOMPARE(edgeLabels({.edges = {1e6, 2e6}}).join('|'), "1.00 ms|2.00 ms");
    QCOMPARE(edgeLabels({.edges = {1.0003e9, 1.0006e9, 1.0009e9}}).join('|'), "1.0003 s|1.0006 s|1.0009 s");
}

void ToolkitTest::keepsMarkupAsText()
{
    WindowFixture w;
    const QString name = "<img src=x> & <b>%1</b>";
    QCOMPARE(QTextDocumentFragment::fromHtml(plainToolTip(name)).toPlainText(), name);
    QCOMPARE(QTextDocumentFragment::fromHtml(plainToolTip(name, name)).toPlainText(), name + '\n' + name);

    const auto paint = [&](QPainter& painter) { painter.drawText(10, 20, name); };
    std::filesystem::create_directories(w.workspace.path());
    for (const char* file : {"picture.png", "picture.svg"}) {
        w.answerFileDialog(w.workspace.path(file));
        exportImage(w.bench(), file, {200, 40}, paint);
        w.settle();
    }
    QCOMPARE(QImage(pathText(w.workspace.path("picture.png"))).size(), QSize(400, 80));
    QXmlStreamReader svg(QByteArray::fromStdString(readFile(w.workspace.path("picture.svg"))));
    QVERIFY(svg.readNextStartElement());
    QVERIFY(svg.readElementText(QXmlStreamReader::IncludeChildElements).contains(name));
    QVERIFY(!svg.hasError());
}

void ToolkitTest::makesRoundTicksInOneUnit()
{
    QLocale::setDefault(QLocale::c());
    const auto labels = [](double low, double high, Quantity quantity) {
        QStringList all;
        for (const AxisTick& tick : makeAxisScale(low, high, quantity, 5).ticks)
            all << tick.label;
        return all.join('|');
    };
    QCOMPARE(labels(0, 412e6, Quantity::Nanoseconds), "0|100 ms|200 ms|300 ms|400 ms");
    QCOMPARE(labels(0, 1.6 * (1 << 30), Quantity::Bytes), "0|0.5 GiB|1.0 GiB|1.5 GiB");
    QCOMPARE(labels(10, 12, Quantity::Integer), "10|11|12");
    QCOMPARE(labels(0, 0, Quantity::Integer), "0|1");
}

void ToolkitTest::thinsPointsWithoutLosingPeaks()
{
    std::mt19937 random(1);
    for (int round = 0; round < 20; ++round) {
        std::vector<QPointF> points;
        for (double x = 0; points.size() < 5000; x += double(random() % 4))
            points.emplace_back(x, double(random() % 1'000'000));
        const std::vector<QPointF> thinned = thinPoints(points, 50);
        QVERIFY(thinned.size() < 160 && std::ranges::is_sorted(thinned, {}, &QPointF::x));
        QCOMPARE(std::ranges::max(thinned, {}, &QPointF::y).y(),
                 std::ranges::max(points, {}, &QPointF::y).y());
        QCOMPARE(std::ranges::min(thinned, {}, &QPointF::y).y(),
                 std::ranges::min(points, {}, &QPointF::y).y());
        QCOMPARE(thinned.front(), points.front());
        QCOMPARE(thinned.back(), points.back());
    }
}

void ToolkitTest::keepsTextLegible()
{
    for (const ThemeChoice choice : {ThemeChoice::Light, ThemeChoice::Dark}) {
        applyTheme(choice);
        const Theme& theme = Theme::current();
        for (const QColor& ground : {theme.canvas, theme.panel, theme.selection}) {
            for (const QColor& ink : {theme.text, theme.muted, theme.link, theme.error})
                QVERIFY2(contrast(ink, ground) >= 4.5, qPrintable(ink.name() + " on " + ground.name()));
        }
        for (int index = 0; index < 200; ++index) {
            const std::string name = std::to_string(index);
            for (const QColor& fill : {theme.fillOfName(name), theme.fill(Meaning(index % 8), name)})
                QVERIFY2(contrast(Theme::labelOn(fill), fill) >= 4.5, qPrintable(fill.name()));
        }
    }
}

QTEST_MAIN(ToolkitTest)
#include "toolkit_test.moc"
