#include "tests/support/sample_files.h"
#include "tests/support/traces.h"

using namespace stepscope;
using namespace stepscope::test;

namespace {

void compareKeys(const Json& actual, const Json& expected, std::initializer_list<const char*> keys)
{
    for (const char* key : keys) {
        if (actual.at(key) != expected.at(key))
            QFAIL((std::string(key) + ": " + actual[key].dump() + " is not " + expected[key].dump()).c_str());
    }
}

void compareAscendTables(const RunPtr& run, const Scope& scope, const Json& compute,
                         const Json& communication)
{
    Json summary = Json::object();
    for (const Json& row : rows(run, "compute", scope))
        summary[row["core"]] = {{"count", row["count"]}, {"duration_us", row["duration_us"]}};
    COMPARE_JSON(summary, compute);
    std::map<std::string, Nanos> details;
    for (const Json& row : rows(run, "compute-detail", scope))
        details[row["core"]] += nanosOf(row["duration_us"]);
    for (const auto& [core, total] : compute.items())
        QCOMPARE(details[core], nanosOf(total["duration_us"]));
    compareKeys(rows(run, "communication", scope).at(0), communication,
                {"count", "overlapped_us", "not_overlapped_us"});
}

void compareAscendRank(const RunPtr& run, int number, const Json& expected)
{
    const Scope scope{.ranks = {number}};
    const Json rank = rows(run, "ranks", scope).at(0);
    COMPARE_JSON(rank["device"], expected["device"]);
    COMPARE_JSON(rank["steps"], expected["steps"].size());
    if (const Json& trace = expected["trace"]; !trace.is_null()) {
        compareKeys(rank, trace, {"slices", "counter_samples", "instants"});
        QVERIFY(rank["flows"] >= trace["flows"]);
        std::map<std::string, int> byProcess;
        for (const Json& slice : rows(run, "slices", scope))
            ++byProcess[slice["process"]];
        COMPARE_JSON(byProcess, trace["slices_by_process"]);
    }
    const bool hasKernels = !expected["kernel_rows"].is_null();
    for (const Json& step : rows(run, "steps", scope)) {
        const Json& breakdown =
            expected[hasKernels ? "step_breakdown" : "step_breakdown_reported"][step["step"].dump()];
        QCOMPARE(step["reported"].get<bool>(), !hasKernels);
        compareKeys(
            step, breakdown,
            {"computing_us", "not_overlapped_us", "overlapped_us", "free_us", "bubble_us", "preparing_us"});
    }
    if (!hasKernels)
        return;
    COMPARE_JSON(rank["kernels"], expected["kernel_rows"]["total"]);
    compareAscendTables(run, scope, expected["compute"]["all"], expected["communication"]["all"]);
    for (const std::string step : expected["steps"])
        compareAscendTables(run, {{number}, std::stoll(step)}, expected["compute"]["by_step"][step],
                            expected["communication"]["by_step"][step]);
    const Json operations = rows(run, "communication-detail", scope);
    QCOMPARE(operations.size(), expected["communication"]["ops"].size());
    for (std::size_t i = 0; i < operations.size(); ++i) {
        const Json& operation = expected["communication"]["ops"][i];
        compareKeys(operations[i], operation,
                    {"name", "duration_us", "wait_us", "overlapped_us", "not_overlapped_us"});
        COMPARE_JSON(operations[i]["start_ns"].dump(), operation["start_ns"]);
    }
}

/// The expected values are over the host's range, which is the step only if the work keeps within it.
void compareHostRange(const Json& step, const Json& expected)
{
    COMPARE_JSON(nanosOf(step["step_us"]), expected["duration_ns"]);
    COMPARE_JSON(nanosOf(step["computing_us"]), expected["compute_ns"]);
    COMPARE_JSON(nanosOf(step["not_overlapped_us"]), expected["comm_exposed_ns"]);
    COMPARE_JSON(nanosOf(step["not_overlapped_us"]) + nanosOf(step["overlapped_us"]), expected["comm_ns"]);
    COMPARE_JSON(nanosOf(step["copying_us"]), expected["memory_exposed_ns"]);
    COMPARE_JSON(nanosOf(step["free_us"]) - nanosOf(step["copying_us"]), expected["idle_ns"]);
}

void comparePytorchStep(const Rank& rank, const Json& step, const Json& expected)
{
    COMPARE_JSON(step["step"], expected["step"]);
    const Step& own = *rank.summary().findStep(step["step"]);
    COMPARE_JSON(own.host->length(), expected["duration_ns"]);
    if (own.stretch == own.host)
        compareHostRange(step, expected);
    COMPARE_JSON(step["data_loader_us"].is_null() ? 0 : nanosOf(step["data_loader_us"]),
                 expected["data_loader_ns"]);
    // The expected values leave out kernels whose launch is not recorded.
    const auto isUnlinked = [&](const Kernel& kernel) {
        return kernel.step == own.number && kernel.launch == kNoEvent;
    };
    if (!expected.contains("launched") || expected["launched"].is_null() ||
        std::ranges::any_of(rank.kernels()->kernels, isUnlinked))
        return;
    COMPARE_JSON(nanosOf(step["launched_computing_us"]), expected["launched"]["compute_ns"]);
    COMPARE_JSON(nanosOf(step["launched_not_overlapped_us"]), expected["launched"]["comm_exposed_ns"]);
    COMPARE_JSON(nanosOf(step["launched_span_us"]), expected["launched"]["span_ns"]);
}

void comparePytorchDevice(const RunPtr& run, const Json& expected)
{
    const Json& device = expected["device"];
    COMPARE_JSON(rows(run, "ranks")[0]["kernels"], device["count"]);
    const Json communication = rows(run, "communication").at(0);
    COMPARE_JSON(nanosOf(communication["not_overlapped_us"]), device["comm_exposed_ns"]);
    COMPARE_JSON(nanosOf(communication["not_overlapped_us"]) + nanosOf(communication["overlapped_us"]),
                 device["comm_ns"]);
    if (expected["steps"].empty())
        COMPARE_JSON(nanosOf(rows(run, "steps").at(0)["computing_us"]), device["compute_ns"]);
    std::map<std::string, Nanos> byName;
    for (const char* report : {"compute-detail", "communication-detail"}) {
        for (const Json& row : rows(run, report))
            byName[row["name"]] += nanosOf(row["duration_us"]);
    }
    for (const Json& kernel : expected["top_kernels"])
        COMPARE_JSON(byName[kernel["name"]], kernel["total_ns"]);
    const auto kernels = run->ranks[0].rank->kernels();
    COMPARE_JSON(std::ranges::count(kernels->kernels, kNoTime, &Kernel::launchStart),
                 device["without_launch"]);
}

} // namespace

class RankTablesTest : public QObject {
    Q_OBJECT
private slots:
    void ascend_data()
    {
        REQUIRE_SAMPLES();
        QTest::addColumn<QString>("folder");
        for (const char* folder : {"text_level1", "text_level0", "llm_4rank", "derived_two_steps"})
            QTest::newRow(folder) << QString::fromUtf8(folder);
    }
    void ascend()
    {
        QFETCH(QString, folder);
        const Json expected = sampleJson("ascend/expected.json")["samples"][folder.toStdString()]["ranks"];
        const Workspace workspace;
        const RunPtr run = workspace.open(samplePath("ascend") / toPath(folder));
        QCOMPARE(run->ranks.size(), expected.size());
        COMPARE_JSON(rows(run, "notes"), Json::array());
        for (const auto& [number, rank] : expected.items())
            compareAscendRank(run, std::stoi(number), rank);
    }

    void pytorch_data() { addSampleFiles({"pytorch", "pytorch/planted"}); }
    void pytorch()
    {
        const auto [workspace, expected, run] = SampleFile();
        const Json rank = rows(run, "ranks").at(0);
        COMPARE_JSON(rank["source"], "pytorch");
        COMPARE_JSON(rank["rank"], expected["rank"].is_null() ? Json(0) : expected["rank"]);
        compareKeys(rank, expected, {"slices", "instants"});
        QVERIFY(rank["flows"] >= expected["flow_pairs"]);
        COMPARE_JSON(rows(run, "notes"), Json::array());
        COMPARE_JSON(run->ranks[0].rank->summary().extent->length() >= expected["span_ns"], true);
        std::map<std::string, int> byCategory;
        for (const Json& slice : rows(run, "slices"))
            ++byCategory[slice["category"]];
        COMPARE_JSON(byCategory, expected["slices_by_category"]);
        const Json steps = rows(run, "steps");
        QCOMPARE(steps.size(), std::max<std::size_t>(1, expected["steps"].size()));
        for (std::size_t i = 0; i < expected["steps"].size(); ++i)
            comparePytorchStep(*run->ranks[0].rank, steps[i], expected["steps"][i]);
        if (!expected["device"].is_null())
            comparePytorchDevice(run, expected);
    }

    void declinesAnExecutionTrace()
    {
        REQUIRE_SAMPLES();
        QVERIFY(failureOf(Workspace(), samplePath("pytorch/not_a_trace")).contains("execution trace"));
    }
};

QTEST_GUILESS_MAIN(RankTablesTest)
#include "rank_tables_test.moc"
