#include "model/core/intervals.h"
#include "model/sql/query.h"
#include "model/user/saved_queries.h"
#include "tests/support/sample_files.h"
#include "tests/support/traces.h"

#include <set>

using namespace stepscope;
using namespace stepscope::test;

class OperatorsConformanceTest : public QObject {
    Q_OBJECT

private slots:
    void init();
    void pytorch_data();
    void pytorch();
    void mindspore();
    void mxnet_data();
    void mxnet();
    void mxnetFramesAreSteps();
    void onedal_data();
    void onedal();
    void examplesRun();
};

namespace {

/// The rows that have all these values.
Json where(const Json& all, const Json& values)
{
    Json found = Json::array();
    for (const Json& row : all) {
        if (std::ranges::all_of(values.get_ref<const Json::object_t&>(),
                                [&](const auto& value) { return row.at(value.first) == value.second; }))
            found.push_back(row);
    }
    return found;
}

Nanos sumOf(const Json& all, const char* key)
{
    Nanos sum = 0;
    for (const Json& row : all)
        sum += row.at(key).is_null() ? 0 : nanosOf(row.at(key));
    return sum;
}

Json spanFigures(const Json& row)
{
    return {row["name"], row["count"], nanosOf(row["total_us"]), nanosOf(row["min_us"]),
            nanosOf(row["max_us"])};
}

void compareSpans(const Json& actual, const Json& expected)
{
    QCOMPARE(actual.size(), expected.size());
    for (const Json& each : expected)
        COMPARE_JSON(spanFigures(where(actual, {{"name", each["name"]}}).at(0)), spanFigures(each));
}

} // namespace

void OperatorsConformanceTest::init()
{
    REQUIRE_SAMPLES();
}

void OperatorsConformanceTest::pytorch_data()
{
    addSampleFiles({"pytorch", "pytorch/planted"});
}

void OperatorsConformanceTest::pytorch()
{
    SampleFile sample;
    const Json stored = rows(sample.run, "operators");
    const Json scanned = rows(sample.run, "operator-details");
    const Json tree = rows(sample.run, "call-tree", {.options = {{"direction", "bottom-up"}}});
    for (const Json& each : sample.expected["top_operators"]) {
        for (const Json* all : {&stored, &scanned}) {
            Json row = where(*all, {{"kind", "host"}, {"name", each["name"]}}).at(0);
            COMPARE_JSON(row["count"], each["count"]);
            QCOMPARE(nanosOf(row["total_us"]), each["outermost_ns"].get<Nanos>());
            QVERIFY(std::abs(nanosOf(row["self_us"]) - each["self_ns"].get<Nanos>()) <=
                    each["self_slack_ns"].get<Nanos>());
            QVERIFY(std::abs(nanosOf(row["mean_us"]) -
                             each["total_ns"].get<Nanos>() / row["count"].get<Nanos>()) <= 1);
        }
        const Json named = where(stored, {{"name", each["name"]}});
        if (named.size() == 1)
            QCOMPARE(sumOf(where(tree, {{"depth", 0}, {"name", each["name"]}}), "self_us"),
                     sumOf(named, "self_us"));
    }
    for (const Json& each : sample.expected["top_kernels"]) {
        Json row = where(stored, {{"kind", "device"}, {"name", each["name"]}}).at(0);
        COMPARE_JSON(row["count"], each["count"]);
        QCOMPARE(nanosOf(row["total_us"]), each["total_ns"].get<Nanos>());
    }
    // Every kernel is in the tree of device time exactly once.
    const Json launched = rows(sample.run, "call-tree", {.options = {{"measure", "device"}}});
    const Nanos deviceTime = sumOf(where(stored, {{"kind", "device"}}), "total_us");
    QCOMPARE(sumOf(where(launched, {{"depth", 0}}), "total_us"), deviceTime);
    QCOMPARE(sumOf(launched, "self_us"), deviceTime);
}

void OperatorsConformanceTest::mindspore()
{
    int tables = 0;
    Json cases = sampleJson("mindspore/expected.json")["cases"];
    for (Json& each : cases) {
        if (!each["expected"].contains("operators"))
            continue;
        const Workspace workspace;
        const RunPtr run = workspace.open(samplePath("mindspore/" + each["path"].get<std::string>()));
        const Json device = each["expected"]["device"];
        const Json all =
            rows(run, "reported-operators",
                 {.ranks = {device.is_string() ? std::stoi(device.get<std::string>()) : device.get<int>()}});
        for (const auto& [unit, expected] : each["expected"]["operators"].items()) {
            ++tables;
            if (unit == "ai_core_detail") {
                const Json core = where(all, {{"unit", "ai_core"}});
                const Json slowest =
                    std::ranges::max(core, {}, [](const Json& row) { return nanosOf(row["mean_us"]); });
                COMPARE_JSON(core.size(), expected["row_count"]);
                COMPARE_JSON(slowest["full_name"], expected["slowest"]);
                QCOMPARE(nanosOf(slowest["mean_us"]), nanosOf(expected["slowest_avg_us"]));
            } else if (unit !=
                       "ai_core") { // Its detail file has means, which do not add up to the types' totals.
                for (const Json& type : expected["rows"])
                    QCOMPARE(sumOf(where(all, {{"unit", unit}, {"type", type[0]}}), "total_us"),
                             nanosOf(type[1]));
            }
        }
    }
    QVERIFY(tables >= 6);
}

void OperatorsConformanceTest::mxnet_data()
{
    addSampleFiles({"mxnet"});
}

void OperatorsConformanceTest::mxnet()
{
    SampleFile sample;
    Json& expected = sample.expected;
    Json rank = rows(sample.run, "ranks")[0];
    COMPARE_JSON(rank["source"], "mxnet");
    COMPARE_JSON(rank["instants"], expected["markers"]);
    COMPARE_JSON(rank["slices"], expected["closed_pairs"].get<int>() + expected["unclosed"].get<int>());
    COMPARE_JSON(noteKinds(sample.run).empty(), expected["complete"]);

    const Json operators = rows(sample.run, "operators");
    compareSpans(where(operators, {{"kind", "host"}}), expected["operators"]);
    QCOMPARE(sumOf(where(operators, {{"kind", "host"}}), "self_us"), nanosOf(expected["operator_total_us"]));
    for (const auto& [category, spans] : expected["other_spans"].items())
        compareSpans(where(operators, {{"category", category}}), spans);

    const Json counters = rows(sample.run, "counters");
    QCOMPARE(counters.size(), expected["counters"].size());
    for (const Json& counter : expected["counters"])
        QCOMPARE(where(counters, counter).size(), 1U);

    const Json slices = rows(sample.run, "slices");
    for (const Json& device : expected["devices"]) {
        Json calls = where(slices, {{"process", device["name"]}});
        std::sort(calls.begin(), calls.end(),
                  [](const Json& left, const Json& right) { return left["start_ns"] < right["start_ns"]; });
        IntervalSet busy;
        for (const Json& call : calls)
            busy.add({call["start_ns"], call["start_ns"].get<Nanos>() + call["duration_ns"].get<Nanos>()});
        COMPARE_JSON(calls.size(), device["calls"]);
        QCOMPARE(busy.length(), nanosOf(device["busy_us"]));
    }
    std::set<std::string> threads;
    for (const Track& track : sample.run->ranks[0].rank->tracks()->all) {
        if (track.events > 0 && !track.thread.empty())
            threads.insert(track.thread);
    }
    COMPARE_JSON(threads.size(), expected["threads"]);
}

void OperatorsConformanceTest::mxnetFramesAreSteps()
{
    const Workspace workspace;
    const RunPtr run = workspace.open(samplePath("mxnet/synthetic_all_objects.json.gz"));
    QCOMPARE(rows(run, "steps").size(), 3U);
    Json second = where(rows(run, "operators", {.step = 2, .options = {{"group", "shapes"}}}),
                        {{"name", "Convolution"}});
    COMPARE_JSON(second[0]["total_us"], 3100.0);
    QVERIFY(second[0]["input_shapes"].get<std::string>().starts_with("in: [[32,3,28,28]"));

    Json phases = rows(workspace.open(samplePath("mxnet/mnist_gpu.json.gz")), "step-trace")[0];
    for (const char* phase : {"forward_us", "backward_us", "optimizer_us"})
        QVERIFY2(phases[phase] > 0 && phases[phase] < 5000, phase);
}

void OperatorsConformanceTest::onedal_data()
{
    addSampleFiles({"onedal"});
}

void OperatorsConformanceTest::onedal()
{
    SampleFile sample;
    Json& expected = sample.expected;
    const Json operators = rows(sample.run, "operators");
    const Json nodes = rows(sample.run, "call-tree");
    const Json foreign = where(rows(sample.run, "notes"), {{"kind", "foreign-lines"}});
    COMPARE_JSON(foreign.empty() ? Json(0) : foreign[0]["count"], expected["lines"]["foreign"]);

    const Json slices = rows(sample.run, "slices");
    COMPARE_JSON(slices.size(), expected["level"] >= 4 ? expected["lines"]["task_ends"] : Json(0));
    for (const Json& each : expected["tracer_totals"]) {
        const Json row = where(operators, {{"name", each["name"]}, {"count", each["calls"]}});
        // A tree that merges calls rounds their sum and not each of them.
        const Nanos slack = expected["trees"].empty() ? 0 : 10'000;
        QVERIFY2(std::abs(sumOf(row, "total_us") - each["total_ns"].get<Nanos>()) <= slack,
                 each.dump().c_str());
    }
    if (expected["level"] == 1) {
        std::int64_t calls = 0;
        for (const Json& row : where(operators, {{"parallel", nullptr}, {"total_us", nullptr}}))
            calls += row["count"].get<std::int64_t>();
        COMPARE_JSON(calls, expected["lines"]["task_starts"]);
    }

    int number = 0;
    for (const Json& tree : expected["trees"]) {
        const Json own = where(nodes, {{"tree", number}});
        const Json roots = where(own, {{"depth", 0}, {"parallel", false}});
        QCOMPARE(roots.size(), tree["roots"].size());
        for (const Json& root : tree["roots"])
            QCOMPARE(sumOf(where(roots, {{"name", root["name"]}, {"count", root["calls"]}}), "total_us"),
                     root["total_ns"].get<Nanos>());
        COMPARE_JSON(
            std::ranges::max(own, {}, [](const Json& node) { return node["depth"].get<int>(); })["depth"],
            tree["max_depth"]);
        QCOMPARE(where(own, {{"parallel", true}}).empty(), tree["parallel_rows"] == 0);
        QCOMPARE(sumOf(where(own, {{"parallel", true}}), "total_us"), 0);
        for (const Json& top : tree["top_self"]) {
            const Json row =
                where(operators, {{"name", top["name"]},
                                  {"count", top["calls"]},
                                  {"tree", expected["trees"].size() > 1 ? Json(number) : Json()}});
            QCOMPARE(sumOf(row, "total_us"), top["total_ns"].get<Nanos>());
            QCOMPARE(sumOf(row, "self_us"), top["self_ns"].get<Nanos>());
        }
        ++number;
    }
}

void OperatorsConformanceTest::examplesRun()
{
    const Workspace workspace;
    const RunPtr run = workspace.open(samplePath("pytorch/nccl"));
    for (const ExampleQuery& example : exampleQueries())
        QVERIFY2(runQuery(run, example.sql.toStdString()).table->rowCount() > 0, qPrintable(example.title));
}

QTEST_GUILESS_MAIN(OperatorsConformanceTest)
#include "operators_conformance_test.moc"
