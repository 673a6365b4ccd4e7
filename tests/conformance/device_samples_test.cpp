#include "model/store/rank.h"
#include "tests/support/torch_trace.h"
#include "tests/support/traces.h"

#include <ranges>

using namespace stepscope;
using namespace stepscope::test;

namespace {

void addFilesOf(const char* family, const char* list = "expected.json")
{
    QTest::addColumn<QString>("file");
    const Json listed = sampleJson(std::string(family) + '/' + list);
    for (const auto& [name, values] : listed.value("files", listed).items())
        QTest::newRow(name.c_str()) << toQString(name);
}

struct Total {
    std::int64_t count = 0;
    Nanos time = 0;

    Json json() const { return {{"count", count}, {"total_ns", time}}; }
};

void compareKernels(const Json& kernels, const Json& expected)
{
    std::map<std::string, Total> byClass;
    std::map<std::string, Total> byName;
    for (const Json& kernel : kernels) {
        const std::string kind = kernel["class"] == "copy"            ? "copies"
                                 : kernel["class"] == "communication" ? "communication"
                                                                      : "compute";
        for (Total* total : {&byClass[kind], &byName[kernel["name"]]})
            *total = {total->count + 1, total->time + nanosOf(kernel["duration_us"])};
    }
    for (const char* kind : {"compute", "communication", "copies"})
        COMPARE_JSON(byClass[kind].json(), expected[kind]);
    COMPARE_JSON(std::ranges::count(valuesUnder(kernels, "launch_id"), Json()), expected["without_launch"]);
    for (const Json& top : expected.value("top_kernels", Json::array()))
        COMPARE_JSON(byName[top["name"]].json(), {{"count", top["count"]}, {"total_ns", top["total_ns"]}});
}

std::int64_t slicesIn(const Json& slices, std::initializer_list<std::string_view> categories)
{
    return std::ranges::count_if(slices, [&](const Json& row) {
        return row["category"].is_string() && isOneOf(row["category"].get<std::string>(), categories);
    });
}

std::int64_t sumOf(const Json& rows, const char* key)
{
    return std::ranges::fold_left(
        valuesUnder(rows, key), std::int64_t(0),
        [](std::int64_t sum, const Json& value) { return sum + value.get<std::int64_t>(); });
}

} // namespace

class DeviceSamplesTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { REQUIRE_SAMPLES(); }

    void nsight_data() { addFilesOf("nsight"); }
    void nsight()
    {
        QFETCH(QString, file);
        const Json expected = sampleJson("nsight/expected.json")["files"][file.toStdString()];
        const Workspace workspace;
        const RunPtr run = workspace.open((samplePath("nsight") / toPath(file)).parent_path());
        compareKernels(rows(run, "kernels"), expected);
        const Json slices = rows(run, "slices");
        COMPARE_JSON(slicesIn(slices, {"cuda_runtime", "cuda_driver"}), expected["runtime_calls"]);
        COMPARE_JSON(slicesIn(slices, {"cpu_op", "user_annotation", "nccl"}), expected["ranges"]);
        COMPARE_JSON(slicesIn(slices, {"osrt"}), expected["os_calls"]);
        COMPARE_JSON(slicesIn(slices, {"cuda_sync"}), expected["synchronizations"]);
        COMPARE_JSON(sumOf(rows(run, "ranks"), "instants"), expected["marks"]);
        COMPARE_JSON(sumOf(rows(run, "ranks"), "counter_samples"), expected["metric_samples"]);
        QCOMPARE(run->ranks.size(), std::max<std::size_t>(1, expected["ranks"].size()));
        for (const Json& rank : expected["ranks"]) {
            const RankSummary& summary = run->find(rank["rank"])->rank->summary();
            QCOMPARE(summary.process, rank["pid"].dump());
            if (rank.contains("kernels"))
                compareKernels(rows(run, "kernels", {.ranks = {rank["rank"].get<int>()}}), rank);
            if (rank["steps"].is_null())
                continue;
            Json steps{{"count", summary.steps.size()},
                       {"first", summary.steps.front().number},
                       {"last", summary.steps.back().number}};
            for (const auto& [key, value] :
                 {std::pair("extended_ns",
                            summary.steps.back().host->end - summary.steps.front().host->begin),
                  {"launched_extended",
                   std::ranges::fold_left(summary.steps | std::views::transform(&Step::kernels), Nanos(0),
                                          std::plus())},
                  {"data_loader_ns",
                   std::ranges::fold_left(summary.steps, Nanos(0), [](Nanos sum, const Step& step) {
                       return sum + step.input.value_or(0);
                   })}})
                steps[key] = value;
            for (const auto& [key, value] : steps.items())
                COMPARE_JSON(value, rank["steps"][key]);
        }
    }

    void aStarvedJobComparesWithItsTunedTwin()
    {
        const Workspace workspace;
        COMPARE_JSON(rows(workspace.open(samplePath("nsight/input_bound")), "findings").at(0)["rule"],
                     "input-bound");
        const std::string text = runCli(workspace, {"compare", samplePath("nsight/gpu_metrics"), "--baseline",
                                                    samplePath("nsight/input_bound")})
                                     .output;
        QVERIFY2(text.contains("faster") && text.contains("the mean step goes from 151 ms to 138 ms"),
                 text.c_str());
    }

    void rocm_data() { addFilesOf("rocm"); }
    void rocm()
    {
        QFETCH(QString, file);
        const Json expected = sampleJson("rocm/expected.json")["files"][file.toStdString()];
        const Path folder = (samplePath("rocm") / toPath(file)).parent_path();
        const Workspace workspace;
        if (expected["kind"] == "declined") {
            QVERIFY(failureOf(workspace, folder).contains("rocprofv3"));
            return;
        }
        const RunPtr run = workspace.open(folder);
        QCOMPARE(run->ranks.size(), 1U);
        compareKernels(rows(run, "kernels"), expected);
        const Json slices = rows(run, "slices");
        COMPARE_JSON(slicesIn(slices, {"hip_runtime"}), expected["runtime_calls"]);
        COMPARE_JSON(slicesIn(slices, {"cpu_op", "user_annotation"}), expected["ranges"]);
        COMPARE_JSON(sumOf(rows(run, "ranks"), "counter_samples"), expected.value("monitor_rows", 0));
    }

    void perfetto_data() { addFilesOf("perfetto"); }
    void perfetto()
    {
        QFETCH(QString, file);
        const Json expected = sampleJson("perfetto/expected.json")["files"][file.toStdString()];
        const Workspace workspace;
        const RunPtr run = workspace.open((samplePath("perfetto") / toPath(file)).parent_path());
        const Json rank = rows(run, "ranks").at(0);
        for (const char* key : {"slices", "instants", "counter_samples", "flows"})
            COMPARE_JSON(rank[key], expected[key]);
        Nanos finished = 0;
        std::map<std::string, Nanos> byName;
        for (const Json& slice : rows(run, "slices")) {
            const Nanos time = slice["mark"] == "unfinished" ? 0 : slice["duration_ns"].get<Nanos>();
            finished += time;
            byName[slice["name"]] += time;
        }
        COMPARE_JSON(finished, expected["finished_total_ns"]);
        for (const Json& top : expected["top_names"])
            COMPARE_JSON(byName[top["name"]], top["total_ns"]);
        if (finished > 0)
            COMPARE_JSON(slicesOf(run)[0][1].dump(), expected["first_slice_ns"]);
        if (expected.contains("rocprofv3"))
            compareKernels(rows(run, "kernels"), expected["rocprofv3"]);
    }

    void xplane_data() { addFilesOf("xplane", "counts.json"); }
    void xplane()
    {
        QFETCH(QString, file);
        const Json expected = sampleJson("xplane/counts.json")[file.toStdString()];
        const Workspace workspace;
        const RunPtr run = workspace.open(samplePath("xplane") / toPath(file));
        // Each line has its events and their time, on the rank of its device.
        std::map<std::pair<std::string, std::string>, Total> lines;
        for (const Json& slice : rows(run, "slices")) {
            Total& total = lines[{
                "/device:" + toQString(slice["process"].get<std::string>()).replace(u' ', u':').toStdString(),
                slice["thread"]}];
            total = {total.count + 1, total.time + slice["duration_ns"].get<Nanos>()};
        }
        std::size_t devices = 0;
        for (const Json& plane : expected["planes"]) {
            if (!plane["name"].get<std::string>().contains("PU:") || plane["events"] == 0)
                continue;
            ++devices;
            for (const Json& line : plane["lines"]) {
                const Total& total = lines[{plane["name"], line["name"]}];
                COMPARE_JSON(total.count, line["events"]);
                QVERIFY(std::abs(total.time - line["duration_sum_ps"].get<std::int64_t>() / 1000) <=
                        total.count);
            }
        }
        QCOMPARE(run->ranks.size(), devices == 0 ? 2 : devices);
    }

    void onlyWorkComputes()
    {
        const Workspace workspace;
        const auto secondsOf = [&](const char* sample, int rank, bool isCopy) {
            double sum = 0;
            for (const Json& kernel : rows(workspace.open(samplePath(sample)), "kernels", {.ranks = {rank}}))
                sum += !isCopy || kernel["class"] == "copy" ? kernel["duration_us"].get<double>() / 1e6 : 0;
            return sum;
        };
        QCOMPARE(std::lround(secondsOf("xplane/tf_v100.xplane.pb.gz", 1, false) * 1e4), 150);
        QCOMPARE(std::lround(secondsOf("xplane/tpu_v6e.xplane.pb.gz", 0, false) * 10), 788);
        QCOMPARE(std::lround(secondsOf("xplane/tpu_v6e.xplane.pb.gz", 0, true) * 10), 760);
        COMPARE_JSON(
            valuesUnder(rows(workspace.open(samplePath("xplane/jax_cpu")), "steps", {.ranks = {1}}), "step"),
            {3, 4, 5, 6});
    }
};

QTEST_GUILESS_MAIN(DeviceSamplesTest)
#include "device_samples_test.moc"
