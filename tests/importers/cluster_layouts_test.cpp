#include "model/store/sqlite.h"
#include "tests/support/traces.h"

using namespace stepscope;
using namespace stepscope::test;

class ClusterLayoutsTest : public QObject {
    Q_OBJECT
private slots:
    void aDatabaseGivesWhatTheTextGives();
    void aDamagedDatabaseCostsOnlyItself();
    void slicesAreOneFileAndTheNewestExportWins();
    void severalDevicesInOneFolderAreRanks();
    void repeatedCapturesAreOneRank();
    void groupsWithTheSameLastDigitsStayApart();
    void aClusterDatabaseStandsAlone();
    void aClusterSummaryFillsInForAbsentRanks();
    void msprofMemoryIsInKilobytes();
    void librariesReserveMemoryToo();
    void mindsporePlansItsMemoryByOperator();
};

namespace {

const std::string kProf = "PROF_000001_20250101000000000_A/";
const std::string kOutput = kProf + "mindstudio_profiler_output/";
constexpr int kHardware = (4242 << 10) + (13 << 5);

/// The values under `keys`, row after row.
Json valuesOf(const RunPtr& run, const char* report, std::initializer_list<const char*> keys,
              const Scope& scope = {})
{
    Json values = Json::array();
    for (const Json& row : rows(run, report, scope)) {
        for (const char* key : keys)
            values.push_back(row.at(key));
    }
    return values;
}

void writeDatabase(const Workspace& workspace, const std::string& name, const char* sql)
{
    Database(workspace.write(name, ""), Database::Mode::Private).execute(sql);
}

Json processName(int pid, const char* name)
{
    return {{"ph", "M"}, {"name", "process_name"}, {"pid", pid}, {"args", {{"name", name}}}};
}

Json task(int pid, const char* name, int start, int duration)
{
    return {{"ph", "X"},
            {"name", name},
            {"pid", pid},
            {"tid", 2},
            {"ts", start},
            {"dur", duration},
            {"args", {{"Task Type", "AI_CORE"}}}};
}

Json launch(const char* phase, int pid, int time)
{
    return {{"ph", phase},      {"cat", "HostToDevice"},
            {"name", "launch"}, {"id", 1},
            {"pid", pid},       {"tid", 2},
            {"ts", time},       {"bp", "e"}};
}

// The kernel runs after the host has left the step that launched it.
constexpr const char* kExport = R"(
CREATE TABLE STRING_IDS(id, value);
INSERT INTO STRING_IDS VALUES (1, 'MatMul1'), (2, 'MatMul'), (3, 'AI_CORE'), (4, 'KERNEL_AICORE'), (5, 'hcom_allReduce__128_0_1'),
    (6, 'group_name_19'), (7, 'aten::mm'), (8, 'launch'), (9, 'PTA'), (10, '"2,3"'), (11, 'hcom_allReduce_');
CREATE TABLE RANK_DEVICE_MAP(rankId, deviceId); INSERT INTO RANK_DEVICE_MAP VALUES (2, 4);
CREATE TABLE STEP_TIME(id, startNs, endNs); INSERT INTO STEP_TIME VALUES (3, 1000, 9000);
CREATE TABLE PYTORCH_API(startNs TEXT, endNs TEXT, globalTid, connectionId, name, type);
INSERT INTO PYTORCH_API VALUES (2000, 3000, 1, 0, 7, 50001), (4000, 5000, 1, 1, 7, 50001);
CREATE TABLE CONNECTION_IDS(id, connectionId); INSERT INTO CONNECTION_IDS VALUES (0, 70), (1, 71);
CREATE TABLE TASK(startNs, endNs, deviceId, connectionId, globalTaskId, taskType, streamId);
INSERT INTO TASK VALUES (10000, 14000, 4, 70, 0, 4, 2);
CREATE TABLE COMPUTE_TASK_INFO(globalTaskId, name, opType, taskType, block_dim, inputShapes);
INSERT INTO COMPUTE_TASK_INFO VALUES (0, 1, 2, 3, 24, 10);
CREATE TABLE COMMUNICATION_OP(opId, opName, opType, startNs, endNs, connectionId, groupName);
INSERT INTO COMMUNICATION_OP VALUES (0, 5, 11, 13000, 20000, 71, 6);
CREATE TABLE MEMORY_RECORD(component, timestamp, totalAllocated, totalReserved, deviceId);
INSERT INTO MEMORY_RECORD VALUES (9, 2500, 1048576, 2097152, 4);
CREATE TABLE META_DATA(name, value);
INSERT INTO META_DATA VALUES ('parallel_group_info', '{"group_name_19": {"group_name": "pp", "group_rank": 1, "global_ranks": [0, 2]}}');
PRAGMA journal_mode = WAL;
)";

void writeTextExport(const Workspace& workspace, const std::string& folder, int step, int start)
{
    const std::string output = folder + "/ASCEND_PROFILER_OUTPUT/";
    const auto time = [start](int offset) { return std::to_string(start + offset); };
    workspace.write(folder + "/profiler_info_2.json", "{}");
    workspace.write(
        folder + "/profiler_metadata.json",
        R"({"parallel_group_info": {"group_name_19": {"group_name": "pp", "group_rank": 1, "global_ranks": [0, 2]}}})");
    workspace.write(
        output + "kernel_details.csv",
        "Step Id,Device_id,Name,Type,Accelerator Core,Start Time(us),Duration(us),Block Dim,Input Shapes\n" +
            std::to_string(step) + ",4,MatMul1,MatMul,AI_CORE," + time(0) + ",4,24,\"\"\"2,3\"\"\"\n" +
            std::to_string(step) + ",4,hcom_allReduce__128_0_1,hcom_allReduce_,COMMUNICATION," + time(3) +
            ",7,N/A,N/A\n");
    workspace.write(output + "memory_record.csv",
                    "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB),Device Type\nPTA," +
                        time(1) + ",1,2,NPU:4\n");
    workspace.write(output + "operator_memory.csv",
                    "Name,Size(KB),Allocation Time(us),Release Time(us),Device Type\naten::mm,1024," +
                        time(1) + ",,NPU:0\n");
}

} // namespace

void ClusterLayoutsTest::aDatabaseGivesWhatTheTextGives()
{
    const Workspace workspace;
    writeTextExport(workspace, "text", 3, 10);
    writeDatabase(workspace, "db/ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler.db", kExport);
    const RunPtr text = workspace.open("text");
    const RunPtr database = workspace.open("db");
    const auto compare = [&](const char* report, std::initializer_list<const char*> keys) {
        QVERIFY(!valuesOf(text, report, keys).empty());
        COMPARE_JSON(valuesOf(database, report, keys), valuesOf(text, report, keys));
    };
    compare("steps", {"rank", "step", "span_us", "computing_us", "not_overlapped_us", "overlapped_us"});
    compare("compute-detail",
            {"step", "core", "name", "type", "start_ns", "duration_us", "block_num", "input_shapes"});
    compare("collectives", {"step", "name", "group", "missing", "transfer_us"});
    compare("memory", {"device", "peak_allocated_bytes", "peak_reserved_bytes"});
    compare("balance", {"stage", "pipeline_group"});
    COMPARE_JSON(valuesOf(database, "groups", {"group", "group_id"}),
                 Json::array({"pp", "3985310405473756128"}));
    QCOMPARE(std::ranges::distance(
                 std::filesystem::directory_iterator(workspace.path("db/ASCEND_PROFILER_OUTPUT"))),
             1);
}

void ClusterLayoutsTest::aDamagedDatabaseCostsOnlyItself()
{
    const Workspace workspace;
    const std::string name = "/ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler_2.db";
    workspace.write("alone" + name, std::string(2000, 'x'));
    QVERIFY(failureOf(workspace, "alone").contains("not a database"));
    writeTextExport(workspace, "both", 3, 10);
    workspace.write("both" + name, std::string(2000, 'x'));
    const RunPtr run = workspace.open("both");
    COMPARE_JSON(valuesOf(run, "ranks", {"rank", "kernels"}), {2, 2});
    COMPARE_JSON(valuesOf(run, "notes", {"kind", "count"}), Json::array({"unreadable-file", 1}));
}

void ClusterLayoutsTest::slicesAreOneFileAndTheNewestExportWins()
{
    const Workspace workspace;
    const std::string header = "Device_id,Op Name,Task Type,Task Start Time(us),Task Duration(us)\n";
    workspace.write(kOutput + "op_summary_20250101000000.csv", header + "0,Old,AI_CORE,100,5\n");
    workspace.write(kOutput + "op_summary_slice_0_20250102000000.csv", header + "0,A,AI_CORE,100,5\n");
    workspace.write(kOutput + "op_summary_slice_1_20250102000001.csv", header + "0,B,AI_CORE,200,5\n");
    workspace.write(kOutput + "msprof_20250101000000.json",
                    Json::array({task(kHardware, "Old", 100, 5)}).dump());
    workspace.write(
        kOutput + "msprof_slice_0_20250102000000.json",
        Json{processName(kHardware, "Ascend Hardware"), task(kHardware, "A", 100, 5), launch("s", 64, 190)}
            .dump());
    workspace.write(kOutput + "msprof_slice_1_20250102000000.json",
                    Json{task(kHardware, "B", 200, 5), launch("f", kHardware, 200)}.dump());
    const RunPtr run = workspace.open(kProf);
    COMPARE_JSON(valuesOf(run, "ranks", {"slices", "flows"}), {2, 1});
    COMPARE_JSON(valuesOf(run, "compute-detail", {"name"}), Json::array({"A", "B"}));
    COMPARE_JSON(valuesOf(run, "gaps", {"cause"}), {"host"});
}

void ClusterLayoutsTest::severalDevicesInOneFolderAreRanks()
{
    const Workspace workspace;
    workspace.write(
        kOutput + "op_summary_20250101000000.csv",
        "Device_id,Op Name,Task Type,Task Start Time(us),Task Duration(us)\n2,A,AI_CORE,100,5\n3,B,AI_CORE,101,7\n");
    workspace.write(kOutput + "msprof_20250101000000.json",
                    Json{processName(kHardware + 2, "Ascend Hardware"),
                         processName(kHardware + 3, "Ascend Hardware"), task(kHardware + 2, "A", 100, 5),
                         task(kHardware + 3, "B", 101, 7)}
                        .dump());
    COMPARE_JSON(valuesOf(workspace.open(kProf), "ranks", {"rank", "device", "slices", "kernels"}),
                 {2, 2, 1, 1, 3, 3, 1, 1});
    workspace.write(kProf + "device_2/info.json.2", R"({"rank_id": 10, "hostname": "node"})");
    workspace.write(kProf + "device_3/info.json.3", R"({"rank_id": -1, "hostname": "node"})");
    const RunPtr run = workspace.open(kProf);
    COMPARE_JSON(valuesOf(run, "ranks", {"rank", "device", "host"}), {3, 3, "node", 10, 2, "node"});
    COMPARE_JSON(valuesOf(run, "compute-detail", {"name"}), Json::array({"B", "A"}));
}

void ClusterLayoutsTest::repeatedCapturesAreOneRank()
{
    const Workspace workspace;
    writeTextExport(workspace, "run/first_ascend_pt", 3, 10);
    writeTextExport(workspace, "run/second_ascend_pt", 8, 1000);
    const RunPtr run = workspace.open("run");
    COMPARE_JSON(valuesOf(run, "collectives", {"step", "group"}), {3, "pp", 8, "pp"});
    COMPARE_JSON(rows(run, "idle"), Json::array());
    COMPARE_JSON(valuesOf(run, "memory-steps", {"device", "step"}), {"NPU:4", 3, "NPU:4", 8});
    COMPARE_JSON(valuesOf(run, "memory-blocks", {"bytes"}, {.options = {{"at", "0.995"}}}), {1 << 20});
}

void ClusterLayoutsTest::groupsWithTheSameLastDigitsStayApart()
{
    const Workspace workspace;
    const auto listed = [](int start) {
        return Json{
            {"Communication Time Info", {{"Start Timestamp(us)", start}, {"Elapse Time(ms)", 0.005}}}};
    };
    const std::string name = "hcom_allReduce__123_0_1";
    workspace.write("run/kernel_details.csv", "Name,Accelerator Core,Start Time(us),Duration(us)\n" + name +
                                                  ",HCCL,100,5\n" + name + ",HCCL,200,5\n");
    workspace.write(
        "run/communication.json",
        Json{{"step", {{"collective", {{name + "@9123", listed(100)}, {name + "@7123", listed(200)}}}}}}
            .dump());
    COMPARE_JSON(valuesOf(workspace.open("run"), "collective-ranks", {"group_id"}),
                 Json::array({"9123", "7123"}));
}

void ClusterLayoutsTest::aClusterDatabaseStandsAlone()
{
    const Workspace workspace;
    writeDatabase(workspace, "cluster_analysis_output/cluster_analysis.db", R"sql(
CREATE TABLE ClusterStepTraceTime(step, type, "index", computing, communication_not_overlapped, overlapped, free, bubble, dp_index, pp_index, tp_index);
INSERT INTO ClusterStepTraceTime VALUES ('2', 'rank', '0', 10.5, 3, 1, 2, 0, 0, 0, 0), ('2', 'rank', '1', 12, 1, 1, 2.5, 0.5, 0, 1, 0),
    ('2', 'stage', '(0, 1)', 12, 3, 1, 2.5, 0.5, NULL, NULL, NULL);
CREATE TABLE ClusterCommunicationTime(step, rank_id, hccl_op_name, group_name, start_timestamp, elapsed_time);
INSERT INTO ClusterCommunicationTime VALUES ('step2', 0, 'hcom_allReduce__123_0_1', '9123', 100, 0.003), ('step2', 1, 'hcom_allReduce__123_0_1', '9123', 102, 0.001),
    ('step2', 0, 'Total Op Info', '9123', 0, 0.003);
CREATE TABLE ClusterCommunicationMatrix(step, hccl_op_name, group_name, src_rank, dst_rank, transport_type, transit_size, transit_time, op_name);
INSERT INTO ClusterCommunicationMatrix VALUES ('step2', 'allreduce-total', '9123', 0, 1, 'RDMA', 2, 0.1, ''),
    ('step2', 'allreduce-top1', '9123', 0, 1, 'RDMA', 2, 0.1, 'hcom_allReduce__123_0_1');
CREATE TABLE CommunicationGroupMapping(type, rank_set, group_name, pg_name);
INSERT INTO CommunicationGroupMapping VALUES ('collective', '(0,1)', '9123', 'embd');
)sql");
    const RunPtr run = workspace.open("cluster_analysis_output");
    COMPARE_JSON(valuesOf(run, "balance", {"rank", "stage", "span_us", "bubble_us"}),
                 {0, 0, 15.5, 0.0, 1, 1, 15.5, 0.5});
    COMPARE_JSON(valuesOf(run, "collectives", {"group", "awaited_rank", "wait_us"}), {"embd", 1, 2.0});
    COMPARE_JSON(valuesOf(run, "links", {"link", "type", "bandwidth_gbps"}), {"0-1", "RDMA", 20});
}

void ClusterLayoutsTest::aClusterSummaryFillsInForAbsentRanks()
{
    const Workspace workspace;
    writeTextExport(workspace, "run/host/rank2_ascend_pt", 3, 10);
    workspace.write(
        "run/cluster_analysis_output/cluster_step_trace_time.csv",
        "Step,Type,Index,Computing,Communication(Not Overlapped),Overlapped,Free\n3,rank,0,1,1,0,1\n3,rank,2,1,1,0,1\n");
    COMPARE_JSON(valuesOf(workspace.open("run"), "steps", {"rank", "reported", "computing_us"}),
                 {0, true, 1.0, 2, false, 4.0});
}

void ClusterLayoutsTest::msprofMemoryIsInKilobytes()
{
    const Workspace workspace;
    workspace.write(kOutput + "op_summary_20250101000000.csv",
                    "Op Name,Task Type,Task Start Time(us),Task Duration(us)\nA,AI_CORE,100,50\n");
    workspace.write(
        kOutput + "memory_record_20250101000000.csv",
        "Device_id,Component,Timestamp(us),Total Allocated(KB),Total Reserved(KB),Device\n0,GE,120,0,8,NPU:0\n0,GE,110,2,8,NPU:0\n");
    workspace.write(kOutput + "operator_memory_20250101000000.csv",
                    "Device_id,Name,Size(KB),Allocation Time(us),Duration(us)\n0,A,2,110,10\n");
    workspace.write(
        kOutput + "static_op_mem_20250101000000.csv",
        "Device_id,Op Name,Graph ID,Node Index Start,Node Index End,Size(KB)\n0,A,1,0,1,0.5\n0,B,1,1,2,1\n0,TOTAL,1,0,2,1.5\n");
    const RunPtr run = workspace.open(kProf);
    COMPARE_JSON(valuesOf(run, "memory", {"device", "peak_allocated_bytes"}),
                 {"NPU:0", 2048, "graph 1", 1536});
    COMPARE_JSON(valuesOf(run, "memory-blocks", {"operator", "released_ms"}),
                 {"A", 0.02, "B", nullptr, "A", nullptr});
}

void ClusterLayoutsTest::librariesReserveMemoryToo()
{
    const Workspace workspace;
    workspace.write("text/kernel_details.csv",
                    "Step Id,Name,Start Time(us),Duration(us)\n1,A,0,10\n2,A,20,10\n");
    workspace.write("text/npu_module_mem.csv",
                    "Component,Timestamp(us),Total Reserved(MB),Device\n"
                    "GE,5,1,NPU:0\nHCCL,15,2,NPU:0\nHCCL,5,3,NPU:0\nSLOG,5,0,NPU:0\n");
    writeDatabase(
        workspace, "database/ascend_pytorch_profiler.db",
        "CREATE TABLE TASK (startNs, endNs, deviceId, streamId); INSERT INTO TASK VALUES (0, 30000, 0, 2);"
        "CREATE TABLE ENUM_MODULE (id, name); INSERT INTO ENUM_MODULE VALUES (0, 'SLOG'), (3, 'HCCL'), (45, 'GE');"
        "CREATE TABLE NPU_MODULE_MEM (moduleId, timestampNs, totalReserved, deviceId);"
        "INSERT INTO NPU_MODULE_MEM VALUES (45, 5000, 1 << 20, 0), (3, 15000, 2 << 20, 0), (3, 5000, 3 << 20, 0), (0, 5000, 0, 0)");
    for (const char* folder : {"text", "database"}) {
        COMPARE_JSON(valuesOf(workspace.open(folder), "memory-components",
                              {"peak_reserved_bytes", "last_reserved_bytes", "component"}),
                     {3 << 20, 2 << 20, "HCCL", 1 << 20, 1 << 20, "GE"});
    }
    COMPARE_JSON(valuesOf(workspace.open("text"), "memory-components", {"peak_reserved_bytes"}, {.step = 2}),
                 {3 << 20, 1 << 20}); // The step starts where the first ends.
}

void ClusterLayoutsTest::mindsporePlansItsMemoryByOperator()
{
    const Workspace workspace;
    const Json weights{{"tensor_name", "weights"}, {"size", 0.5}, {"life_start", 0}};
    const Json output{{"tensor_name", "output"}, {"size", 1.0}, {"life_start", 1}, {"data_type", "Float16"}};
    workspace.write("profiler/memory_usage_summary_3.json",
                    Json{{"capacity", 6}, {"peak_mem", 1.5}, {"static_mem", 0.5}}.dump());
    workspace.write(
        "profiler/memory_usage_details_3.json",
        Json{{"0",
              {{"lines", {0.5, 1.5, 0.5}},
               {"nodes", {{{"node_id", 0}}, {{"node_id", 1}}, {{"node_id", 2}}}},
               {"breakdowns", {Json::array({weights}), {weights, output}, Json::array({weights})}}}}}
            .dump());
    const RunPtr run = workspace.open("profiler");
    COMPARE_JSON(valuesOf(run, "memory", {"rank", "peak_percent"}), {3, 25});
    COMPARE_JSON(valuesOf(run, "memory-blocks", {"operator", "first_node", "end_node"}),
                 {"output · Float16", 1, 2, "weights", 0, 3});
}

QTEST_GUILESS_MAIN(ClusterLayoutsTest)
#include "cluster_layouts_test.moc"
