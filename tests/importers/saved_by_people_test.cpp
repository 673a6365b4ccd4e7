#include "tests/support/traces.h"

using namespace stepscope;
using namespace stepscope::test;

// Declared first, because moc misreads raw strings.
class SavedByPeopleTest : public QObject {
    Q_OBJECT
private slots:
    void readsEditedJson_data();
    void readsEditedJson();
    void namesWhatIsWrongWithJson();
    void saysThatATableIsEmptyPackedOrRenamed();
    void passesOverARowOfTotals();
    void aRepeatedMarkPartsThousands();
    void readsAUnitAndNotesOtherWords();
    void readsHardwareCountersWithThousands();
    void findsMovedColumnsOfGpuKernels();
    void findsMovedColumnsOfFlops();
    void takesNoAddedColumnForTheTaskType();
};

namespace {

RunPtr openFile(const Workspace& workspace, std::string_view name, std::string_view text)
{
    workspace.write(name, text);
    return workspace.open("");
}

} // namespace

void SavedByPeopleTest::readsEditedJson_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QStringList>("notes");
    QTest::newRow("comments") << "// Monday\n{\"peak_mem\": /* GiB */ 1.5}" << QStringList();
    QTest::newRow("trailing comma") << R"({"peak_mem": 1.5, "list": [1,],})" << QStringList();
    QTest::newRow("padded text") << R"({"peak_mem": " 1.5 "})" << QStringList();
    QTest::newRow("NaN") << R"({"capacity": NaN, "peak_mem": 1.5})" << QStringList{"bare-word"};
    QTest::newRow("decimal comma") << R"({"peak_mem": 1,5})" << QStringList{"decimal-comma"};
}

void SavedByPeopleTest::readsEditedJson()
{
    QFETCH(QString, text);
    QFETCH(QStringList, notes);
    const Workspace workspace;
    const RunPtr run = openFile(workspace, "memory_usage_summary_0.json", text.toStdString());
    const Json memory = rows(run, "memory").at(0);
    COMPARE_JSON(memory.at("peak_allocated_bytes"), 3 << 29);
    COMPARE_JSON(memory.at("capacity_bytes"), nullptr);
    QStringList kinds;
    std::ranges::transform(noteKinds(run), std::back_inserter(kinds), toQString);
    QCOMPARE(kinds, notes);
}

void SavedByPeopleTest::namesWhatIsWrongWithJson()
{
    const std::map<std::string, std::string> causes = {{"\n", "empty"},
                                                       {R"({"FLOPs": 1)", "ends before"},
                                                       {"words", "not valid JSON"},
                                                       {R"({"FLOPs": 1} and more)", "not valid JSON"},
                                                       {"[NaN," + std::string(300, '['), "nest more than"}};
    for (const auto& [text, cause] : causes) {
        const Workspace workspace;
        const std::string failure = failureOf(workspace, workspace.write("flops_summary_0.json", text));
        QVERIFY2(failure.contains(cause), failure.c_str());
    }
}

void SavedByPeopleTest::saysThatATableIsEmptyPackedOrRenamed()
{
    const Workspace workspace;
    COMPARE_JSON(noteKinds(openFile(workspace, "kernel_details.csv", "")), Json::array({"empty"}));
    QVERIFY(failureOf(workspace, workspace.write("run.7z", "7z\xBC\xAF")).contains("Unpack it first"));
    QVERIFY(
        failureOf(workspace, workspace.write("copy (1).csv", "Name,Type")).contains("known by the names"));
}

void SavedByPeopleTest::passesOverARowOfTotals()
{
    const Workspace workspace;
    const RunPtr run = openFile(workspace, "ASCEND_PROFILER_OUTPUT/static_op_mem.csv",
                                "Device_id,Op Name,Graph ID,Node Index Start,Node Index End,Size(KB)\n"
                                "0,A,1,0,1,0.5\n0,B,1,1,2,1\nTotal,,2,1,3,1.5\n");
    const Json memory = rows(run, "memory");
    QCOMPARE(memory.size(), 1U);
    COMPARE_JSON(memory[0]["peak_allocated_bytes"], 1536);
}

void SavedByPeopleTest::aRepeatedMarkPartsThousands()
{
    for (const char* table :
         {"step_num;start_point;total;iteration_interval;fp\n1;1.000.000;12.345;1.000;11.345",
          "step_num|start_point|total|iteration_interval|fp\n1|1,000,000|12,345|1,000|11,345"}) {
        const Workspace workspace;
        const RunPtr run = openFile(workspace, "step_trace_raw_0_detail_time.csv", table);
        COMPARE_JSON(rows(run, "step-trace").at(0)["total_us"], 123.45);
    }
}

void SavedByPeopleTest::readsAUnitAndNotesOtherWords()
{
    const Workspace workspace;
    const RunPtr run = openFile(workspace, "kernel_details.csv",
                                "Name,Start Time(us),Duration(us),Wait Time(us)\n"
                                "a,0,1.5 us,2us\nb,10,1.5,2 ms\nc,20,1.5,N/A\n");
    const Json kernels = rows(run, "compute-detail");
    COMPARE_JSON((Json{kernels.at(0)["duration_us"], kernels[0]["wait_us"], kernels[1]["wait_us"]}),
                 {1.5, 2.0, 8.5}); // The last is computed from the starts.
    const Json note = rows(run, "notes").at(0);
    COMPARE_JSON((Json{note["count"], note["kind"]}), {1, "bad-number"});
}

void SavedByPeopleTest::readsHardwareCountersWithThousands()
{
    for (const char* table : {"Name,Start Time(us),Duration(us),aic_total_cycles\na,0,1.5,\"12,973,092\"\n",
                              "Name;Start Time(us);Duration(us);aic_total_cycles\na;0;1,5;12.973.092\n",
                              "Name;Start Time(us);Duration(us);aic_total_cycles\na;0;1,5;12 973 092\n"}) {
        const Workspace workspace;
        const RunPtr run = openFile(workspace, "kernel_details.csv", table);
        COMPARE_JSON(rows(run, "operator-details").at(0).at("aic_total_cycles"), 12'973'092);
    }
}

void SavedByPeopleTest::findsMovedColumnsOfGpuKernels()
{
    const Workspace workspace;
    const RunPtr run =
        openFile(workspace, "gpu_activity_data_0.csv",
                 "total_duration(us),occurrences,min_duration(us),max_duration(us),name\n30,2,10,20,conv\n");
    const Json kernel = rows(run, "reported-operators").at(0);
    COMPARE_JSON((Json{kernel.at("count"), kernel.at("name"), kernel.at("total_us"), kernel.at("max_us"),
                       kernel.at("type")}),
                 {2, "conv", 30.0, 20.0, nullptr});
}

void SavedByPeopleTest::findsMovedColumnsOfFlops()
{
    for (const char* table :
         {"op_full_name,MFLOPs(10^6),GFLOPS(10^9),FLOPS utilization(%),remarks\nAdd-op1,1,2,3,slow\n",
          "FLOPS utilization,FLOPS,FLOPs,full_kernel_name\n3,2,1,Add-op1\n"}) {
        const Workspace workspace;
        workspace.write("aicore_intermediate_0_detail.csv", "full_op_name,execution_time\nAdd-op1,0.5\n");
        const Json op = rows(openFile(workspace, "flops_0.txt", table), "reported-operators").at(0);
        COMPARE_JSON((Json{op.at("mflop"), op.at("gflop_per_s"), op.at("utilization")}), {1, 2, 3});
    }
}

void SavedByPeopleTest::takesNoAddedColumnForTheTaskType()
{
    const Workspace workspace;
    const RunPtr run =
        openFile(workspace, "aicore_intermediate_0_detail.csv",
                 "full_op_name,execution_time,execution_frequency,remarks\nAdd-op1,0.5,2,slow\n");
    const Json op = rows(run, "reported-operators").at(0);
    COMPARE_JSON((Json{op.at("count"), op.value("task_type", Json("no such column"))}), {2, nullptr});
}

QTEST_GUILESS_MAIN(SavedByPeopleTest)
#include "saved_by_people_test.moc"
