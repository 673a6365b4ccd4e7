#include "tests/support/torch_trace.h"
#include "tests/support/traces.h"
#include "tests/support/wire.h"

#include <format>

using namespace stepscope;
using namespace stepscope::test;

namespace {

constexpr const char* kSchema = R"sql(
CREATE TABLE StringIds(id INTEGER PRIMARY KEY, value);
INSERT INTO StringIds VALUES (1, 'cudaLaunchKernel_v7000'), (2, 'ampere_sgemm_128x32_nn'), (3, 'ncclDevKernel_SendRecv(int)'),
    (4, 'TOKEN=hunter2');
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, end, globalPid, deviceId, streamId, correlationId, demangledName);
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME(start, end, globalTid, correlationId, nameId, eventClass);
CREATE TABLE NVTX_EVENTS(start, end, eventType, globalTid, text, jsonText);
CREATE TABLE TARGET_INFO_SYSTEM_ENV(name, value);
CREATE TABLE META_DATA_CAPTURE AS SELECT 'PROCESS_0:ENV' AS name, 'TOKEN=hunter2' AS value;
CREATE TABLE TARGET_INFO_SESSION_START_TIME AS SELECT 1700000000000000000 AS utcEpochNs;
)sql";

/// Times are in microseconds.
struct Export {
    Export& range(int pid, std::string_view text, int start, int end, std::string_view payload = {})
    {
        script +=
            std::format("INSERT INTO NVTX_EVENTS VALUES ({}000, {}000, 59, ({} << 24) + 1, '{}', '{}');",
                        start, end, pid, text, payload);
        return *this;
    }
    Export& kernel(int pid, int device, int launch, int start, int end, int name = 2)
    {
        script += std::format(
            "INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES ({0}000, {0}900, ({1} << 24) + 1, {2}, 1, 0);"
            "INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES ({3}000, {4}000, {1} << 24, {5}, 7, {2}, {6});",
            launch, pid, ++correlations[pid], start, end, device, name);
        return *this;
    }
    Export& environment(int rank)
    {
        script += std::format(
            "INSERT INTO TARGET_INFO_SYSTEM_ENV VALUES ('DeviceEnvironment', 'TOKEN=hunter2;LOCAL_RANK=9;RANK={};');",
            rank);
        return *this;
    }
    Path save(const Workspace& workspace, std::string_view name) const
    {
        return runSql(workspace.path(name), script);
    }

    std::string script = kSchema;
    std::map<int, int> correlations;
};

Export oneKernel(int start = 0)
{
    return Export()
        .range(5, "aten::mm, seq = 3, op_id = 8, sizes = [[4, 8], [8, 2]], input_op_ids = [(1,0)]", start,
               start + 9)
        .kernel(5, 0, start + 1, start + 10, start + 60);
}

Json columnOf(const RunPtr& run, const char* report, const char* key)
{
    return valuesUnder(rows(run, report), key);
}

bool holdsSecret(const Path& folder)
{
    return std::ranges::any_of(std::filesystem::recursive_directory_iterator(folder), [](const auto& entry) {
        return entry.is_regular_file() && readFile(entry.path()).contains("hunter2");
    });
}

} // namespace

class NsightTest : public QObject {
    Q_OBJECT
private slots:
    void operatorsComeFromRanges()
    {
        const Workspace workspace;
        const Json kernel = rows(workspace.open(oneKernel().save(workspace, "any-name")), "kernels").at(0);
        COMPARE_JSON(kernel["operator"], "aten::mm");
        COMPARE_JSON(kernel["input_shapes"], "4,8;8,2");
        COMPARE_JSON(kernel["start_ns"], 1'700'000'000'000'010'000);
    }

    void correlationsHoldWithinAProcess()
    {
        const Workspace workspace;
        Export()
            .range(5, "aten::mm", 0, 9)
            .kernel(5, 1, 1, 10, 60)
            .range(6, "aten::bmm", 20, 29)
            .kernel(6, 0, 21, 30, 50)
            .range(7, "loader", 0, 5)
            .environment(4)
            .save(workspace, "node.sqlite");
        for (int opening = 0; opening < 2; ++opening) {
            const RunPtr run = workspace.open("node.sqlite");
            COMPARE_JSON(columnOf(run, "kernels", "operator"), {"aten::bmm", "aten::mm"});
            COMPARE_JSON(columnOf(run, "ranks", "rank"), {0, 1});
            COMPARE_JSON(columnOf(run, "ranks", "slices"), {4, 3});
        }
    }

    void reportsOfRanksAndOfNodesMix()
    {
        const Workspace workspace;
        oneKernel().kernel(6, 1, 1, 10, 60).save(workspace, "run/node.sqlite");
        oneKernel().environment(2).save(workspace, "run/other.sqlite");
        COMPARE_JSON(columnOf(workspace.open("run"), "ranks", "device"), {0, 1, 0});
    }

    void aProcessIsARankForEachDeviceUnlessItStatesOne()
    {
        const Workspace workspace;
        Export both = oneKernel().kernel(5, 1, 2, 10, 50);
        QCOMPARE(workspace.open(both.save(workspace, "a.sqlite"))->ranks.size(), 2U);
        COMPARE_JSON(
            columnOf(workspace.open(both.environment(3).save(workspace, "b.sqlite")), "ranks", "rank"),
            Json::array({3}));
    }

    void reportsOfDifferentTimesAreRuns()
    {
        const Workspace workspace;
        oneKernel().save(workspace, "runs/before.sqlite");
        Export().kernel(9, 0, 5000, 5010, 5060).save(workspace, "runs/after.sqlite");
        QVERIFY_THROWS_EXCEPTION(SeveralRuns, workspace.open("runs"));
    }

    void stepsReachBackAndSurviveEpochs()
    {
        const Workspace workspace;
        Export run;
        for (int step = 0; step < 5; ++step) {
            const int start = 1000 * step;
            run.range(5, "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__", start, start + 890)
                .range(5, std::format("Batch {}", step % 3), start + 900, start + 1000)
                .kernel(5, 0, start + 901, start + 910, start + 990);
        }
        const RunPtr opened = workspace.open(run.save(workspace, "run.sqlite"));
        COMPARE_JSON(columnOf(opened, "steps", "step"), {0, 1, 2, 3, 4});
        COMPARE_JSON(columnOf(opened, "steps", "step_us"), {100.0, 1000.0, 1000.0, 1000.0, 1000.0});
        COMPARE_JSON(rows(opened, "findings").at(0)["rule"], "input-bound");
    }

    void groupedCallsDescribeTheirKernel()
    {
        const Workspace workspace;
        Export run;
        for (const int rank : {0, 1}) {
            const int pid = 9 - rank;
            run.range(pid, "ncclCommInitRank", 0, 1,
                      std::format(R"({{"NCCL communicator ID":7,"No. of ranks":2,"Rank":{}}})", rank))
                .range(pid, "ncclAllReduce", 3, 4)
                .range(
                    pid, rank == 0 ? "ncclSend" : "ncclRecv", 10, 11,
                    std::format(R"({{"NCCL communicator ID":7,"Message size [bytes]":4096,"Peer rank":{}}})",
                                1 - rank))
                .range(pid, "ncclGroupEnd", 12, 19)
                .kernel(pid, 1 - rank, 13, 20, 50, 3);
        }
        const RunPtr opened = workspace.open(run.save(workspace, "run.sqlite"));
        COMPARE_JSON(columnOf(opened, "ranks", "device"), {1, 0});
        COMPARE_JSON(columnOf(opened, "collectives", "bytes"), Json::array({4096}));
        COMPARE_JSON(columnOf(opened, "collectives", "ranks"), Json::array({2}));
    }

    void theEnvironmentStaysOutOfIndexAndExports()
    {
        const Workspace workspace;
        oneKernel().environment(3).save(workspace, "run/report.sqlite");
        RUN_SCRIPT(
            workspace,
            "gzip run/report.sqlite && mkdir out && stepscope-cli export trace run --output out/t.json && stepscope-cli export html run --output out/p.html && stepscope-cli export csv run --output out/csv");
        QVERIFY(!everythingIn(workspace.open("run")).dump().contains("hunter2"));
        QVERIFY(!holdsSecret(workspace.path("out")));
        QVERIFY(!holdsSecret(workspace.options.indexFolder));
    }

    void aReportIsExportedByTheUsersProgram()
    {
        const Workspace workspace;
        workspace.write("run/it's.nsys-rep", "NVIDIA Tegra Profiler Report 1.");
        oneKernel().environment(3).save(workspace, "export.sqlite");
        const ProgramResult without =
            runScript(workspace, R"(cli=$(command -v stepscope-cli); PATH= "$cli" ranks run)");
        QVERIFY2(without.errors.contains("nsys export --type sqlite") &&
                     without.errors.contains(R"(it'\''s.nsys-rep')"),
                 without.errors.c_str());

        // Like an older version, it knows no --include-json.
        workspace.write("bin/nsys", "#!/bin/sh\n[ \"$6\" = --output ] && cp export.sqlite \"$7\"\n");
        RUN_SCRIPT(workspace, "chmod +x bin/nsys && PATH=$PWD/bin:$PATH stepscope-cli ranks run");
        const RunPtr run = workspace.open("run");
        COMPARE_JSON(columnOf(run, "ranks", "rank"), Json::array({3}));
        COMPARE_JSON(columnOf(run, "kernels", "operator"), Json::array({"aten::mm"}));
        QVERIFY(!holdsSecret(workspace.options.indexFolder));
        QCOMPARE(std::ranges::distance(std::filesystem::directory_iterator(workspace.path("run"))), 1);
    }

    void anExportBesideItsReportIsTheSameCapture()
    {
        const Workspace workspace;
        workspace.write("run/a.nsys-rep", "NVIDIA Tegra Profiler Report 1.");
        oneKernel().save(workspace, "run/a.sqlite");
        COMPARE_JSON(columnOf(workspace.open("run"), "ranks", "kernels"), Json::array({1}));
    }

    void aViewIsNoTable()
    {
        const Workspace workspace;
        Export endless = oneKernel();
        endless.script +=
            "CREATE VIEW OSRT_API AS WITH RECURSIVE r(start) AS (SELECT 1 UNION ALL SELECT 1 FROM r) SELECT start FROM r;";
        COMPARE_JSON(columnOf(workspace.open(endless.save(workspace, "a.sqlite")), "ranks", "slices"),
                     Json::array({3}));
    }

    void damageGivesAnErrorOrARun()
    {
        const Workspace workspace;
        const std::string bytes = readFile(
            oneKernel().range(5, "step 1", 0, 70).range(5, "step 2", 70, 90).save(workspace, "a.sqlite"));
        QVERIFY(failureOf(workspace, workspace.write("cut.sqlite", bytes.substr(0, bytes.size() / 2)))
                    .contains("cut.sqlite"));
        QVERIFY(openDamagedCopies(bytes, 60) > 0);
    }
};

QTEST_GUILESS_MAIN(NsightTest)
#include "nsight_test.moc"
