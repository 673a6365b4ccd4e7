#include "tests/views/support/window_fixture.h"
#include "views/charts/chart_grid.h"
#include "views/charts/flow_diagram.h"
#include "views/look/state_panel.h"
#include "views/look/theme.h"
#include "views/overview/ranked_list.h"
#include "views/pipeline/tree_diagram.h"

#include <QAbstractButton>
#include <QSpinBox>

using namespace stepscope;
using namespace stepscope::test;

namespace {

using State = StatePanel::State;

StatePanel& panelOf(QWidget* page, const char* card)
{
    return *page->findChild<QWidget*>(card)->findChild<StatePanel*>();
}

template <typename T>
T& diagram(QWidget* page, const char* name)
{
    return *static_cast<T*>(page->findChild<QWidget*>(name));
}

QAbstractButton& link(QWidget* page, const char* card, const QString& text)
{
    const auto buttons = page->findChild<QWidget*>(card)->findChildren<QAbstractButton*>();
    return **std::ranges::find(buttons, text, &QAbstractButton::text);
}

void click(Diagram& picture, const QString& heading)
{
    const auto hotspot = std::ranges::find(picture.hotspots(), heading, &Hotspot::heading);
    QVERIFY(hotspot != picture.hotspots().end());
    QTest::mouseClick(&picture, Qt::LeftButton, {}, hotspot->box.center().toPoint());
}

/// Step n has an interval of n µs.
std::string stepTable(int steps)
{
    std::string csv = "step_num,start_point,total,iteration_interval,fp_and_bp,tail\n";
    for (int step = 1; step <= steps; ++step)
        csv += QStringLiteral("%1,0,%2,%3,2000,1000\n")
                   .arg(step)
                   .arg(3000 + 100 * step)
                   .arg(100 * step)
                   .toStdString();
    return csv;
}

} // namespace

class OverviewPagesTest : public QObject {
    Q_OBJECT

private slots:
    void theDemoFillsEveryCardAndLeadsToItsBottleneck()
    {
        WindowFixture fixture;
        fixture.openDemo();
        Page* page = fixture.showPage("overview");
        for (const char* card : {"step-trace-card", "input-card", "operators-card", "timeline-card"})
            QCOMPARE(panelOf(page, card).state(), State::Content);
        QCOMPARE(diagram<RankedList>(page, "top-types").rows().back().name, "Other");
        auto& flow = diagram<FlowDiagram>(page, "flow-diagram");
        QVERIFY(flow.stages()[0].atFault);
        QVERIFY(flow.hotspots()[0].text.contains("Raise num_parallel_workers above 4."));

        link(page, "input-card", "Show rank 0").click();
        fixture.settle();
        QVERIFY(!flow.stages()[0].atFault);
        link(page, "input-card", "Rank 5 waits for data").click();
        fixture.settle();
        link(page, "input-card", "Details").click();
        QCOMPARE(fixture.bench().page(), "pipeline");
        QCOMPARE(fixture.bench().rank(), 5);
    }

    void thePipelinePageChartsWhatIsClicked()
    {
        WindowFixture fixture;
        fixture.openDemo();
        fixture.bench().setRank(5);
        Page* page = fixture.showPage("pipeline");
        auto& tree = diagram<TreeDiagram>(page, "tree-diagram");
        QCOMPARE(tree.operatorAt(*tree.selected()), 3);
        QVERIFY(std::ranges::find(tree.hotspots(), QString("Map(id=3)"), &Hotspot::heading)
                    ->text.contains("over 75%"));

        click(tree, "Output queue of Shuffle(id=4)");
        fixture.settle();
        QVERIFY(fixture.says("→ Map(id=3)"));
        QTest::keyClick(&tree, Qt::Key_Right);
        QCOMPARE(tree.operatorAt(*tree.selected()), 3);

        click(diagram<FlowDiagram>(page, "flow-diagram"), "Device queue");
        auto* grid = static_cast<ChartGrid*>(
            page->findChild<Chart*>("device-queue-chart")->parentWidget()->parentWidget()->parentWidget());
        QCOMPARE(grid->highlighted(), "device-queue-chart");

        page->findChild<QSpinBox*>("first-batch")->setValue(3);
        QCOMPARE(page->findChild<QSpinBox*>("last-batch")->minimum(), 3);
    }

    void namesTheOperatorWhoseQueueRunsLow()
    {
        WindowFixture fixture;
        const auto node = [](int id, const char* type, int depth) {
            return Json{{"op_id", id},
                        {"op_type", type},
                        {"num_workers", 1},
                        {"children", id < 2 ? Json::array({id + 1}) : Json::array()},
                        {"metrics", {{"output_queue", {{"length", 10}, {"size", {depth, depth}}}}}}};
        };
        fixture.workspace.write(
            "job/pipeline_profiling_0.json",
            Json{{"sampling_interval", 1},
                 {"op_info", {node(0, "DeviceQueueOp", 0), node(1, "BatchOp", 0), node(2, "MnistOp", 9)}}}
                .dump());
        fixture.workspace.write("job/device_queue_profiling_0.txt",
                                "0 0 1 5 100\n0 1 1 1 100\n0 2 1 6 100\n1 16 1 0 100\n");
        fixture.open("job");
        QVERIFY(fixture.says("Batch(id=1) keeps its output queue 0% full"));
        Page* page = fixture.showPage("pipeline");
        QCOMPARE(diagram<FlowDiagram>(page, "flow-diagram").stages()[0].advice, "Raise prefetch_size.");
        QVERIFY(std::ranges::find(diagram<TreeDiagram>(page, "tree-diagram").hotspots(),
                                  QString("Batch(id=1)"), &Hotspot::heading)
                    ->text.contains("Raise prefetch_size."));
    }

    void countsTheTimeBeforeTheFirstKernelAsIdle()
    {
        WindowFixture fixture;
        const auto traceWithKernelAt = [](int start) {
            const auto slice = [](const char* name, int process, int begin) {
                return Json{{"ph", "X"}, {"name", name}, {"pid", process},
                            {"tid", 1},  {"ts", begin},  {"dur", 100 - begin}};
            };
            Json step = slice("ProfilerStep#1", 1, 0);
            step["cat"] = "cpu_op";
            Json kernel = slice("Add", 2, start);
            kernel["args"] = {{"Task Type", "AI_CORE"}};
            const Json device{
                {"ph", "M"}, {"name", "process_name"}, {"pid", 2}, {"args", {{"name", "Ascend Hardware"}}}};
            return Json::array({device, step, kernel}).dump();
        };
        fixture.open(fixture.workspace.write("late/trace_view.json", traceWithKernelAt(40)));
        QVERIFY(fixture.says("100 µs") && fixture.says("40.0%"));
        fixture.showPage("ranks");
        QVERIFY(fixture.says("40.0 µs lies before the first kernel"));
    }

    void eachCardHasItsOwnState()
    {
        WindowFixture fixture;
        fixture.workspace.write("job/step_trace_raw_0_detail_time.csv", stepTable(3));
        fixture.workspace.write("job/device_queue_profiling_0.txt", "<b>not a queue</b>\n");
        fixture.workspace.write("job/aicore_intermediate_1_type.csv",
                                "op_type,execution_time,execution_frequency\n<b>Add,1,1\n");
        fixture.open(fixture.workspace.path("job"));
        Page* page = fixture.showPage("overview");
        QCOMPARE(panelOf(page, "step-trace-card").state(), State::Content);
        QCOMPARE(panelOf(page, "input-card").state(), State::Failed);
        QVERIFY(panelOf(page, "input-card").text().contains("device_queue_profiling_0.txt"));
        QCOMPARE(panelOf(page, "operators-card").state(), State::NotRecorded);
        QVERIFY(panelOf(page, "operators-card").text().contains("aicore_intermediate_0_type.csv"));
        QVERIFY(!link(page, "timeline-card", "Export JSON").isEnabled());

        fixture.bench().setRank(1);
        fixture.settle();
        QCOMPARE(panelOf(page, "step-trace-card").state(), State::NotRecorded);
        QCOMPARE(panelOf(page, "input-card").state(), State::NotRecorded);
        QCOMPARE(diagram<RankedList>(page, "top-types").rows()[0].name, "<b>Add");
    }

    void showsTheAverageOrAnyOfManySteps()
    {
        WindowFixture fixture;
        fixture.workspace.write("job/step_trace_raw_0_detail_time.csv", stepTable(100'000));
        fixture.open(fixture.workspace.path("job"));
        Page* page = fixture.showPage("overview");
        auto& bars = diagram<Diagram>(page, "step-diagram");
        QVERIFY2(bars.hotspots()[0].text.startsWith("50.001"), qPrintable(bars.hotspots()[0].text));

        link(page, "step-trace-card", "Details").click();
        fixture.bench().setStep(7);
        fixture.settle();
        QCOMPARE(page->findChildren<Chart*>("phase-chart").size(), 3);
        QVERIFY(bars.hotspots()[0].text.startsWith("0.007"));

        const Path file = fixture.workspace.path("step.svg");
        fixture.answerFileDialog(file);
        QVERIFY(fixture.trigger("Step trace as"));
        fixture.settle();
        QVERIFY(readFile(file).contains("Step interval 7.00"));

        fixture.answerFileDialog(fixture.workspace.path("step.png"));
        QVERIFY(fixture.trigger("Step trace as"));
        fixture.settle();
        const QImage picture(pathText(fixture.workspace.path("step.png")));
        const QPoint origin(16, 24 + Theme::rowHeight()); // Past the margin and the caption.
        const QRect interval = bars.hotspots()[0].box.toRect().translated(origin);
        QCOMPARE(picture.pixelColor(QPoint(interval.left() + 4, interval.center().y()) * 2),
                 Theme::current().fill(Meaning::Input));
    }

    void exportsTheTimelineAndMindsporesFiles()
    {
        WindowFixture fixture;
        fixture.workspace.write("job/ascend_timeline_display_0.json",
                                R"([{"name":"Add-op1","ph":"X","pid":0,"tid":3,"ts":1,"dur":2}])");
        fixture.workspace.write("job/pipeline_profiling_0.json",
                                R"({"sampling_interval":1,"op_info":[{"op_id":0,"op_type":"MapOp"}]})");
        fixture.open("job");
        fixture.answerFileDialog(fixture.workspace.path("trace.json"));
        QVERIFY(fixture.trigger("Timeline as JSON"));
        fixture.settle();
        QVERIFY(readFile(fixture.workspace.path("trace.json")).contains("Add-op1"));

        fixture.showPage("pipeline");
        const Path folder = fixture.workspace.write("out/other", "").parent_path();
        fixture.answerFileDialog(folder);
        QVERIFY(fixture.trigger("MindSpore pipeline files"));
        fixture.settle();
        QVERIFY(readFile(folder / "minddata_pipeline_summary_0.csv").contains("Map(id=0)"));
    }
};

QTEST_MAIN(OverviewPagesTest)
#include "overview_pages_test.moc"
