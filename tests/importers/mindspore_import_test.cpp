#include "model/export/mindspore_files.h"
#include "model/rank/pipeline/cpu_use.h"
#include "model/rank/pipeline/input_flow.h"
#include "model/rank/pipeline/rules.h"
#include "model/rank/reported/missing_parts.h"
#include "model/rank/reported/reported_operators.h"
#include "model/rank/reported/timeline_figures.h"
#include "model/rank/steps/step_trace.h"
#include "resources/demo/job.h"
#include "resources/demo/writers.h"
#include "tests/support/workspace.h"

using namespace stepscope;
using namespace stepscope::test;

namespace {

constexpr std::string_view kStepHeader =
    "step_num,start_point,end_point,total,fp_point,bp_point,iteration_interval,fp_and_bp,tail\n";
constexpr std::string_view kTypes =
    "op_type,execution_time,execution_frequency,percent\nAdd,0.5,2,0.25\nMatMul,1.5,1,0.75\nTotal,2,3,1\n";

std::string stepTable(std::string_view rows)
{
    return std::string(kStepHeader).append(rows);
}

/// Each operator reads from the next.
std::string pipelineJson(const std::vector<std::pair<const char*, std::vector<int>>>& operators)
{
    Json list = Json::array();
    for (const auto& [type, depths] : operators) {
        Json op{
            {"op_id", list.size()}, {"op_type", type}, {"num_workers", 2}, {"children", {list.size() + 1}}};
        if (!depths.empty())
            op["metrics"]["output_queue"] = {{"size", depths}, {"length", 1000}};
        list.push_back(op);
    }
    return Json{{"sampling_interval", 10}, {"op_info", list}}.dump();
}

const Rank& firstRank(const RunPtr& run)
{
    return *run->ranks.front().rank;
}

} // namespace

class MindsporeImportTest : public QObject {
    Q_OBJECT

private slots:
    void listsDevicesByNumber()
    {
        const Workspace workspace;
        for (const std::string device : {"10", "2"})
            workspace.write("job/profiler/aicore_intermediate_" + device + "_type.csv", kTypes);
        workspace.write("job/profiler/profiler_info_3.json", R"({"context_mode": "pynative"})");
        const RunPtr run = workspace.open("job");
        const Json ranks = rows(run, "ranks");
        COMPARE_JSON((Json{ranks[0]["rank"], ranks[1]["rank"], ranks[2]["rank"], ranks[0]["source"],
                           ranks[1]["source"]}),
                     {2, 3, 10, "mindspore", "mindspore"});
        QVERIFY(whyMissing(*run->find(3)->rank, ProfilePart::StepTrace)->text().contains("PyNative"));
        QVERIFY(whyMissing(*run->find(2)->rank, ProfilePart::StepTrace)
                    ->text()
                    .contains("step_trace_raw_2_detail_time.csv"));
        COMPARE_JSON(rows(run, "operator-types")[0]["percent"], 75);
    }

    void tellsTheStoredAverageFromAStep_data()
    {
        QTest::addColumn<QByteArray>("lastRow");
        QTest::addColumn<int>("steps");
        QTest::newRow("dash") << QByteArray("-,0,0,0,0,0,0,0,0") << 1;
        QTest::newRow("zero") << QByteArray("0,0,0,0,0,0,12,0,0") << 1;
        QTest::newRow("cut after a row") << QByteArray("2,1100,1500,400,1200,1300,100,100,200") << 2;
        QTest::newRow("cut within a number") << QByteArray("2,1100,1500,400,1200,1300,100,100,20") << 1;
        QTest::newRow("numbers start again") << QByteArray("1,1100,1500,400,1200,1300,100,100,200") << 2;
    }

    void tellsTheStoredAverageFromAStep()
    {
        QFETCH(QByteArray, lastRow);
        QFETCH(int, steps);
        const Workspace workspace;
        workspace.write("step_trace_raw_0_detail_time.csv",
                        stepTable("1,100,1100,1000,100,900,0,800,200\n" + lastRow.toStdString()));
        const Json trace = rows(workspace.open(workspace.path()), "step-trace");
        QCOMPARE(int(trace.size()), steps);
        COMPARE_JSON(trace.back()["step"], steps);
        QCOMPARE(nanosOf(trace[0]["total_us"]), 10'000);
    }

    void aBadFileCostsOnlyItsOwnCard_data()
    {
        QTest::addColumn<QByteArray>("operators");
        QTest::addColumn<QString>("reason");
        QTest::newRow("cycle") << QByteArray(R"([{"op_id":0,"children":[1]},{"op_id":1,"children":[0]}])")
                               << "cycle";
        QTest::newRow("twins") << QByteArray(R"([{"op_id":0},{"op_id":0}])") << "the id 0";
        QTest::newRow("no root") << QByteArray(R"([{"op_id":1}])") << "no operator";
        QTest::newRow("empty") << QByteArray("[]") << "op_info";
        QTest::newRow("cut") << QByteArray("[{") << "";
    }

    void aBadFileCostsOnlyItsOwnCard()
    {
        QFETCH(QByteArray, operators);
        QFETCH(QString, reason);
        const Workspace workspace;
        workspace.write("pipeline_profiling_0.json",
                        R"({"sampling_interval":10,"op_info":)" + operators.toStdString() + "}");
        QVERIFY(workspace.open(workspace.path())->ranks[0].error.contains("pipeline_profiling_0.json"));

        workspace.write("aicore_intermediate_0_type.csv", kTypes);
        const RunPtr run = workspace.open(workspace.path());
        const auto missing = whyMissing(firstRank(run), ProfilePart::Pipeline);
        QVERIFY(missing->failed);
        QVERIFY2(missing->text().startsWith("pipeline_profiling_0.json") && missing->text().contains(reason),
                 qPrintable(missing->text()));
        QCOMPARE(rows(run, "operator-types").size(), 2U);
        QCOMPARE(rows(run, "notes").size(), 1U);
    }

    void countsQueuesAndSkipsBadLines()
    {
        const Workspace workspace;
        workspace.write("device_queue_profiling_0.txt",
                        "1 4 2 4\r\n\r\n1 4 1 0\r\nnoise\r\n0 7 1 1\r\n1 4 3 2\r\n1 4 4 2\r\n");
        workspace.write("minddata_getnext_profiling_0.txt",
                        "GetNext 10 30 0\nOther 1 2 0\n\nGetNext 40 100\n");
        const RunPtr run = workspace.open(workspace.path());
        const Json queues = rows(run, "queues");
        COMPARE_JSON((Json{queues[0]["empty"], queues[0]["full"], queues[0]["total"], queues[0]["warning"]}),
                     {1, 1, 4, nullptr});
        COMPARE_JSON((Json{queues[1]["empty"], queues[1]["full"], queues[1]["total"], queues[1]["warning"]}),
                     {1, nullptr, 1, "data_transmission"});
        QCOMPARE(nanosOf(queues[1]["mean_wait_us"]), 40);
        COMPARE_JSON(rows(run, "notes")[0]["count"], 2);
    }

    void limitsAreStrict()
    {
        QCOMPARE(roundTo(90.625, 2), 90.62);
        QCOMPARE(warningOf({.host = QueueCounts{3, 0, 10}}), QueueWarning::None);
        QCOMPARE(warningOf({.host = QueueCounts{4, 0, 13}}), QueueWarning::DataProcessing);
        QCOMPARE(warningOf({.host = QueueCounts{0, 0, 0}}), QueueWarning::None);

        // In binary, 80.4 less 30.4 is a little over 50.
        const Workspace workspace;
        workspace.write("pipeline_profiling_0.json",
                        pipelineJson({{"MapOp", {304}}, {"RepeatOp", {}}, {"Source", {804}}}));
        workspace.write("pipeline_profiling_1.json",
                        pipelineJson({{"MapOp", {303}}, {"RepeatOp", {}}, {"Source", {804}}}));
        const Json found = rows(workspace.open(workspace.path()), "bottlenecks");
        QCOMPARE(found.size(), 1U);
        COMPARE_JSON((Json{found[0]["rank"], found[0]["rule"], found[0]["operator"]}),
                     {1, "queue_drop", "Map(id=0)"});
    }

    void readsBackWhatItExports()
    {
        const Workspace workspace;
        workspace.write(
            "raw/pipeline_profiling_4.json",
            pipelineJson(
                {{"DataQueueOp", {}}, {"RepeatOp", {}}, {"MapOp", {0, 0, 1}}, {"Source", {990, 999}}}));
        workspace.write(
            "raw/minddata_cpu_utilization_4.json",
            R"({"cpu_processor_num":8,"op_info":[{"op_id":2,"metrics":{"user_utilization":[180],"sys_utilization":[10]}}]})");
        const RunPtr original = workspace.open("raw");
        ExportFolder folder(workspace.path("derived"), [](const Path&) {});
        const std::vector<Path> files = exportMindsporeFiles(*original, {}, folder);
        QCOMPARE(files.size(), 3U);
        COMPARE_JSON(Json::parse(readFile(files[1]))["bottleneck_warning"], Json::array({"Map(id=2)"}));
        // With all three files, without the JSON, and from the summary's CSV alone.
        for (const Path& unused : {files[1], files[0], files[2]}) {
            const RunPtr derived = workspace.open("derived");
            COMPARE_JSON(rows(derived, "pipeline-summary"), rows(original, "pipeline-summary"));
            COMPARE_JSON(rows(derived, "bottlenecks"), rows(original, "bottlenecks"));
            std::filesystem::remove(unused);
        }
    }

    void givesEachCpuSampleToTheLastBatchBeforeIt()
    {
        const CpuUse use{.times = {10, 20, 30, 40}, .idle = {1, 2, 3, 4}};
        const std::vector<BatchValue> batches{{101, 0, 20}, {102, 0, 35}};
        const auto range = [&](std::size_t first, std::size_t last) {
            const SampleRange samples = *samplesOfBatches(use, batches, first, last);
            return std::vector{samples.begin, samples.end};
        };
        QCOMPARE(range(0, 0), (std::vector<std::size_t>{0, 1}));
        QCOMPARE(range(1, 1), (std::vector<std::size_t>{1, 3}));
        QCOMPARE(range(1, 2), (std::vector<std::size_t>{1, 4}));
        QVERIFY(!samplesOfBatches(use, std::vector<BatchValue>{{1, 0}}, 0, 1));
        QCOMPARE((CpuUse::Split{{1, 2, 3}, {10}}).sum(), (CpuSeries{1, 2, 13}));
    }

    void tellsTheFlopsLayoutsApart()
    {
        const Workspace workspace;
        const std::array tables{"name,a,b,c\nNet/Add-op1,1,2,3\n", "name,a,b,c,d\nNet/Add-op1,1,2,3,4\n"};
        for (const std::string device : {"0", "1"}) {
            workspace.write("aicore_intermediate_" + device + "_detail.csv",
                            "full_op_name,execution_time\nNet/Add-op1,0.25\n");
            workspace.write("flops_" + device + ".txt", tables[std::stoul(device)]);
        }
        const RunPtr run = workspace.open(workspace.path());
        const ReportedOperator whole = firstRank(run).result<ReportedOperators>()->all[0];
        const ReportedOperator split = run->find(1)->rank->result<ReportedOperators>()->all[0];
        QCOMPARE(whole.type, "Add");
        QCOMPARE(whole.flops.utilizationPercent, 3);
        QCOMPARE(split.vectorFlops.megaFlop, 3);
        QCOMPARE(split.flops.gigaFlopPerSecond, 6);
        QVERIFY(!split.flops.utilizationPercent);
    }

    void readsTheDisplayTimeline()
    {
        const Workspace workspace;
        workspace.write("ascend_timeline_summary_0.json", R"({"total_time":99999,"num_of_ops":99})");
        workspace.write("ascend_timeline_display_0.json", R"([
            {"name":"1","ph":"X","pid":0,"tid":100000,"ts":10,"dur":100},
            {"name":"Default","ph":"X","pid":0,"tid":100001,"ts":10,"dur":50,"scope_level":0},
            {"name":"Add-op1","ph":"X","pid":0,"tid":"3","ts":10,"dur":20},
            {"name":"Add-op1","ph":"X","pid":0,"tid":"3","ts":40,"dur":20},
            {"name":"GetNext","ph":"X","pid":9000,"tid":3,"ts":60,"dur":5},
            {"name":"AllReduce-op2","ph":"X","pid":10000,"tid":8,"ts":50,"dur":40},
            {"name":"Free","ph":"X","pid":12000,"tid":8002,"ts":90,"dur":20}])");
        const RunPtr run = workspace.open(workspace.path());
        COMPARE_JSON(rows(run, "timeline-summary")[0],
                     {{"rank", 0}, {"total_ms", 0.045}, {"streams", 2}, {"operators", 2}, {"executions", 3}});
        const Json step = rows(run, "steps")[0];
        COMPARE_JSON((Json{step["step"], step["span_us"], step["computing_us"], step["not_overlapped_us"]}),
                     {1, 100.0, 45.0, 25.0});
        QCOMPARE(firstRank(run).result<TimelineSummary>()->scopeTracks.size(), 1U);
    }

    void marksTheStarvedRankInEveryFormat()
    {
        const demo::Simulation simulation(
            {.dataParallel = 2, .plants = {{.cause = demo::Cause::SlowRankInput, .share = 0.3, .rank = 1}}});
        for (const demo::Format format :
             {demo::Format::Kineto, demo::Format::Ascend, demo::Format::MindSpore}) {
            const Workspace workspace;
            demo::writeRun(simulation, format, workspace.path("run"));
            const RunPtr run = workspace.open("run");
            QCOMPARE(run->ranks.size(), 2U);
            QVERIFY(std::ranges::none_of(inputFlow(firstRank(run)), &FlowStage::atFault));
            QVERIFY(inputFlow(*run->ranks[1].rank).at(0).atFault);
            const auto interval = [&run](int rank) {
                return double(run->find(rank)->rank->result<AverageStep>()->figures.times.interval);
            };
            const auto cost = double(simulation.truth().costPerStep);
            QVERIFY(std::abs(interval(1) - interval(0) - cost) < 0.1 * cost);
        }
    }

    void opensARankFolderFromAnyLevel()
    {
        const Workspace workspace;
        const std::string folder = "run/node_1_20250301120000000_ascend_ms";
        workspace.write(folder + "/profiler_info_6.json", "{}");
        workspace.write(folder + "/FRAMEWORK/device_queue_profiling_6.txt", "1 4 1 0\n");
        workspace.write(
            folder + "/ASCEND_PROFILER_OUTPUT/trace_view.json",
            R"x([{"name":"Dataset::MapOp(2)::Get","ph":"X","pid":1,"tid":1,"ts":"5","dur":1.5,"args":{"custom_info":{"Z":"a::b","A":"it's"}}}])x");
        for (const std::string& path : {std::string("run"), folder, folder + "/ASCEND_PROFILER_OUTPUT"}) {
            const RunPtr run = workspace.open(path);
            QCOMPARE(run->ranks.size(), 1U);
            COMPARE_JSON(rows(run, "queues")[0]["rank"], 6);
            COMPARE_JSON(rows(run, "dataset")[0]["custom_info"], R"({'Z': 'a::b', 'A': "it's"})");
            QVERIFY(rows(run, "notes").empty());
        }
    }
};

QTEST_GUILESS_MAIN(MindsporeImportTest)
#include "mindspore_import_test.moc"
