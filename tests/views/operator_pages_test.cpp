#include "tests/views/support/window_fixture.h"
#include "views/call_tree/call_tree_view.h"
#include "views/charts/chart.h"
#include "views/charts/flame_graph.h"
#include "views/look/state_panel.h"
#include "views/sql/query_library.h"
#include "views/sql/sql_editor.h"
#include "views/tables/report_table.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QCompleter>
#include <QHeaderView>
#include <QTabBar>
#include <QTableView>
#include <QXmlStreamReader>

using namespace stepscope;
using namespace stepscope::test;

class OperatorPagesTest : public QObject {
    Q_OBJECT

private slots:
    void operatorsFollowTheScopeAndOpenTheirCalls();
    void flameGraphZoomsFindsAndExports();
    void queriesRunCompleteAndCancel();
};

namespace {

void openTrace(WindowFixture& window)
{
    const auto slice = [](const char* name, const char* category, int start, int duration,
                          int correlation = 0) {
        const bool isKernel = std::string_view(category) == "kernel";
        return Json{{"ph", "X"}, {"name", name}, {"cat", category}, {"pid", isKernel ? 0 : 1},
                    {"tid", 1},  {"ts", start},  {"dur", duration}, {"args", {{"correlation", correlation}}}};
    };
    window.open(window.workspace.write(
        "trace.json",
        Json{slice("ProfilerStep#1", "user_annotation", 0, 100),
             slice("ProfilerStep#2", "user_annotation", 100, 100), slice("mm", "cpu_op", 10, 40),
             slice("mm", "cpu_op", 110, 20), slice("<b>add</b>", "cpu_op", 60, 30),
             slice("cudaLaunchKernel", "cuda_runtime", 20, 5, 1), slice("gemm", "kernel", 30, 10, 1)}
            .dump()));
}

std::string cellOf(const ReportTable& view, std::size_t row, std::string_view key)
{
    const Table& table = *view.table();
    const std::size_t column = table.findColumn(key).value();
    return plainText(table.cell(row, column), table.columns()[column].unit);
}

void activateFirstRow(ReportTable& table)
{
    table.view()->setCurrentIndex(table.view()->model()->index(0, 0));
    QTest::keyClick(table.view(), Qt::Key_Return);
}

} // namespace

void OperatorPagesTest::operatorsFollowTheScopeAndOpenTheirCalls()
{
    WindowFixture window;
    openTrace(window);
    window.showPage("operators");
    QCOMPARE(cellOf(*window.find<ReportTable>("kernels"), 0, "name"), "gemm");

    window.bench().showPage("operators", "mm");
    window.settle();
    QCOMPARE(window.find<QTabBar>("sources")->currentIndex(), 1);
    auto* table = window.find<ReportTable>("operators");
    QCOMPARE(cellOf(*table, 0, "median_us"), "20.000");
    QCOMPARE(cellOf(*table, 0, "launched_us"), "10.000");
    QVERIFY(window.find<Chart>("histogram"));
    QCOMPARE(window.find<ReportTable>("calls")->table()->rowCount(), 2U);

    window.bench().setStep(2);
    window.settle();
    QCOMPARE(table->table()->rowCount(), 1U);
    auto* calls = window.find<ReportTable>("calls");
    QCOMPARE(cellOf(*calls, 0, "duration_us"), "20.000");
    activateFirstRow(*calls);
    QCOMPARE(window.bench().page(), "timeline");
}

void OperatorPagesTest::flameGraphZoomsFindsAndExports()
{
    WindowFixture window;
    openTrace(window);
    Page* page = window.showPage("call-tree");
    auto* flame = static_cast<FlameGraph*>(window.find("flame-graph"));
    auto* tree = static_cast<CallTreeView*>(window.find<QTreeView>("top-down"));
    const QAbstractItemModelTester tester(tree->model(),
                                          QAbstractItemModelTester::FailureReportingMode::QtTest);
    constexpr NodeId kMm = 2;
    QCOMPARE(qRound(100 * flame->boxOf(kMm).width() / flame->boxOf(0).width()), 30);

    const QPoint middle = flame->boxOf(kMm).center().toPoint();
    QTest::mouseClick(flame, Qt::LeftButton, {}, middle);
    QCOMPARE(tree->currentNode(), kMm);
    emit tree->header()->sectionClicked(0);
    QCOMPARE(tree->currentNode(), kMm);
    QCOMPARE(tree->currentIndex().row(), 1);
    QTest::mouseDClick(flame, Qt::LeftButton, {}, middle);
    QCOMPARE(flame->boxOf(kMm).width(), flame->boxOf(0).width());

    window.bench().setFindText("ADD");
    window.settle();
    page->findNext(false);
    QCOMPARE(tree->currentIndex().data().toString(), "<b>add</b>");
    QVERIFY(!flame->boxOf(flame->selectedNode()).isEmpty());

    window.answerFileDialog(window.workspace.path("flame.svg"));
    QVERIFY(window.trigger("Flame graph as SVG"));
    window.settle();
    QXmlStreamReader svg(QByteArray::fromStdString(readFile(window.workspace.path("flame.svg"))));
    QVERIFY(svg.readNextStartElement());
    QVERIFY(svg.readElementText(QXmlStreamReader::IncludeChildElements).contains("<b>add</b>"));

    window.find<QComboBox>("measure")->setCurrentIndex(1);
    window.settle();
    window.answerFileDialog(window.workspace.path("stacks.folded"));
    QVERIFY(window.trigger("Folded stacks"));
    window.settle();
    QCOMPARE(readFile(window.workspace.path("stacks.folded")),
             "ProfilerStep;mm;cudaLaunchKernel;gemm 10000\n");
}

void OperatorPagesTest::queriesRunCompleteAndCancel()
{
    WindowFixture window;
    openTrace(window);
    window.showPage("sql");
    auto* editor = static_cast<SqlEditor*>(window.find<QPlainTextEdit>("editor"));
    editor->replaceText(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n");
    QVERIFY(window.trigger("Run the query"));
    window.find<QAbstractButton>("cancel")->click();
    window.settle();
    QVERIFY(window.find<StatePanel>()->text().contains("cancelled"));

    editor->clear();
    QTest::keyClicks(editor, "SELECT id FROM slic");
    QTest::keyClick(editor->completer()->popup(), Qt::Key_Return);
    QCOMPARE(editor->toPlainText(), "SELECT id FROM slices");

    static_cast<QueryLibrary*>(window.find<QTreeWidget>("library"))
        ->save("mine", "SELECT id FROM slices WHERE name = 'gemm'");
    window.restart();
    openTrace(window);
    window.showPage("sql");
    auto* library = window.find<QTreeWidget>("library");
    library->setCurrentItem(library->topLevelItem(0)->child(0));
    QTest::keyClick(library, Qt::Key_Return);
    window.settle();
    QCOMPARE(window.find<ReportTable>("query")->table()->rowCount(), 1U);
    activateFirstRow(*window.find<ReportTable>("query"));
    QTRY_COMPARE(window.bench().page(), "timeline");
}

QTEST_MAIN(OperatorPagesTest)
#include "operator_pages_test.moc"
