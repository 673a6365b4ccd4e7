#include "tests/support/traces.h"

using namespace stepscope;
using namespace stepscope::test;

namespace {

/// Written by the recorder's example, which the test recorder_install builds against the installed library.
Path exampleOutput(const char* name)
{
    return Path(PROGRAM_FOLDER).parent_path() / "tests/recorder/installed" / name;
}

Json rowNamed(const Json& table, std::string_view name)
{
    const auto found =
        std::find_if(table.begin(), table.end(), [&](const Json& row) { return row["name"] == name; });
    return found == table.end() ? Json() : *found;
}

} // namespace

class RecordedTracesTest : public QObject {
    Q_OBJECT
private slots:
    void theExamplesTraceOpensWithFramesAsSteps()
    {
        const Workspace workspace;
        const RunPtr run = workspace.open(exampleOutput("trace.json"));
        COMPARE_JSON(noteKinds(run), Json::array());
        COMPARE_JSON(run->stepNumbers(), {1, 2, 3, 4, 5});
        COMPARE_JSON(rowNamed(rows(run, "operators"), "gradient")["count"], 10);
    }

    void theExamplesConsoleOutputGivesItsTree()
    {
        const Workspace workspace;
        const RunPtr run = workspace.open(exampleOutput("console.log"));
        COMPARE_JSON(noteKinds(run), Json::array());
        COMPARE_JSON(rowNamed(rows(run, "call-tree"), "gradient")["count"], 10);
    }

    void stepscopeProfilesItself()
    {
        const Workspace workspace;
        const Path trace = workspace.write("self.json", "");
        qputenv("STEPSCOPE_SELF_TRACE", trace.c_str());
        const ProgramResult result = runCli(workspace, {"index", "--demo"});
        qunsetenv("STEPSCOPE_SELF_TRACE");
        QCOMPARE(result.exitCode, 0);
        const RunPtr run = workspace.open(trace);
        COMPARE_JSON(noteKinds(run), Json::array());
        COMPARE_JSON(rowNamed(rows(run, "operators"), "import rank")["count"], 8);
    }
};

QTEST_GUILESS_MAIN(RecordedTracesTest)
#include "recorded_traces_test.moc"
