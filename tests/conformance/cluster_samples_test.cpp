#include "model/rank/device/idle_time.h"
#include "model/run/collectives.h"
#include "tests/support/sample_files.h"
#include "tests/support/traces.h"

using namespace stepscope;
using namespace stepscope::test;

namespace {

/// The exporters add up doubles.
constexpr Nanos kExporterSlack = 10;

Json rowWhere(const Json& table, const Json& values)
{
    for (const Json& row : table) {
        if (std::ranges::all_of(values.items(),
                                [&](const auto& each) { return row.at(each.key()) == each.value(); }))
            return row;
    }
    return Json::object();
}

void compareMemory(const RunPtr& run, int rank, const Json& expected)
{
    const Json devices = rows(run, "memory", {{rank}});
    QCOMPARE(devices.size(), expected.is_null() ? 0U : 1U);
    if (expected.is_null())
        return;
    COMPARE_JSON(devices[0]["peak_allocated_bytes"], expected["allocated_bytes"]);
    COMPARE_JSON(devices[0]["peak_reserved_bytes"], expected["reserved_bytes"]);
    COMPARE_JSON(devices[0]["peak_active_bytes"], expected["active_bytes"]);
    COMPARE_JSON(devices[0]["peak_process_bytes"], expected["app_reserved_bytes"]);
    std::int64_t alive = 0;
    for (const Json& block : rows(run, "memory-blocks", {{rank}}))
        alive += block["bytes"].get<std::int64_t>();
    COMPARE_JSON(alive, expected["allocated_bytes"]);
}

void compareSteps(const RunPtr& run, int rank, const Json& expected)
{
    const bool hasKernels = !expected["kernel_rows"].is_null();
    for (const Json& step : rows(run, "steps", {{rank}})) {
        const std::string name = step["step"].is_null() ? "all" : step["step"].dump();
        const Json& figures = expected[hasKernels ? "step_breakdown" : "step_breakdown_reported"].at(name);
        for (const char* key :
             {"computing_us", "not_overlapped_us", "overlapped_us", "free_us", "bubble_us", "preparing_us"})
            COMPARE_JSON(step[key], figures[key]);
        const Scope scope{
            {rank}, step["step"].is_null() ? std::nullopt : std::optional(step["step"].get<StepNumber>())};
        QVERIFY(std::abs(nanosOf(rows(run, "balance", scope).at(0)["stage_us"]) -
                         nanosOf(figures["stage_us"])) <= (hasKernels ? 0 : 250));
    }
}

void compareKernels(const RunPtr& run, int rank, const Json& expected)
{
    const Scope scope{{rank}};
    Json cores = Json::object();
    for (const Json& row : rows(run, "compute", scope))
        cores[row["core"]] = {{"count", row["count"]}, {"duration_us", row["duration_us"]}};
    COMPARE_JSON(cores, expected["compute"]["all"]);
    const Json operations = rows(run, "communication-detail", scope);
    QCOMPARE(operations.size(), expected["communication"]["ops"].size());
    Json all = rows(run, "compute-detail", scope);
    all.insert(all.end(), operations.begin(), operations.end());
    for (const Json* list :
         {&expected["communication"]["ops"], &expected["top_kernels"], &expected["top_compute_kernels"]}) {
        for (const Json& kernel : *list) {
            Json row = rowWhere(all, {{"name", kernel["name"]},
                                      {"start_ns", std::stoll(kernel["start_ns"].get<std::string>())}});
            for (const char* key : {"duration_us", "wait_us", "overlapped_us", "not_overlapped_us"})
                COMPARE_JSON(kernel.contains(key) ? row[key] : Json(), kernel.value(key, Json()));
            COMPARE_JSON(row["step"].is_null() ? Json() : Json(row["step"].dump()), kernel["step"]);
        }
    }
}

void compareGroup(const RunPtr& run, const Json& expected)
{
    const auto all = matchCollectives(run);
    const auto group = std::ranges::find(all->groups, expected["id"].get<std::string>(), &Group::key);
    QVERIFY(group != all->groups.end());
    if (!expected["name"].is_null()) {
        COMPARE_JSON(group->name, expected["name"]);
        COMPARE_JSON(group->members, expected["members"]);
    }
    std::map<std::string, Nanos> elapsed;
    for (const Json& row : rows(run, "collective-ranks")) {
        if (row["group_id"] == expected["id"] && expected["step"] == row["step"].dump())
            elapsed[row["rank"].dump()] += nanosOf(row["duration_us"]);
    }
    QCOMPARE(elapsed.size(), expected["elapsed_us"].size());
    for (const auto& [rank, time] : expected["elapsed_us"].items())
        QVERIFY(std::abs(elapsed[rank] - nanosOf(time)) <= kExporterSlack);
}

void compareStreams(const RunPtr& run, const Json& device)
{
    const Json streams = rows(run, "streams");
    const Json causes = rows(run, "idle");
    QCOMPARE(streams.size(), device["streams"].size());
    for (const Json& expected : device["streams"]) {
        const std::string name = "stream " + expected["stream"].dump();
        Json stream = rowWhere(streams, {{"stream", name}});
        COMPARE_JSON(stream["kernels"], expected["count"]);
        COMPARE_JSON(nanosOf(stream["busy_us"]), expected["busy_ns"]);
        COMPARE_JSON(stream["max_queue"].is_null() ? Json(0) : stream["max_queue"],
                     expected["max_queue"].is_null() ? Json(0) : expected["max_queue"]);
        const auto timeOf = [&](const char* cause) {
            return nanosOf(
                rowWhere(causes, {{"stream", name}, {"cause", cause}}).value("duration_us", Json(0)));
        };
        // The expected values give the host all of a gap in which a launch began.
        const Nanos afterLaunch = expected["host_wait_ns"].get<Nanos>() - timeOf("host") - timeOf("launch");
        QVERIFY(afterLaunch >= 0 && (timeOf("host") > 0) == (expected["host_wait_ns"] > 0));
        COMPARE_JSON(timeOf("between-kernels"), expected["kernel_wait_ns"]);
        COMPARE_JSON(timeOf("other-stream") + timeOf("unknown") - afterLaunch, expected["other_wait_ns"]);
    }
    const LaunchDelays delays = run->ranks[0].rank->result<IdleTime>()->delays;
    if (device["launch_delay"].is_null() || device["launch_delay"]["count"] == 0)
        QCOMPARE(delays.count, 0U);
    else
        COMPARE_JSON(device["launch_delay"], {{"count", delays.count},
                                              {"median_ns", delays.median},
                                              {"max_ns", delays.longest},
                                              {"over_100us", delays.overLong}});
}

void compareDeviceMemory(const RunPtr& run, const Json& expected)
{
    const std::string name = expected["device_type"] == 0 ? "CPU" : "CUDA:" + expected["device_id"].dump();
    const Scope scope{.options = {{"device", name}}};
    const Json device = rows(run, "memory", scope).at(0);
    COMPARE_JSON(device["peak_allocated_bytes"], expected["peak_allocated"]);
    COMPARE_JSON(device["peak_reserved_bytes"], expected["peak_reserved"]);
    Json ends = Json::array();
    for (const Json& step : rows(run, "memory-steps", scope))
        ends.push_back(step["allocated_bytes"]);
    COMPARE_JSON(ends, expected["allocated_at_step_end"]);
}

void compareRankSet(const Path& folder, const Json& expected)
{
    const Workspace workspace;
    const RunPtr run = workspace.open(folder);
    COMPARE_JSON(rows(run, "collectives").size(), expected["matched_collectives"]);
    Json ranks;
    for (const Json& row : rows(run, "arrivals"))
        ranks.push_back({{"rank", row["rank"]},
                         {"last_to_arrive", row["last_to_arrive"]},
                         {"median_lateness_ns", nanosOf(row["median_lateness_us"])},
                         {"wait_ns", nanosOf(row["wait_sum_us"])}});
    COMPARE_JSON(ranks, expected["ranks"]);
}

} // namespace

class ClusterSamplesTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { REQUIRE_SAMPLES(); }

    void ascend_data()
    {
        QTest::addColumn<QString>("folder");
        const Json expected = sampleJson("ascend/expected.json");
        for (const auto& sample : expected["samples"].items())
            QTest::newRow(sample.key().c_str()) << toQString(sample.key());
    }
    void ascend()
    {
        QFETCH(QString, folder);
        const Json expected = sampleJson("ascend/expected.json")["samples"][folder.toStdString()];
        const Workspace workspace;
        const RunPtr run = workspace.open(samplePath("ascend") / toPath(folder));
        QCOMPARE(run->ranks.size(), expected["ranks"].size());
        COMPARE_JSON(rows(run, "notes"), Json::array());
        Nanos origin = kLatestTime;
        for (const auto& item : expected["ranks"].items()) {
            const int number = std::stoi(item.key());
            const Json& values = item.value();
            const Json rank = rows(run, "ranks", {{number}}).at(0);
            COMPARE_JSON(rank["device"], values["device"]);
            COMPARE_JSON(rank["host"], values["host"]);
            COMPARE_JSON(rank["steps"], std::max<std::size_t>(1, values["steps"].size()));
            if (!values["trace"].is_null())
                COMPARE_JSON(rank["slices"], values["trace"]["slices"]);
            compareSteps(run, number, values);
            compareMemory(run, number, values["peak_memory"]);
            if (!values["kernel_rows"].is_null())
                compareKernels(run, number, values);
            if (const auto extent = run->find(number)->rank->summary().extent)
                origin = std::min(origin, extent->begin);
        }
        COMPARE_JSON(origin == kLatestTime ? Json() : Json(std::to_string(origin)), expected["origin_ns"]);
        for (const Json& group : expected["comm_groups"])
            compareGroup(run, group);
    }

    void namesThePeerThatWasNotCaptured()
    {
        const Workspace workspace;
        const Json first = rows(workspace.open(samplePath("ascend/text_level1")), "collectives").at(0);
        COMPARE_JSON(first["awaited_rank"], 5);
        COMPARE_JSON(first["missing"], "2-7");
        COMPARE_JSON(first["bytes"], 4'097'000 * 4);
    }

    void tasksGiveTheExportersMatrix()
    {
        const Workspace workspace;
        const Json exported = rows(workspace.open(samplePath("ascend/text_level1/rank0_ascend_pt")), "links");
        const Json derived = rows(workspace.open(samplePath("ascend/derived_msprof")), "links");
        QCOMPARE(derived.size(), 8U);
        for (std::size_t link = 0; link < derived.size(); ++link) {
            for (const char* key : {"link", "type", "bytes"})
                COMPARE_JSON(derived[link][key], exported.at(link)[key]);
            QVERIFY(std::abs(nanosOf(derived[link]["time_us"]) - nanosOf(exported[link]["time_us"])) <=
                    kExporterSlack);
        }
    }

    void positionsInAGroupBecomeRanks()
    {
        const Workspace workspace;
        const Json links =
            rows(workspace.open(samplePath("ascend/llm_4rank")), "links", {.options = {{"group", "pp"}}});
        COMPARE_JSON(rowWhere(links, {{"link", "2-0"}})["bytes"], 16'777'216);
    }

    void aClustersSummaryTellsTheStages()
    {
        const Workspace workspace;
        for (const Json& rank : rows(workspace.open(samplePath("ascend/cluster_16rank")), "balance"))
            COMPARE_JSON(rank["stage"], rank["rank"].get<int>() / 8);
    }

    void pytorch_data()
    {
        addSampleFiles({"pytorch", "pytorch/planted"}, [](const Json& expected) {
            return !expected["device"].is_null() || !expected["memory"].empty() ||
                   !expected["collectives"].empty();
        });
    }
    void pytorch()
    {
        const auto [workspace, expected, run] = SampleFile();
        if (!expected["device"].is_null())
            compareStreams(run, expected["device"]);
        QCOMPARE(rows(run, "memory").size(), expected["memory"].size());
        for (const Json& device : expected["memory"])
            compareDeviceMemory(run, device);
        std::array<std::int64_t, 3> left{};
        bool hasBytes = true;
        for (const Json& kind : expected["collectives"]) {
            hasBytes = hasBytes && !kind["bytes"].is_null();
            left = {left[0] + kind["count"].get<Nanos>(), left[1] + kind["total_ns"].get<Nanos>(),
                    hasBytes ? left[2] + kind["bytes"].get<Nanos>() : 0};
        }
        for (const Json& one : rows(run, "collectives"))
            left = {left[0] - 1, left[1] - nanosOf(one["longest_us"]),
                    hasBytes ? left[2] - one["bytes"].get<Nanos>() : 0};
        COMPARE_JSON(left, {0, 0, 0});
    }

    void pytorchRankSets()
    {
        compareRankSet(samplePath("pytorch/trace_filter"),
                       sampleJson("pytorch/expected.json")["rank_sets"]["trace_filter"]);
        for (const char* folder : {"healthy-4-ranks", "slow-rank"})
            compareRankSet(samplePath("pytorch/planted") / folder,
                           sampleJson("pytorch/planted/expected.json")["runs"][folder]["rank_set"]);
    }

    void mindspore()
    {
        const Json all = sampleJson("mindspore/expected.json");
        int compared = 0;
        for (const Json& sample : all["cases"]) {
            const Json& expected = sample["expected"];
            if (!expected.contains("cluster") && !expected.contains("memory") &&
                !expected.contains("communication"))
                continue;
            const Workspace workspace;
            const RunPtr run = workspace.open(samplePath("mindspore") / sample["path"].get<std::string>());
            const int rank = expected["device"];
            const auto nanos = [](const Json& milliseconds) {
                return std::llround(milliseconds.get<double>() * 1e6);
            };
            if (expected.contains("cluster")) {
                const Json row =
                    rows(run, "balance", {{rank}, expected["cluster"]["step"].get<StepNumber>()}).at(0);
                const Json keys = {{"computation", "computing_us"},
                                   {"communication_alone", "not_overlapped_us"},
                                   {"stage", "stage_us"},
                                   {"receive_alone", "bubble_us"},
                                   {"collective_communication_alone", "collective_us"}};
                for (const Json& step : rows(run, "steps", {{rank}}))
                    QVERIFY(step["overlapped_us"].is_null());
                for (const auto& [name, value] : expected["cluster"]["ms"].items())
                    QCOMPARE(nanosOf(row[keys[name].get<std::string>()]), nanos(value));
            }
            if (expected.contains("memory")) {
                const Json row = rows(run, "balance", {{rank}}).at(0);
                QCOMPARE(row["peak_memory_bytes"].get<double>() / (1 << 30),
                         expected["memory"]["peak_gib"].get<double>());
                QCOMPARE(row["memory_percent"].get<double>() / 100,
                         expected["memory"]["peak_ratio"].get<double>());
                QCOMPARE(row["flops_percent"].get<double>() / 100,
                         expected["flops"]["relative_to_max_rank"].get<double>());
            }
            if (expected.contains("communication")) {
                const Json& steps = expected["communication"]["rows"];
                const auto count = Nanos(steps.size() - 1); // The last is the average.
                for (StepNumber step = 1; step <= count; ++step) {
                    const Json row = rows(run, "arrivals", {{rank}, step}).at(0);
                    QCOMPARE(nanosOf(row["transfer_us"]), nanos(steps[step - 1][1]));
                    QCOMPARE(nanosOf(row["wait_us"]), nanos(steps[step - 1][2]));
                }
                for (const Json& link : expected["communication"]["average_links"]) {
                    const Json row = rowWhere(rows(run, "links"), {{"link", link[0]}, {"type", link[1]}});
                    QCOMPARE(nanosOf(row.at("time_us")), count * nanos(link[2]));
                    QCOMPARE(row["bytes"].get<Nanos>(), count * std::llround(link[3].get<double>() * 1000));
                }
            }
            ++compared;
        }
        QCOMPARE(compared, 5);
    }
};

QTEST_GUILESS_MAIN(ClusterSamplesTest)
#include "cluster_samples_test.moc"
