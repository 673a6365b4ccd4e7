#include "model/findings/finding.h"
#include "model/run/comparison.h"
#include "resources/demo/writers.h"
#include "tests/support/dice.h"
#include "tests/support/workspace.h"

#include <QRegularExpression>

using namespace stepscope;
using namespace stepscope::test;
using demo::Cause;
using demo::Format;

namespace {

RunPtr simulate(const Workspace& workspace, const demo::Simulation& simulation, Format format,
                const char* name = "run")
{
    demo::writeRun(simulation, format, workspace.path(name));
    return workspace.open(name);
}

QStringList problemsOf(const Diagnosis& diagnosis)
{
    QStringList rules;
    for (const Finding& finding : diagnosis.findings) {
        if (finding.severity == Severity::Problem)
            rules << toQString(finding.rule);
    }
    return rules;
}

QByteArray describe(const demo::Job& job, Format format, const Diagnosis& diagnosis, Nanos truth = 0)
{
    QString text = QStringLiteral("seed %1, format %2, sizes %3,%4,%5, %6 layers, planted %7 ns")
                       .arg(job.seed)
                       .arg(int(format))
                       .arg(job.tensorParallel)
                       .arg(job.pipelineParallel)
                       .arg(job.dataParallel)
                       .arg(job.layers)
                       .arg(truth);
    for (const Finding& finding : diagnosis.findings)
        text += u'\n' + diagnosis.costText(finding) + u' ' + finding.message + u' ' + finding.detail;
    return text.toUtf8();
}

/// One thread whose steps each hold one operator of the given length, in milliseconds.
std::string traceOfSteps(const std::vector<int>& lengths, const std::string& name = "aten::mm")
{
    Json events = Json::array();
    int time = 1000;
    for (int step = 0; const int length : lengths) {
        for (const auto& [category, label] :
             {std::pair<std::string, std::string>("user_annotation",
                                                  "ProfilerStep#" + std::to_string(++step)),
              {"cpu_op", name}})
            events.push_back({{"ph", "X"},
                              {"cat", category},
                              {"name", label},
                              {"pid", 1},
                              {"tid", 1},
                              {"ts", time},
                              {"dur", 1000 * length}});
        time += 1000 * length;
    }
    return Json{{"traceEvents", events}}.dump();
}

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void findsWhatWasPlanted_data()
    {
        QTest::addColumn<int>("planted");
        QTest::addColumn<QString>("rule");
        QTest::addColumn<QString>("mentioned");
        const auto add = [](const char* name, Cause cause, const char* rule, const char* mentioned) {
            QTest::newRow(name) << int(cause) << rule << mentioned;
        };
        add("rank input", Cause::SlowRankInput, "slow-rank", "for data");
        add("rank host", Cause::SlowRankHost, "slow-rank", "for the host");
        add("rank operator", Cause::SlowRankOperator, "slow-rank", "flash");
        add("input", Cause::InputBound, "input-bound", "batch");
        add("host", Cause::HostBound, "host-bound", "aten::|Backward");
        add("communication", Cause::ExposedCommunication, "exposed-communication", "all-reduce");
        add("link", Cause::SlowLink, "slow-link", "GB/s");
        add("bubble", Cause::PipelineBubble, "pipeline-bubble", "Stage");
        add("step", Cause::SlowStep, "slow-step", "gc.collect");
        add("memory", Cause::MemoryGrowth, "memory-growth", "aten::clone");
        add("sync", Cause::BlockingSync, "blocking-sync", "aten::item");
        add("unit", Cause::SlowUnit, "slow-unit", "IndexPut");
        add("conversion", Cause::SlowConversion, "slow-unit", "Cast");
    }

    void findsWhatWasPlanted()
    {
        QFETCH(int, planted);
        QFETCH(QString, rule);
        QFETCH(QString, mentioned);
        const auto cause = Cause(planted);
        for (std::uint64_t trial = 0; trial < Dice::trials(); ++trial) {
            Dice dice(1000 * trial + planted);
            demo::Job job = dice.job();
            if (cause == Cause::PipelineBubble)
                job.pipelineParallel = dice.between(2, 3);
            if (cause == Cause::SlowLink)
                job.dataParallel = 4;
            const int rank = dice.between(0, job.ranks() - 1);
            job.plants = {{cause, 0.01 * dice.between(15, 45), rank, dice.between(1, job.steps - 1)}};
            const bool needsAscend = cause == Cause::SlowLink || rule == u"slow-unit";
            const auto format = Format(needsAscend ? 1 + trial % 2 : trial % 3);
            const demo::Simulation simulation(job);
            const demo::Truth truth = simulation.truth();
            const Workspace workspace;

            const Diagnosis diagnosis = diagnose(simulate(workspace, simulation, format));

            const QByteArray context = describe(job, format, diagnosis, truth.costPerStep);
            QVERIFY2(problemsOf(diagnosis) == QStringList{rule}, context);
            const Finding& found =
                *std::ranges::find(diagnosis.findings, Severity::Problem, &Finding::severity);
            QVERIFY2(found.detail.contains(
                         QRegularExpression(mentioned, QRegularExpression::CaseInsensitiveOption)),
                     context);
            if (rule == u"slow-rank" || cause == Cause::SlowLink || cause == Cause::MemoryGrowth)
                QVERIFY2(found.rank == rank, context);
            if (cause == Cause::PipelineBubble)
                QCOMPARE(found.subject, "stage " + std::to_string(job.stageOf(rank)));
            if (cause == Cause::MemoryGrowth) {
                QVERIFY2(!found.cost, context);
                continue;
            }
            QVERIFY2(&found == diagnosis.findings.data(), context);
            QVERIFY2(std::abs(*found.cost - truth.costPerStep) <= truth.costPerStep / 5, context);
        }
    }

    void findsNoProblemInHealthyRuns()
    {
        for (std::uint64_t trial = 0; trial < 3 * Dice::trials(); ++trial) {
            Dice dice(trial);
            demo::Job job = dice.job();
            job.pipelineParallel = dice.between(1, 2);
            job.dataParallel = dice.between(1, 3);
            const Workspace workspace;
            const Diagnosis diagnosis =
                diagnose(simulate(workspace, demo::Simulation(job), Format(trial % 3)));
            QVERIFY2(problemsOf(diagnosis).isEmpty(), describe(job, Format(trial % 3), diagnosis));
        }
    }

    void namesASlowRankThatWasNotCaptured()
    {
        const demo::Simulation simulation(
            {.dataParallel = 8, .captured = {0, 1}, .plants = {{Cause::SlowRankInput, 0.4, 6}}});
        const Workspace workspace;
        const Diagnosis diagnosis = diagnose(simulate(workspace, simulation, Format::Ascend));
        QCOMPARE(problemsOf(diagnosis), {"slow-rank"});
        QCOMPARE(diagnosis.findings.front().rank, 6);
        QVERIFY(std::abs(*diagnosis.findings.front().cost - simulation.truth().costPerStep) <
                simulation.truth().costPerStep / 5);
    }

    void tellsASlowRankFromItsPipelineStage()
    {
        const demo::Simulation simulation(
            {.pipelineParallel = 2, .dataParallel = 3, .plants = {{Cause::SlowRankOperator, 0.3, 4}}});
        const Workspace workspace;
        const Diagnosis diagnosis = diagnose(simulate(workspace, simulation, Format::Ascend));
        QCOMPARE(problemsOf(diagnosis), {"slow-rank"});
        QCOMPARE(diagnosis.findings.front().rank, 4);
    }

    void ordersSeveralCausesByCost()
    {
        const demo::Simulation simulation(
            {.dataParallel = 2,
             .plants = {{Cause::MemoryGrowth, 0.01}, {Cause::SlowUnit, 0.15}, {Cause::InputBound, 0.4}}});
        const Workspace workspace;
        const RunPtr run = simulate(workspace, simulation, Format::MindSpore);
        const Diagnosis diagnosis = diagnose(run);
        QCOMPARE(problemsOf(diagnosis), QStringList({"input-bound", "slow-unit", "memory-growth"}));
        QVERIFY(diagnosis.findings.front().subject.starts_with("Map(id="));
        QVERIFY(rows(run, "findings").back()["cost_us"].is_null());
    }

    void chargesOnlyTheCopiesThatTheHostWaitsFor()
    {
        const auto findingsWith = [](int callLength) {
            Json events = Json::array();
            const auto add = [&](const char* category, const std::string& name, int start, int length,
                                 int correlation) {
                const bool onHost = isOneOf(category, {"user_annotation", "cuda_runtime"});
                events.push_back({{"ph", "X"},
                                  {"cat", category},
                                  {"name", name},
                                  {"pid", onHost ? 9 : 0},
                                  {"tid", onHost ? 9 : 7},
                                  {"ts", start},
                                  {"dur", length},
                                  {"args", {{"correlation", correlation}, {"device", 0}, {"stream", 7}}}});
            };
            for (int step = 1; step <= 3; ++step) {
                const int start = 100'000 * step;
                add("user_annotation", "ProfilerStep#" + std::to_string(step), start, 100'000, 0);
                add("cuda_runtime", "cudaMemcpyAsync", start, callLength, 2 * step);
                add("gpu_memcpy", "Memcpy HtoD (Pageable -> Device)", start + 10, 30'000, 2 * step);
                add("cuda_runtime", "cudaLaunchKernel", start + callLength, 10, 2 * step + 1);
                add("kernel", "gemm", start + 30'050, 69'900, 2 * step + 1);
                add("cuda_runtime", "cudaDeviceSynchronize", start + 50'000, 49'990, 0);
            }
            Workspace workspace;
            return diagnose(workspace.openTrace(Json{{"traceEvents", events}}.dump()));
        };
        const Diagnosis blocking = findingsWith(30'020);
        QCOMPARE(problemsOf(blocking), {"blocking-sync"});
        QVERIFY(std::abs(*blocking.findings.front().cost - 30'000'000) < 100'000);
        QCOMPARE(problemsOf(findingsWith(5)), {"exposed-copies"});
    }

    void reportsAChosenSlowStepOnce()
    {
        const Workspace workspace;
        const RunPtr run = simulate(
            workspace, demo::Simulation({.plants = {{.cause = Cause::SlowStep, .step = 2}}}), Format::Kineto);
        QCOMPARE(problemsOf(diagnose(run, demo::firstStepNumber + 2)), {"slow-step"});
    }

    void saysWhatItCouldNotCheck()
    {
        Workspace workspace;
        const RunPtr run = workspace.openTrace(traceOfSteps({10, 11, 10, 10}));
        QCOMPARE(diagnose(run).headline(), "Nothing stands out.");
        std::map<std::string, Json> checks;
        for (const Json& row : rows(run, "checks"))
            checks[row["rule"]] = row;
        QCOMPARE(checks.size(), 16U);
        COMPARE_JSON(checks["slow-step"]["result"], "clear");
        COMPARE_JSON(checks["memory-growth"]["result"], "unchecked");
        QVERIFY(checks["memory-growth"]["reason"].get<std::string>().contains("profile_memory=True"));
    }

    void comparesRunsOfDifferentLengthPerStep()
    {
        const Workspace workspace;
        const RunPtr before =
            simulate(workspace, demo::Simulation({.dataParallel = 2, .steps = 9}), Format::Ascend, "before");
        const demo::Simulation slower(
            {.seed = 2, .dataParallel = 2, .steps = 5, .plants = {{Cause::SlowUnit, 0.2}}});
        const RunPtr after = simulate(workspace, slower, Format::Ascend, "after");

        const Comparison comparison = compare(*after, {}, *before);

        const Nanos truth = slower.truth().costPerStep;
        QVERIFY(std::abs(comparison.meanStep->delta() - truth) < truth / 10);
        QVERIFY(std::abs(comparison.parts[0].delta() - truth) < truth / 10);
        QVERIFY(std::abs(comparison.parts[0].delta() + comparison.parts[1].delta() +
                         comparison.parts[2].delta() - comparison.meanStep->delta()) <= 3);
        const Json table = rows(after, "compare", {.baseline = before});
        const Json kernel = *std::ranges::find(table, "device", [](const Json& row) { return row["kind"]; });
        QVERIFY(kernel["name"].get<std::string>().contains("IndexPut"));
        COMPARE_JSON(kernel["change"], "added");
        QVERIFY(comparison.explanation().contains(u"IndexPut"));
        QVERIFY(std::ranges::count(table, "noise", [](const Json& row) { return row["change"]; }) >
                std::ssize(table) * 3 / 4);
        QVERIFY(compare(*before, {}, *after).explanation().contains(u"added: 0; removed: 2"));
    }

    void comparesTwoRanksAndTwoSteps()
    {
        Workspace workspace;
        const demo::Simulation simulation({.dataParallel = 3, .plants = {{Cause::SlowRankOperator, 0.3, 2}}});
        const Json ranks = rows(simulate(workspace, simulation, Format::Kineto), "compare",
                                {.ranks = {2}, .options = {{"baseline-rank", "0"}}});
        QVERIFY2(ranks[0]["name"].get<std::string>().contains("flash_fwd"), ranks.dump().c_str());

        const RunPtr run = workspace.openTrace(traceOfSteps({10, 11, 25, 10}));
        const Json steps = rows(run, "compare", {.step = 3, .options = {{"baseline-step", "2"}}});
        QCOMPARE(nanosOf(steps[0]["baseline_us"]), 11'000'000);
        QCOMPARE(nanosOf(steps[0]["delta_us"]), 14'000'000);
        QVERIFY_THROWS_EXCEPTION(UsageError, partOf(run, {}, 9));
        QVERIFY_THROWS_EXCEPTION(UsageError, partOf(run, 1, {}));
    }

    void failsAboveTheLimit()
    {
        const Workspace workspace;
        const std::string before = workspace.write("before.json", traceOfSteps({10, 10, 90}));
        const std::string after = workspace.write("after.json", traceOfSteps({12, 12, 12, 12}));
        const auto exitCode = [&](const std::string& current, const std::string& baseline,
                                  const char* limit) {
            return runCli(workspace, {"compare", current, "--baseline", baseline, "--fail-above", limit})
                .exitCode;
        };
        QCOMPARE(exitCode(after, before, "19"), 3);
        QCOMPARE(exitCode(after, before, "20"), 0);
        QCOMPARE(exitCode(before, after, "0"), 0);
        QCOMPARE(exitCode(after, workspace.path("absent"), "5"), 1);
        QCOMPARE(exitCode(after, before, "nan"), 2);
        QCOMPARE(runCli(workspace, {"compare", after}).exitCode, 2);
    }

    void sharesAPageThatRunsAndLoadsNothing()
    {
        const Workspace workspace;
        const std::string trace =
            workspace.write("run.json", traceOfSteps({10, 10, 40, 10}, "<script src=\"x\">%1</script>"));
        QCOMPARE(
            runCli(workspace, {"export", "html", trace, "--output", workspace.path("page.html")}).exitCode,
            0);
        const std::string page = readFile(workspace.path("page.html"));
        for (const char* part : {"Step 3 takes 40.0 ms", "Step trace", "Rank 0",
                                 "&lt;script src=&quot;x&quot;&gt;%1&lt;/script&gt;"})
            QVERIFY2(page.contains(part), part);
        for (const char* part : {"<script", "href", "url(", "://"})
            QVERIFY2(!page.contains(part), part);
        QVERIFY(runCli(workspace, {"summary", trace}).output.starts_with("Problem: Step 3 takes 40.0 ms"));
    }
};

QTEST_GUILESS_MAIN(FindingsTest)
#include "findings_test.moc"
