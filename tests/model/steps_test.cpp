#include "model/findings/finding.h"
#include "tests/support/torch_trace.h"

using namespace stepscope;
using namespace stepscope::test;

class StepsTest : public QObject {
    Q_OBJECT
private slots:
    void aStepEndsWithItsWork()
    {
        Workspace workspace;
        TorchTrace trace;
        for (int step = 0; step < 3; ++step)
            trace.range("ProfilerStep#" + std::to_string(step), 100 * step, 100)
                .kernel("gemm", 100 * step + 5, 10 + 150 * step, 150);
        const RunPtr run = workspace.openTrace(trace.range("ProfilerStep#3", 300, 2).text());
        const Json steps = rows(run, "steps");
        COMPARE_JSON(valuesUnder(steps, "step_us"), {160.0, 150.0, 150.0, nullptr});
        COMPARE_JSON(valuesUnder(steps, "idle_us"), {10.0, 0.0, 0.0, 0.0});
        COMPARE_JSON(valuesUnder(steps, "counted"), {true, true, true, false});
    }

    void servingStepsHaveKindsAndBatches()
    {
        Workspace workspace;
        TorchTrace trace;
        for (int start = 0; const char* name :
                            {"execute_context_2(90)_generation_0(0)", "execute_context_1(8)_generation_2(2)",
                             "execute_context_0(0)_generation_3(3)"}) {
            trace.range(name, start, 90).kernel("gemm", start + 1, start + 5, 80);
            start += 100;
        }
        const Json steps = rows(workspace.openTrace(trace.text()), "steps");
        COMPARE_JSON(valuesUnder(steps, "kind"), {"prefill", "mixed", "decode"});
        COMPARE_JSON(valuesUnder(steps, "batch"), {2, 3, 3});
    }

    void theUserNamesTheRange()
    {
        const Workspace workspace;
        TorchTrace trace;
        for (int step = 0; step < 4; ++step)
            trace.range("tick " + std::to_string(step), 100 * step, 90)
                .kernel("gemm", 100 * step + 1, 100 * step + 5, 80);
        const std::string file = workspace.write("t.json", trace.text());
        QCOMPARE(Json::parse(runCli(workspace, {"steps", file, "--format", "json"}).output).size(), 1U);
        QCOMPARE(Json::parse(
                     runCli(workspace, {"steps", file, "--step-marker", "tick*", "--format", "json"}).output)
                     .size(),
                 4U);
        QVERIFY(runCli(workspace, {"notes", file, "--step-marker", "tock"}).output.contains("tock"));
    }

    void anIdleStepIsNeverCalledUnremarkable()
    {
        Workspace workspace;
        const TorchTrace trace =
            TorchTrace().range("ProfilerStep#1", 0, 20).kernel("a", 1, 5, 50).kernel("b", 4, 950, 50);
        QVERIFY(diagnose(workspace.openTrace(trace.text())).headline().contains(u"900 µs"));
    }
};

QTEST_GUILESS_MAIN(StepsTest)
#include "steps_test.moc"
