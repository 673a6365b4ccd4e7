#include "model/reports/catalog.h"
#include "resources/demo/writers.h"
#include "tests/support/traces.h"

#include <QProcess>

#include <fstream>

using namespace stepscope;
using namespace stepscope::test;
namespace fs = std::filesystem;

namespace {

Path writeRun(const Workspace& workspace)
{
    demo::writeRun(demo::Simulation({.dataParallel = 4}), demo::Format::Ascend, workspace.path("run"));
    return workspace.path("run");
}

/// Starts `PREFIX stepscope-cli ARGUMENTS` in a shell, in the workspace.
void start(QProcess& shell, const Workspace& workspace, const std::string& prefix,
           const std::string& arguments)
{
    shell.setWorkingDirectory(pathText(workspace.path()));
    shell.start(QStringLiteral("sh"),
                {QStringLiteral("-c"),
                 toQString(prefix + " exec \"$0\" " + arguments + " --index-dir \"$1\""),
                 QStringLiteral(PROGRAM_FOLDER "/stepscope-cli"), pathText(workspace.options.indexFolder)});
}

std::ptrdiff_t indexEntries(const Workspace& workspace)
{
    return std::distance(fs::directory_iterator(workspace.options.indexFolder), {});
}

std::string stepsOf(const Workspace& workspace, const Path& run)
{
    return runCli(workspace, {"steps", run}).output;
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT
private slots:
    void filtersSortsAndLimits()
    {
        const Workspace workspace;
        const Path run = writeRun(workspace);
        const ProgramResult result =
            runCli(workspace, {"compute-detail", "--rank", "2", run, "--where", "core=AI_CORE", "--sort",
                               "duration_us", "--descending", "--limit", "3", "--format", "json"});
        QCOMPARE(result.errors, "");
        Json expected =
            rows(workspace.open(run), "compute-detail", {.ranks = {2}, .options = {{"core", "AI_CORE"}}});
        std::stable_sort(expected.begin(), expected.end(), [](const Json& left, const Json& right) {
            return left["duration_us"] > right["duration_us"];
        });
        COMPARE_JSON(Json::parse(result.output), {expected[0], expected[1], expected[2]});
    }

    void marksCsvFilesButNotStandardOutput()
    {
        const Workspace workspace;
        const Path run = writeRun(workspace);
        QCOMPARE(runCli(workspace, {"export", "csv", run, "--output", workspace.path("out")}).exitCode, 0);
        QCOMPARE(readFile(workspace.path("out/compute.csv")),
                 "\xEF\xBB\xBF" + runCli(workspace, {"compute", run, "--format", "csv"}).output);
    }

    void comparesWhereAReportDeclaresIt()
    {
        const Workspace workspace;
        const Path before = workspace.write("before.json", R"([{"ph":"X","name":"work","ts":0,"dur":10}])");
        const Path after = workspace.write("after.json", R"([{"ph":"X","name":"work","ts":0,"dur":25}])");
        for (const char* report : {"compare", "operators", "operator-details", "call-tree"}) {
            const ProgramResult result =
                runCli(workspace, {report, after, "--baseline", before, "--format", "json"});
            COMPARE_JSON(Json::parse(result.output).back()["delta_us"], 15.0);
        }
        QCOMPARE(runCli(workspace, {"steps", after, "--baseline", before}).exitCode, 2);

        const Path page = workspace.path("page.html");
        QCOMPARE(
            runCli(workspace, {"export", "html", after, "--baseline", before, "--output", page}).exitCode, 0);
        QVERIFY(readFile(page).contains("+15.0 µs"));
    }

    void readsLeadingZerosAsDecimal()
    {
        const Workspace workspace;
        const Path table = workspace.write("kernel_details.csv",
                                           "Step Id,Name,Start Time(us),Duration(us)\n8,A,0,1\n10,B,5,1\n");
        const Json found = Json::parse(
            runCli(workspace, {"steps", table, "--step", "010", "--limit", "09", "--format", "json"}).output);
        COMPARE_JSON(found.at(0)["step"], 10);
    }

    void takesTheFormatFromTheFileName()
    {
        const Workspace workspace;
        const Path run = writeRun(workspace);
        const std::string json =
            runCli(workspace, {"steps", run, "--format", "json", "--output", "-"}).output;
        runCli(workspace, {"steps", run, "--output", workspace.path("a.json")});
        runCli(workspace, {"steps", run, "--output", workspace.path("b.csv"), "--format", "json"});
        runCli(workspace, {"steps", run, "--output", workspace.path("c.csv")});
        COMPARE_JSON(Json::parse(json), rows(workspace.open(run), "steps"));
        QCOMPARE(readFile(workspace.path("a.json")), json);
        QCOMPARE(readFile(workspace.path("b.csv")), json);
        QVERIFY(readFile(workspace.path("c.csv")).starts_with("\xEF\xBB\xBFrank,step,"));
    }

    void alignsColumnsAfterChineseText()
    {
        QCOMPARE(
            runCli(Workspace(), {"sql", "--demo", "SELECT '卷积，µ' AS a, 1 AS b UNION ALL SELECT 'x', 2"})
                .output,
            "a        b\n卷积，µ  1\nx        2\n");
    }

    void exitsByTheKindOfFailure()
    {
        const Workspace workspace;
        const std::string run = writeRun(workspace);
        const std::vector<std::pair<std::vector<std::string>, int>> cases = {
            {{}, 2},
            {{"nonsense"}, 2},
            {{"steps"}, 2},
            {{"steps", run, "--sort", "nothing"}, 2},
            {{"steps", run, "--rank", "99"}, 2},
            {{"steps", run, "--step", "99999"}, 2},
            {{"steps", run, "--format", "xml"}, 2},
            {{"export", "html", run, "--output", "-"}, 2},
            {{"steps", run, "--rank", ""}, 2},
            {{"steps", run, "--step", ""}, 2},
            {{"steps", run, "--limit", "-1"}, 2},
            {{"steps", run, "--where", "span_us=long"}, 2},
            {{"steps", run, "--where", "reported=no"}, 2},
            {{"compare", run, "--baseline", run, "--fail-above", ""}, 2},
            {{"call-tree", run, "--baseline", run, "--direction", "bottom-up"}, 2},
            {{"index", run, "--shard", "2/2"}, 2},
            {{"steps", run + "/missing"}, 1},
            {{"steps", run, "--output", run + "/missing/file"}, 1},
            {{"steps", run, "--output", "/dev/full"}, 1}};
        for (const auto& [arguments, exitCode] : cases) {
            const ProgramResult result = runCli(workspace, arguments);
            QCOMPARE(result.exitCode, exitCode);
            QVERIFY(result.output.empty() && !result.errors.empty());
        }
    }

    void warnsOfRepairsAndSucceeds()
    {
        const Workspace workspace;
        const ProgramResult result =
            runCli(workspace,
                   {"slices", workspace.write("t\x1b.json",
                                              "[{\"ph\":\"X\",\"name\":\"\x1b[2J\",\"ts\":1,\"dur\":1}]")});
        QCOMPARE(result.exitCode, 0);
        QVERIFY(result.errors.contains("control characters"));
        QVERIFY(result.output.contains("[2J") && !(result.output + result.errors).contains("\x1b"));
    }

    void helpExplainsEveryColumn()
    {
        const Workspace workspace;
        for (const Report& report : allReports()) {
            const std::string help = runCli(workspace, {report.name, "--help"}).output;
            for (const Column& column : report.columns)
                QVERIFY2(!column.definition.empty() && help.contains(column.definition), column.key.c_str());
        }
    }

    void labelsTheDemoAsMadeUp()
    {
        QVERIFY(runCli(Workspace(), {"summary", "--demo"}).output.contains("made up"));
    }

    void takesItsShardFromTheLauncher()
    {
        const Workspace workspace;
        writeRun(workspace);
        QProcess task;
        start(task, workspace, "export SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2;", "index run");
        QVERIFY(task.waitForFinished());
        QVERIFY(task.readAllStandardError().contains("shard 1/2 from Slurm"));
        QCOMPARE(indexEntries(workspace), 2);
    }

    void indexesAllRanksWhenTypedInTheShellOfATask()
    {
        const Workspace workspace;
        writeRun(workspace);
        const std::string task =
            "export SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=4 PMI_RANK=0 PMI_SIZE=4 SLURM_PTY_PORT=1 SLURM_TASK_PID=$$; ";
        QVERIFY(
            (runScript(workspace, task + "exec stepscope-cli index run").output).contains("Indexed 1 rank"));
        QVERIFY((runScript(workspace, task + "stepscope-cli index run; true").output)
                    .contains("Indexed 4 ranks"));
    }

    void survivesBeingKilledAtAnyMoment()
    {
        const Workspace reference;
        const Path run = writeRun(reference);
        const std::string expected = stepsOf(reference, run);
        for (int delay = 0; delay < 60; delay += 4) {
            const Workspace workspace;
            workspace.write("unused", "");
            QProcess import;
            start(import, workspace, "", "index '" + run.native() + "'");
            import.waitForFinished(delay);
            import.kill();
            import.waitForFinished();
            QCOMPARE(stepsOf(workspace, run), expected);
            QCOMPARE(indexEntries(workspace), 4);
        }
    }

    void twoProcessesImportTheSameRun()
    {
        const Workspace workspace;
        const Path run = writeRun(workspace);
        std::array<QProcess, 2> processes;
        for (QProcess& process : processes)
            start(process, workspace, "", "steps run");
        for (QProcess& process : processes) {
            process.waitForFinished();
            QCOMPARE(process.readAllStandardOutput().toStdString(), stepsOf(Workspace(), run));
        }
        QCOMPARE(indexEntries(workspace), 4);
    }

    void explainsAFullDiskAndLeavesNothing()
    {
        const Workspace workspace;
        writeRun(workspace);
        QProcess import;
        start(import, workspace, "ulimit -f 8;", "index run");
        QVERIFY(import.waitForFinished());
        QCOMPARE(import.exitCode(), 1);
        QVERIFY(import.readAllStandardError().contains("Cannot write to the index folder"));
        QCOMPARE(indexEntries(workspace), 0);
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
