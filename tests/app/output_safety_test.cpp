#include "resources/demo/writers.h"
#include "tests/support/traces.h"
#include "tests/support/workspace.h"

#include <QTest>

using namespace stepscope;
using namespace stepscope::test;
namespace fs = std::filesystem;

class OutputSafetyTest : public QObject {
    Q_OBJECT
private slots:
    void refusesToOverwriteAProfile_data();
    void refusesToOverwriteAProfile();
    void replacesEarlierExportsUnlessTheyAreOpen();
    void leavesTheUsersTraceVariableAlone();
    void appendsToStandardOutput();
    void leavesNoTableOfAnEarlierRun();
    void keepsMindsporesOwnFilesInItsFolder();
    void compressesAsTheNameSays();
    void keepsTheLinkAndPermissionsOfAReplacedFile();
};

namespace {

void writeRuns(const Workspace& workspace)
{
    for (const int rank : {0, 1})
        workspace.write("run/rank" + std::to_string(rank) + ".json", rankTrace(rank));
    workspace.write("other/t.json", rankTrace(0, 2));
    demo::writeRun(demo::Simulation({.dataParallel = 2, .steps = 2}), demo::Format::Ascend,
                   workspace.path("ascend"));
    demo::writeRun(demo::Simulation({.dataParallel = 1, .steps = 2}), demo::Format::MindSpore,
                   workspace.path("mindspore"));
    runScript(workspace, R"sh(tar czf run.tgz run; ln -s run/rank1.json link.json; ln run/rank1.json hard.json
        ln -s "$(dirname "$(find ascend -name kernel_details.csv | head -1)")" tables
        printf 'Name,Stack\n' >tables/operator_details.csv; printf '\0\1\2' >report.nsys-rep)sh");
}

std::string contentOf(const Workspace& workspace)
{
    return runScript(workspace, "find . -type f -exec cksum {} + | sort").output;
}

} // namespace

void OutputSafetyTest::refusesToOverwriteAProfile_data()
{
    QTest::addColumn<QString>("command");
    for (const char* command :
         {"stepscope-cli steps --output run/*.json", "stepscope-cli summary run --output link.json",
          "stepscope-cli summary run --output hard.json",
          "stepscope-cli sql run 'SELECT 1' --output other/t.json",
          "stepscope-cli compare run --baseline other --output other/t.json",
          "stepscope-cli export html run --output run/rank0.json",
          "stepscope-cli export trace run --rank 0 --output run/rank1.json",
          "stepscope-cli export trace run.tgz --output run.tgz", "stepscope-cli steps run --output run.tgz",
          "stepscope-cli steps run --output tables/kernel_details.csv",
          "stepscope-cli steps run --output tables/operator_details.csv",
          "stepscope-cli steps run --output report.nsys-rep",
          "stepscope-cli steps run --output /dev/stdout >>run/rank0.json",
          "stepscope --screenshot run/*.json"})
        QTest::newRow(command) << command;
}

void OutputSafetyTest::refusesToOverwriteAProfile()
{
    QFETCH(QString, command);
    const Workspace workspace;
    writeRuns(workspace);
    const std::string before = contentOf(workspace);
    const ProgramResult result = runScript(workspace, command.toStdString());
    QCOMPARE(result.exitCode, 1);
    QVERIFY2(result.errors.contains("Choose another name"), result.errors.c_str());
    QCOMPARE(contentOf(workspace), before);
}

void OutputSafetyTest::replacesEarlierExportsUnlessTheyAreOpen()
{
    const Workspace workspace;
    writeRuns(workspace);
    RUN_SCRIPT(workspace, R"(echo old >notes.txt; for round in 1 2; do
            stepscope-cli export trace run --output out.trace.json.gz; stepscope-cli export html run --output out.html
            stepscope-cli steps run --output notes.txt; stepscope-cli steps run --output tables/mine.csv
            stepscope-cli communication ascend --output communication.json
            stepscope-cli export csv mindspore --output csv; stepscope --screenshot out.png; done)");
    QCOMPARE(runScript(workspace, "stepscope-cli export trace out.trace.json.gz --output out.trace.json.gz")
                 .exitCode,
             1);
}

void OutputSafetyTest::leavesTheUsersTraceVariableAlone()
{
    const Workspace workspace;
    const Path trace = workspace.write("trace.json", rankTrace(0));
    RUN_SCRIPT(workspace,
               "export STEPSCOPE_TRACE=trace.json; stepscope --version; stepscope-cli steps trace.json");
    QCOMPARE(readFile(trace), rankTrace(0));
}

void OutputSafetyTest::appendsToStandardOutput()
{
    const Workspace workspace;
    workspace.write("t.json", rankTrace(0));
    RUN_SCRIPT(workspace, R"(echo first >log
            { stepscope-cli sql t.json 'SELECT 7 AS n' --format csv --output /dev/stdout; echo last; } >>log)");
    QCOMPARE(readFile(workspace.path("log")), "first\nn\r\n7\r\nlast\n");
}

void OutputSafetyTest::leavesNoTableOfAnEarlierRun()
{
    const Workspace workspace;
    writeRuns(workspace);
    RUN_SCRIPT(workspace,
               R"(mkdir used fresh; for folder in used fresh; do echo mine >$folder/notes.csv; done
            for run in ascend mindspore other; do stepscope-cli export csv $run --output used; done
            stepscope-cli export csv other --output fresh; diff -r used fresh >&2
            echo mine >used/links.csv; stepscope-cli export csv other --output used; grep mine used/links.csv)");
}

void OutputSafetyTest::keepsMindsporesOwnFilesInItsFolder()
{
    const Workspace workspace;
    workspace.write("ms/dataset.csv", "Operation,Stage,Occurrences,Avg. time (us)\nMap,Process,1,2\n");
    workspace.write("t.json", rankTrace(0));
    const std::string before = readFile(workspace.path("ms/dataset.csv"));
    QCOMPARE(runScript(workspace, "stepscope-cli export csv ms --output ms").exitCode, 1);
    RUN_SCRIPT(workspace,
               "stepscope-cli export csv t.json --output ms; stepscope-cli export csv t.json --output ms");
    QCOMPARE(readFile(workspace.path("ms/dataset.csv")), before);
}

void OutputSafetyTest::compressesAsTheNameSays()
{
    const Workspace workspace;
    workspace.write("t.json", rankTrace(0));
    RUN_SCRIPT(workspace,
               R"(for ending in "" .gz .zst .xz; do stepscope-cli steps t.json --output x.json$ending; done
            gzip -dc x.json.gz | cmp - x.json; zstd -dc x.json.zst | cmp - x.json; xz -dc x.json.xz | cmp - x.json)");
}

void OutputSafetyTest::keepsTheLinkAndPermissionsOfAReplacedFile()
{
    const Workspace workspace;
    workspace.write("t.json", rankTrace(0));
    RUN_SCRIPT(workspace,
               R"sh(echo old >real; chmod 600 real; ln -s real link; stepscope-cli steps t.json --output link
            test -L link; grep rank real; test "$(stat -c %a real)" = 600)sh");
}

QTEST_GUILESS_MAIN(OutputSafetyTest)
#include "output_safety_test.moc"
