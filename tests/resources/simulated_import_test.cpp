#include "resources/demo/demo.h"
#include "resources/demo/writers.h"
#include "tests/support/workspace.h"

namespace demo = stepscope::demo;
using namespace stepscope::test;

class SimulatedImportTest : public QObject {
    Q_OBJECT

private slots:
    void everyFormatGivesTheSimulatedFigures()
    {
        const demo::Simulation simulation({.tensorParallel = 2,
                                           .pipelineParallel = 2,
                                           .dataParallel = 2,
                                           .ranksPerHost = 4,
                                           .captured = {5},
                                           .steps = 3,
                                           .microBatches = 2});
        const demo::Capture capture = simulation.capture(5);
        std::vector<demo::Nanos> computing(3);
        for (const demo::Call& call : capture.calls)
            computing[call.step] += call.op->computes() ? call.device.duration() : 0;

        for (const auto format : {demo::Format::Kineto, demo::Format::Ascend, demo::Format::MindSpore}) {
            const Workspace workspace;
            demo::writeRun(simulation, format, workspace.path("run"));
            const auto run = workspace.open("run");

            COMPARE_JSON(rows(run, "notes"), Json::array());
            QCOMPARE(rows(run, "communication-detail").size(), capture.exchanges.size());
            const Json steps = rows(run, "steps");
            QCOMPARE(steps.size(), computing.size());
            for (std::size_t step = 0; step < steps.size(); ++step) {
                COMPARE_JSON(steps[step].at("rank"), 5);
                COMPARE_JSON(steps[step].at("step"), demo::firstStepNumber + step);
                QCOMPARE(nanosOf(steps[step].at("computing_us")), computing[step]);
            }
        }
    }

    void theDemoOpensCleanlyAndOnlyItsStarvedRankIdles()
    {
        const Workspace workspace;
        stepscope::writeDemo(workspace.path("demo"));
        const auto run = workspace.open("demo");

        COMPARE_JSON(rows(run, "notes"), Json::array());
        const Json steps = rows(run, "steps");
        QCOMPARE(steps.size(), 64U);
        for (const Json& step : steps)
            QCOMPARE(nanosOf(step.at("free_us")) > nanosOf(step.at("span_us")) / 10, step.at("rank") == 5);
    }
};

QTEST_GUILESS_MAIN(SimulatedImportTest)
#include "simulated_import_test.moc"
