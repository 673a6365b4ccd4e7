#include "model/rank/memory/memory.h"
#include "tests/support/torch_trace.h"
#include "tests/support/traces.h"
#include "tests/support/wire.h"

#include <format>

using namespace stepscope;
using namespace stepscope::test;

namespace {

/// One process, whose tables' names end in `id`. Its row ids differ from the system's numbers.
std::string rocpdTables(int id, std::string_view environment, bool hasKernels = true)
{
    return std::format(R"sql(
CREATE TABLE rocpd_string_{0}(id, string);
INSERT INTO rocpd_string_{0} VALUES (1, 'HIP_RUNTIME_API_EXT'), (2, 'hipLaunchKernel'), (3, 'MARKER_CORE_RANGE_API'),
    (4, 'roctxThreadRangeA'), (5, 'MEMORY_COPY_HOST_TO_DEVICE'), (6, 'hipMemcpyAsync');
CREATE TABLE rocpd_info_process_{0} AS SELECT 1 AS id, 50{0} AS pid, '{{"KEY":"hunter2"{1}}}' AS environment;
CREATE TABLE rocpd_info_thread_{0} AS SELECT 1 AS id, 77 AS tid;
CREATE TABLE rocpd_info_agent_{0}(id, type, type_index, product_name);
INSERT INTO rocpd_info_agent_{0} VALUES (0, 'CPU', 0, 'EPYC'), (4, 'GPU', {0}, 'AMD Instinct MI300X');
CREATE TABLE rocpd_info_kernel_symbol_{0} AS SELECT 9 AS id, 'Cijk_Ailk.kd' AS display_name;
CREATE TABLE rocpd_event_{0}(id, category_id, stack_id, correlation_id, extdata);
INSERT INTO rocpd_event_{0} VALUES (1, 3, 10, 0, '{{"message":"aten::mm, op_id = 1"}}'), (2, 1, 11, 0, '{{}}'), (3, 0, 11, 0, '{{}}'),
    (4, 1, 12, 0, '{{}}'), (5, 0, 12, 0, '{{}}');
CREATE TABLE rocpd_region_{0}(start, end, tid, name_id, event_id);
INSERT INTO rocpd_region_{0} VALUES (1000, 9000, 1, 4, 1), (2000, 3000, 1, 2, 2), (9500, 9900, 1, 6, 4);
CREATE TABLE rocpd_kernel_dispatch_{0} AS SELECT 10000 AS start, 60000 AS end, 4 AS agent_id, 0 AS stream_id, 9 AS kernel_id,
    3 AS event_id, 512 AS grid_size_x, 1 AS grid_size_y, 1 AS grid_size_z, 256 AS workgroup_size_x, 1 AS workgroup_size_y,
    1 AS workgroup_size_z WHERE {2};
CREATE TABLE rocpd_memory_copy_{0} AS SELECT 61000 AS start, 65000 AS end, 5 AS name_id, 0 AS src_agent_id, 4 AS dst_agent_id,
    5 AS event_id, 4096 AS size WHERE {2};
CREATE TABLE rocpd_memory_allocate_{0}(start, type, address, size, agent_id);
INSERT INTO rocpd_memory_allocate_{0} VALUES (1000, 'ALLOC', 64, 300, 4), (2000, 'FREE', 64, 0, NULL), (3000, 'ALLOC', 8, 200, 4);
)sql",
                       id, environment, hasKernels);
}

constexpr const char* kKernelTable =
    R"csv("Kind","Agent_Id","Queue_Id","Kernel_Name","Correlation_Id","Start_Timestamp","End_Timestamp"
"KERNEL_DISPATCH","Agent 4",1,"void gemm<1, 2>(int)",8,10000,60000
"KERNEL_DISPATCH","Agent 4",1,"__amd_rocclr_fillBufferAligned",9,60000,61000
)csv";
constexpr const char* kCallTable =
    R"csv("Domain","Function","Process_Id","Thread_Id","Correlation_Id","Start_Timestamp","End_Timestamp"
"HIP_RUNTIME_API","hipLaunchKernel",50,50,8,1000,2000
)csv";

} // namespace

class RocmTest : public QObject {
    Q_OBJECT
private slots:
    void launchesJoinOnTheStack()
    {
        const Workspace workspace;
        const RunPtr run =
            workspace.open(runSql(workspace.path("1_results.db"), rocpdTables(1, R"(,"RANK":"6")")));
        const Json kernels = rows(run, "kernels");
        COMPARE_JSON(valuesUnder(kernels, "name"), {"Cijk_Ailk", "Memcpy HtoD"});
        COMPARE_JSON(valuesUnder(kernels, "operator"), {"aten::mm", nullptr});
        COMPARE_JSON(valuesUnder(kernels, "rank"), {6, 6});
        COMPARE_JSON(rows(run, "ranks").at(0)["flows"], 2);
        COMPARE_JSON(rows(run, "ranks").at(0)["device_name"], "AMD Instinct MI300X");
        QCOMPARE(run->ranks.front().rank->result<MemoryUse>()->devices.at(0).peaks.allocated->bytes, 300);
        const std::string everything = everythingIn(run).dump();
        QVERIFY(everything.contains("[2,1,1]") && !everything.contains("hunter2"));
    }

    void aMergedDatabaseGivesItsProcesses()
    {
        const Workspace workspace;
        const RunPtr run = workspace.open(runSql(
            workspace.path("all.db"), rocpdTables(1, R"(,"RANK":"5")") + rocpdTables(2, R"(,"RANK":"4")")));
        COMPARE_JSON(valuesUnder(rows(run, "ranks"), "rank"), {4, 5});
        COMPARE_JSON(valuesUnder(rows(run, "ranks"), "device"), {2, 1});
    }

    void aLoadersFileAndOtherFormsAreNoRanks()
    {
        const Workspace workspace;
        runSql(workspace.path("run/1_results.db"), rocpdTables(1, R"(,"RANK":"0")"));
        runSql(workspace.path("run/2_results.db"), rocpdTables(2, R"(,"RANK":"0")", false));
        workspace.write("run/1_kernel_trace.csv", kKernelTable);
        const RunPtr run = workspace.open("run");
        COMPARE_JSON(valuesUnder(rows(run, "ranks"), "kernels"), Json::array({2}));
        QCOMPARE(run->companions.size(), 1U);
    }

    void tablesOfOnePrefixAreOneProcess()
    {
        const Workspace workspace;
        workspace.write("run/a_kernel_trace.csv", kKernelTable);
        workspace.write("run/a_hip_api_trace.csv", kCallTable);
        const Json kernels = rows(workspace.open("run"), "kernels");
        COMPARE_JSON(valuesUnder(kernels, "class"), {"matrix product", "copy"});
        COMPARE_JSON(valuesUnder(kernels, "launch_id"), {2, nullptr});
        COMPARE_JSON(rows(workspace.open("run/a_hip_api_trace.csv"), "kernels"), kernels);
    }

    void aTableOpensAsPeopleSaveIt()
    {
        const Workspace workspace;
        const Path saved = workspace.write(
            "saved.csv",
            "\xEF\xBB\xBFKernels\r\n\r\nagent id;kernel name;correlation id;start timestamp;end timestamp\r\n4;gemm;8;10000;60000\r\n\r\n");
        COMPARE_JSON(valuesUnder(rows(workspace.open(saved), "kernels"), "duration_us"), Json::array({50.0}));
    }

    void processesOfAnRpdFileAreRanks()
    {
        const Workspace workspace;
        runSql(workspace.path("trace.rpd"), R"sql(
CREATE TABLE rocpd_string(id, string);
INSERT INTO rocpd_string VALUES (1, 'hipGraphLaunch'), (2, 'Task'), (3, 'gemm'), (4, 'UserMarker'), (5, 'Barrier'), (6, '');
CREATE TABLE rocpd_ustring AS SELECT 1 AS id, 'decode' AS string;
CREATE TABLE rocpd_api(id, pid, tid, start, end, apiName_id, args_id);
INSERT INTO rocpd_api VALUES (1, 7, 7, 100, 200, 1, 0), (2, 8, 8, 100, 200, 1, 0), (3, 8, 8, 50, 250, 4, 1);
CREATE TABLE rocpd_op(id, gpuId, queueId, start, end, opType_id, description_id);
INSERT INTO rocpd_op VALUES (1, 2, 0, 300, 400, 2, 3), (2, 3, 0, 300, 400, 2, 3), (3, 3, 0, 400, 500, 2, 3), (4, 3, 0, 500, 600, 5, 6);
CREATE TABLE rocpd_api_ops(api_id, op_id);
INSERT INTO rocpd_api_ops VALUES (1, 1), (2, 2);
)sql");
        const Json kernels = rows(workspace.open("trace.rpd"), "kernels");
        COMPARE_JSON(valuesUnder(kernels, "rank"), {0, 1, 1});
        COMPARE_JSON(kernels[1]["module"], "decode");
    }

    void otherSchemasSayWhatToRecord()
    {
        const Workspace workspace;
        QVERIFY(failureOf(workspace, runSql(workspace.path("four.db"),
                                            rocpdTables(1, "") + "CREATE TABLE rocpd_timestamp_1(id);"))
                    .contains("schema 4"));
        for (const Path& file : {runSql(workspace.path("first.db"), "CREATE TABLE KERN (id);"),
                                 runSql(workspace.path("compute.db"), "CREATE TABLE compute_workload (id);")})
            QVERIFY(failureOf(workspace, file).contains("rocprofv3 --runtime-trace"));
        QVERIFY(failureOf(workspace, workspace.write("r.json", R"({"rocprofiler-sdk-tool":[{}]})"))
                    .contains("rocpd"));
    }

    void damageGivesAnErrorOrARun()
    {
        const Workspace workspace;
        QVERIFY(openDamagedCopies(readFile(runSql(workspace.path("a.db"), rocpdTables(1, ""))), 45) > 0);
        QVERIFY(openDamagedCopies(kKernelTable, 30) > 0);
    }
};

QTEST_GUILESS_MAIN(RocmTest)
#include "rocm_test.moc"
