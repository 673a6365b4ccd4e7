#include "model/findings/finding.h"
#include "model/rank/operators/selection.h"
#include "model/rank/steps/step_times.h"
#include "model/run/replay/critical_path.h"
#include "resources/demo/simulation.h"
#include "resources/demo/writers.h"
#include "tests/support/dice.h"
#include "tests/support/workspace.h"

#include <QTest>

using namespace stepscope;
using namespace stepscope::test;

class ReplayTest : public QObject {
    Q_OBJECT
private slots:
    void predictsWhatTheSimulatorThenDoes();
    void thePathAddsUpToTheStep();
    void aHiddenStreamHasSlackUntilItIsTheLonger();
    void refusesWhatItCannotScale();
    void noTraceGivesANegativeTime();
    void ranksThatOnlyPayTogetherAreOneFinding();
};

namespace {

RunPtr simulated(const Workspace& workspace, const demo::Job& job, demo::Format format, const char* name)
{
    demo::writeRun(demo::Simulation(job), format, workspace.path(name));
    return workspace.open(name);
}

/// The first step starts with empty queues, unlike any other.
const Replay::Steps kSteady{.left = {demo::firstStepNumber}};

demo::Job randomJob(Dice& dice, demo::Format format)
{
    demo::Job job = dice.job();
    job.pipelineParallel = dice.between(0, 3) == 0 ? 2 : 1;
    job.microBatches = job.pipelineParallel * dice.between(1, 2);
    job.steps = 8;
    job.readsLoss = dice.between(0, 2) > 0;
    job.loaderWorkers = dice.between(0, 2);
    if (format == demo::Format::Kineto) {
        job.hasSideStream = dice.between(0, 1) == 1;
        job.launchQueue = dice.between(0, 1) == 1 ? 24 : 1024;
    }
    constexpr std::array causes{demo::Cause::SlowRankOperator,     demo::Cause::SlowRankInput,
                                demo::Cause::InputBound,           demo::Cause::HostBound,
                                demo::Cause::ExposedCommunication, demo::Cause::BlockingSync};
    job.plants = {{causes.at(dice.between(0, causes.size() - 1)), 0.01 * dice.between(0, 40),
                   dice.between(0, job.ranks() - 1)}};
    return job;
}

/// Three steps of 1 ms: the host prepares for 100 µs and launches `main` and, on another stream, `side`.
/// `head` waits for both, and the host for it.
std::string towers(int side)
{
    Json events = Json::array();
    const auto add = [&](const char* category, const std::string& name, int thread, int start, int length,
                         int correlation = 0) {
        events.push_back({{"ph", "X"},
                          {"cat", category},
                          {"name", name},
                          {"pid", thread == 1 ? 9 : 0},
                          {"tid", thread},
                          {"ts", start},
                          {"dur", length},
                          {"args", {{"correlation", correlation}, {"device", 0}, {"stream", thread}}}});
    };
    for (int step = 1; step <= 3; ++step) {
        const int start = 1000 * step;
        add("user_annotation", "ProfilerStep#" + std::to_string(step), 1, start, 1000);
        add("user_annotation", "prepare", 1, start, 90);
        const auto launch = [&](const char* name, int call, int stream, int from, int length) {
            add("cpu_op", std::string("op::") + name, 1, start + call, 5);
            add("cuda_runtime", "cudaLaunchKernel", 1, start + call, 5, start + call);
            add("kernel", name, stream, start + from, length, start + call);
        };
        launch("side", 90, 8, 95, side);
        launch("main", 95, 7, 100, 600);
        add("cuda_runtime", "cudaStreamWaitEvent", 1, start + 102, 1);
        launch("head", 105, 7, 700, 300);
        add("cuda_runtime", "cudaStreamSynchronize", 1, start + 110, 890);
    }
    return Json{{"traceEvents", events}}.dump();
}

} // namespace

void ReplayTest::predictsWhatTheSimulatorThenDoes()
{
    constexpr std::array names{"aten::linear", "aten::mm", "aten::scaled_dot_product_attention",
                               "aten::_flash_attention_backward", "aten::_fused_adamw_"};
    for (std::uint64_t trial = 0; trial < 6 * Dice::trials(); ++trial) {
        Dice dice(trial);
        const auto format = trial % 4 == 3 ? demo::Format::Ascend : demo::Format::Kineto;
        demo::Job job = randomJob(dice, format);
        const Workspace workspace;
        const std::vector<double> strengths = demo::Simulation(job).strengths();
        const RunPtr before = simulated(workspace, job, format, "before");
        WhatIf change;
        for (int count = dice.between(1, 2); count > 0; --count) {
            const demo::Speedup& speedup = job.speedups.emplace_back(
                demo::Speedup{names.at(dice.between(0, names.size() - 1)), 0.1 * dice.between(2, 25),
                              dice.between(0, 1) == 0 ? -1 : job.plants[0].rank});
            change.scales.push_back({speedup.name, speedup.factor,
                                     speedup.rank < 0 ? std::vector<int>() : std::vector{speedup.rank}});
        }
        demo::writeRun(demo::Simulation(job, strengths), format, workspace.path("after"));
        const auto truth = double(replayOf(workspace.open("after"))->recordedStepTime(kSteady));
        for (const auto& replay : {replayOf(before), condensedReplayOf(before)}) {
            const auto predicted = double(replay->stepTime(replay->play(change, {}), kSteady));
            const QString context = QStringLiteral("trial %1 with %2 nodes: off by %3, and unchanged by %4")
                                        .arg(trial)
                                        .arg(replay->graph().order.size())
                                        .arg(predicted / truth - 1)
                                        .arg(replay->error(kSteady));
            QVERIFY2(std::abs(replay->error(kSteady)) < 0.025, qPrintable(context));
            QVERIFY2(std::abs(predicted / truth - 1) < 0.03, qPrintable(context));
        }
    }
}

void ReplayTest::thePathAddsUpToTheStep()
{
    for (std::uint64_t trial = 0; trial < Dice::trials(); ++trial) {
        Dice dice(trial);
        const auto format = demo::Format(trial % 3);
        demo::Job job = randomJob(dice, format);
        job.captured = {0, job.ranks() - 1};
        const Workspace workspace;
        const RunPtr run = simulated(workspace, job, format, "run");
        Nanos sum = 0;
        for (const Json& row : rows(run, "critical-path")) {
            QVERIFY(nanosOf(row["time_us"]) > 0);
            sum += nanosOf(row["time_us"]);
        }
        QVERIFY(std::abs(sum - meanStepOf(RankSelection::of(*run, {}).ranks).time) <= 1);
    }
}

void ReplayTest::aHiddenStreamHasSlackUntilItIsTheLonger()
{
    Workspace workspace;
    const RunPtr run = workspace.openTrace(towers(405));
    std::map<std::string, Nanos> path;
    for (const Json& row : rows(run, "critical-path"))
        path[row.value("name", Json("")).dump()] += nanosOf(row["time_us"]);
    QCOMPARE(path[R"("op::head")"], 300'000);
    QCOMPARE(path[R"("op::main")"], 605'000);
    QCOMPARE(path[R"("prepare")"], 90'000);
    const auto predicted = [&](const char* scale) {
        return nanosOf(rows(run, "what-if", {.options = {{"scale", scale}}})[0]["predicted_us"]);
    };
    QCOMPARE(predicted("side=0.1"), 1'000'000);
    QCOMPARE(predicted("op::main=0.5"), 800'000);
    QCOMPARE(predicted("main=0.5\nside=0.5"), 700'000);
    QCOMPARE(predicted("s*de=2"), 1'205'000);
    QCOMPARE(predicted("prepare=0"), 910'000);
    const auto kernels = run->ranks[0].rank->kernels();
    QCOMPARE(slackOf(*replayOf(run), 0, kernels->kernels[0].id), 200'000);
    QCOMPARE(slackOf(*replayOf(run), 0, kernels->kernels[1].id), 0);
}

void ReplayTest::refusesWhatItCannotScale()
{
    const Workspace workspace;
    const std::string trace = workspace.write("run.json", towers(405));
    for (const char* scale :
         {"absent=0.5", "main=0.5@3", "main", "main=-1", "main=nan", "=2", "main=2@x", "main=2@3-1"})
        QVERIFY2(runCli(workspace, {"what-if", trace, "--scale", scale}).exitCode == 2, scale);
    QCOMPARE(runCli(workspace, {"what-if", trace, "--without", "kernels"}).exitCode, 2);
    const ProgramResult both = runCli(workspace, {"what-if", "--scale", "head=0@0", "--without", "host",
                                                  "--without", "copies", trace, "--format", "json"});
    QCOMPARE(nanosOf(Json::parse(both.output)[0]["predicted_us"]), 600'000);
}

void ReplayTest::noTraceGivesANegativeTime()
{
    for (std::uint64_t trial = 0; trial < 10 * Dice::trials(); ++trial) {
        Dice dice(trial);
        Json trace = Json::parse(towers(dice.between(1, 900)));
        for (Json& event : trace["traceEvents"]) {
            if (dice.between(0, 3) == 0) {
                event["ts"] = event["ts"].get<int>() + dice.between(-900, 900);
                event["dur"] = dice.between(0, 2) * dice.between(0, 700);
            }
        }
        Workspace workspace;
        const RunPtr run = workspace.openTrace(trace.dump());
        for (const Json& row :
             rows(run, "critical-path", {.options = {{"without", trial % 2 == 0 ? "syncs" : ""}}}))
            QVERIFY2(row["time_us"] > 0, trace.dump().c_str());
        QVERIFY(diagnose(run).checks.size() > 1);
    }
}

void ReplayTest::ranksThatOnlyPayTogetherAreOneFinding()
{
    demo::Job job{.dataParallel = 6, .speedups = {{"aten::linear", 2.5, 1}, {"aten::linear", 2.3, 4}}};
    const Workspace workspace;
    const Diagnosis diagnosis = diagnose(simulated(workspace, job, demo::Format::Kineto, "run"));
    const Nanos slow = demo::Simulation(job).meanStep();
    job.speedups.clear();
    const Nanos truth = slow - demo::Simulation(job).meanStep();
    const Finding& finding = diagnosis.findings.at(0);
    QVERIFY2(finding.message.contains(u"ranks 1 and 4") && !finding.rank, qPrintable(finding.message));
    QVERIFY(std::abs(*finding.cost - truth) < truth / 20);
    QCOMPARE(diagnosis.plan.at(0).stepTime, *diagnosis.stepTime - *finding.cost);
}

QTEST_GUILESS_MAIN(ReplayTest)
#include "replay_test.moc"
