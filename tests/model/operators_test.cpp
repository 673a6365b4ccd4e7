#include "model/rank/operators/flame_layout.h"
#include "model/rank/operators/operator_calls.h"
#include "model/sql/query.h"
#include "model/user/saved_queries.h"
#include "tests/support/traces.h"

#include <random>
#include <thread>

using namespace stepscope;
using namespace stepscope::test;

class OperatorsTest : public QObject {
    Q_OBJECT

private slots:
    void countsRecursionOnce();
    void followsLaunchesIntoSteps();
    void groupsByShapesAndReadsMetrics();
    void comparesPerStep();
    void mergesOrSplitsThreads();
    void treesAgreeWithTotalsOnRandomTraces();
    void survivesDeepRecursion();
    void sortsTheAggregateTable();
    void readsOnedalLogsAmongOtherOutput();
    void keepsOnedalProcessesApart();
    void answersQueries();
    void pushesDownWithoutChangingAnswers();
    void refusesAllButReading();
    void cancelsQueries();
    void keepsSavedQueries();
};

namespace {

Json slice(const std::string& name, Nanos start, Nanos duration, int thread = 1,
           const char* category = "cpu_op", const Json& arguments = Json::object())
{
    return {{"ph", "X"},     {"name", name}, {"cat", category}, {"pid", thread == 7 ? 0 : 1},
            {"tid", thread}, {"ts", start},  {"dur", duration}, {"args", arguments}};
}

/// Two steps. The first launches a kernel that runs during the second.
RunPtr twoSteps(Workspace& workspace, Nanos secondKernel = 30)
{
    const auto kernel = [](Nanos start, Nanos duration, int correlation, int occupancy) {
        return slice("gemm", start, duration, 7, "kernel",
                     {{"correlation", correlation},
                      {"stream", 7},
                      {"device", 0},
                      {"grid", {correlation, 1, 1}},
                      {"est. achieved occupancy %", occupancy}});
    };
    return workspace.openTrace(
        Json{slice("ProfilerStep#1", 0, 100, 1, "user_annotation"),
             slice("ProfilerStep#2", 100, 100, 1, "user_annotation"),
             slice("mm", 10, 40, 1, "cpu_op", {{"Input Dims", {2, 3}}}),
             slice("mm", 110, 20, 1, "cpu_op", {{"Input Dims", {4, 5}}}),
             slice("cudaLaunchKernel", 20, 5, 1, "cuda_runtime", {{"correlation", 1}}),
             slice("cudaLaunchKernel", 120, 5, 1, "cuda_runtime", {{"correlation", 2}}),
             kernel(105, 10, 1, 20), kernel(130, secondKernel, 2, 40)}
            .dump());
}

Json columns(const Json& all, const std::vector<std::string>& keys)
{
    Json lines = Json::array();
    for (const Json& row : all) {
        std::string line;
        for (const std::string& key : keys)
            line += (line.empty() ? "" : " ") +
                    (row.at(key).is_string() ? row.at(key).get<std::string>() : row.at(key).dump());
        lines.push_back(line);
    }
    return lines;
}

Json lines(const std::vector<std::string>& texts)
{
    return texts;
}

QString answer(const RunPtr& run, const std::string& sql)
{
    const TablePtr table = runQuery(run, sql).table;
    std::string text;
    for (std::size_t row = 0; row < table->rowCount(); ++row) {
        for (std::size_t column = 0; column < table->columns().size(); ++column)
            text += (column > 0 ? ","
                     : row > 0  ? ";"
                                : "") +
                    plainText(table->cell(row, column), table->columns()[column].unit);
    }
    return toQString(text);
}

std::string folded(const CallTrees& trees)
{
    std::string text;
    writeFoldedStacks(trees, [&](std::string_view piece) { text += piece; });
    return text;
}

void addNested(Json& events, std::mt19937& random, Nanos begin, Nanos end, int thread)
{
    while (end - begin > 2 && random() % 5 != 0) {
        const Nanos start = begin + Nanos(random() % 2);
        begin = start + Nanos(random() % (end - start));
        events.push_back(slice(std::string(1, char('a' + random() % 4)), start, begin - start, thread));
        addNested(events, random, start, begin, thread);
    }
}

} // namespace

void OperatorsTest::countsRecursionOnce()
{
    Workspace workspace;
    const RunPtr run = workspace.openTrace(
        Json{slice("sort", 0, 100), slice("copy", 10, 50), slice("sort", 20, 30), slice("sort", 200, 20)}
            .dump());
    COMPARE_JSON(columns(rows(run, "operator-details"), {"name", "count", "total_us", "self_us", "min_us",
                                                         "mean_us", "median_us", "p99_us"}),
                 lines({"sort 3 120.0 100.0 20.0 50.0 30.0 100.0", "copy 1 50.0 20.0 50.0 50.0 50.0 50.0"}));
    COMPARE_JSON(columns(rows(run, "call-tree", {.options = {{"direction", "bottom-up"}}}),
                         {"depth", "name", "total_us", "self_us"}),
                 lines({"0 sort 120.0 100.0", "1 copy 0.0 30.0", "2 sort 0.0 30.0", "0 copy 50.0 20.0",
                        "1 sort 50.0 20.0"}));
}

void OperatorsTest::followsLaunchesIntoSteps()
{
    Workspace workspace;
    const RunPtr run = twoSteps(workspace);
    COMPARE_JSON(
        columns(rows(run, "operator-details", {.step = 1}), {"name", "category", "self_us", "launched_us"}),
        lines({"ProfilerStep#1 user_annotation 60.0 10.0", "mm cpu_op 35.0 10.0", "gemm kernel 10.0 null",
               "cudaLaunchKernel cuda_runtime 5.0 10.0"}));
    QVERIFY(rows(run, "operators", {.step = 9}).empty());
    QCOMPARE(folded(callTreesOf(RankSelection::of(*run, {}), {.deviceTime = true})),
             "ProfilerStep;mm;cudaLaunchKernel;gemm 40000\n");

    const OperatorKey kernel = operatorsOf(*run->ranks[0].rank, {.kind = WorkKind::Device}).front().key;
    const OperatorCalls calls = callsOf(run->ranks[0], {}, kernel);
    QCOMPARE(calls.table->rowCount(), 2U);
    QVERIFY(calls.table->place(1)->span == (TimeSpan{105'000, 115'000}));
    QCOMPARE(plainText(calls.table->cell(1, *calls.table->findColumn("step")), Unit::Id), "1");
    QCOMPARE(calls.bins.counts.front() + calls.bins.counts.back(), 2.0);
}

void OperatorsTest::groupsByShapesAndReadsMetrics()
{
    Workspace workspace;
    const RunPtr run = twoSteps(workspace);
    COMPARE_JSON(columns(rows(run, "operators", {.options = {{"group", "shapes"}, {"kind", "host"}}}),
                         {"input_shapes", "total_us", "percent"}),
                 lines({"[2,3] 40.0 70", "[4,5] 20.0 30"}));
    const Json kernels = rows(run, "operator-details", {.options = {{"kind", "device"}}});
    COMPARE_JSON(columns(kernels, {"grid", "est_achieved_occupancy"}), lines({"[2,1,1] 35"}));
    QVERIFY(!kernels[0].contains("correlation"));
}

void OperatorsTest::comparesPerStep()
{
    Workspace workspace;
    const Scope scope{.options = {{"kind", "device"}, {"measure", "device"}},
                      .baseline = twoSteps(workspace, 50)};
    const RunPtr run = twoSteps(workspace);
    COMPARE_JSON(columns(rows(run, "operators", scope), {"baseline_us", "current_us", "delta_us"}),
                 lines({"30.0 20.0 -10.0"}));
    COMPARE_JSON(rows(run, "call-tree", scope).back()["delta_us"], -10.0);

    const RunPtr other = workspace.openTrace(Json{slice("add", 0, 8)}.dump());
    COMPARE_JSON(columns(rows(other, "operators", {.options = {{"kind", "host"}}, .baseline = run}),
                         {"name", "count", "delta_us"}),
                 lines({"add 1 8.0", "mm 0 -25.0"}));
}

void OperatorsTest::mergesOrSplitsThreads()
{
    Workspace workspace;
    const RunPtr run = workspace.openTrace(
        Json{slice("work", 0, 10, 1), slice("work", 0, 30, 2), slice("a;b", 0, 5, 2)}.dump());
    const RankSelection all = RankSelection::of(*run, {});
    QCOMPARE(folded(callTreesOf(all, {})), "work 35000\nwork;a:b 5000\n");
    QCOMPARE(folded(callTreesOf(all, {.byThread = true})),
             "1 / 2;work 25000\n1 / 2;work;a:b 5000\n1 / 1;work 10000\n");
    QCOMPARE(findInTrees(callTreesOf(all, {}), "A;B").time, 5000);
}

void OperatorsTest::treesAgreeWithTotalsOnRandomTraces()
{
    Workspace workspace;
    for (unsigned seed = 0; seed < 20; ++seed) {
        std::mt19937 random(seed);
        Json events = Json::array({slice("a", -5, 1)});
        for (int thread = 1; thread <= 3; ++thread)
            addNested(events, random, 0, 500, thread);
        const RunPtr run = workspace.openTrace(events.dump());
        const std::vector<std::string> keys{"name", "count", "total_us", "self_us", "max_us"};
        Json roots = rows(run, "call-tree", {.options = {{"direction", "bottom-up"}}});
        std::erase_if(roots.get_ref<Json::array_t&>(), [](const Json& node) { return node["depth"] != 0; });
        COMPARE_JSON(columns(roots, keys), columns(rows(run, "operators"), keys));
        COMPARE_JSON(columns(rows(run, "operator-details"), keys), columns(roots, keys));

        const CallTrees trees = callTreesOf(RankSelection::of(*run, {}), {});
        const FlameLayout layout = layOutFlame(trees);
        for (NodeId id = 1; id < trees.nodes.size(); ++id) {
            const FlameLayout::Bar& bar = layout.bars[id];
            const FlameLayout::Bar& parent = layout.bars[trees.nodes[id].parent];
            QCOMPARE(bar.width, double(trees.nodes[id].total));
            QVERIFY(bar.row == parent.row + 1 && bar.left >= parent.left &&
                    bar.left + bar.width <= parent.left + parent.width);
        }
    }
}

void OperatorsTest::survivesDeepRecursion()
{
    constexpr int kDepth = 5000;
    Json events;
    for (int depth = 0; depth < kDepth; ++depth)
        events.push_back(slice("f", depth, 2 * (kDepth - depth)));
    Workspace workspace;
    const RunPtr run = workspace.openTrace(events.dump());
    const CallTrees trees = callTreesOf(RankSelection::of(*run, {}), {});
    QCOMPARE(trees.nodes.back().level, std::uint32_t(kDepth));
    QCOMPARE(bottomUp(trees).nodes[1].self, 2000 * kDepth);
}

void OperatorsTest::sortsTheAggregateTable()
{
    Json events{{{"ph", "M"}, {"name", "process_name"}, {"pid", 1}, {"args", {{"name", "cpu pinned/"}}}}};
    Nanos time = 0;
    for (const auto& [name, duration] : {std::pair("a", 10), {"a", 20}, {"b", 30}, {"c", 25}}) {
        // Each call is written twice.
        for (const auto& [phase, offset] :
             {std::pair("B", 0), {"E", duration}, {"b", 1}, {"e", duration - 1}})
            events.push_back({{"ph", phase},
                              {"name", name},
                              {"cat", "operator"},
                              {"pid", *phase < 'a' ? 0 : 9},
                              {"tid", 1},
                              {"id", 1},
                              {"ts", time + offset}});
        time += 100;
    }
    Workspace workspace;
    const RunPtr run = workspace.openTrace(events.dump());
    const auto order = [&](const char* key, const char* direction) {
        return columns(rows(run, "aggregate", {.options = {{"order", key}, {"direction", direction}}}),
                       {"name", "count"});
    };
    COMPARE_JSON(order("total", "descending"), lines({"b 1", "a 2", "c 1"}));
    COMPARE_JSON(order("avg", "ascending"), lines({"a 2", "c 1", "b 1"}));
    COMPARE_JSON(order("count", "descending"), lines({"a 2", "c 1", "b 1"}));
}

void OperatorsTest::readsOnedalLogsAmongOtherOutput()
{
    const Workspace workspace;
    const RunPtr run =
        workspace.open(workspace.write("job.out", "loading 12.50ms\r\n"
                                                  "Profiler task_name: fit Printed args: n: 4; \r\n"
                                                  " 50%|###  |\rProfiler task_name: step, queue\r\n"
                                                  "epoch 3.00ms\r\n"
                                                  "step 1.01ms\r\n"
                                                  "fit 1000.00us\r\n"
                                                  "Profiler task_name: predict\r\n"));
    COMPARE_JSON(columns(rows(run, "operators"), {"name", "total_us", "self_us", "arguments"}),
                 lines({"step 1010.0 1010.0 null", "fit 1000.0 0.0 n: 4;"}));
    COMPARE_JSON(columns(rows(run, "slices"), {"name", "depth", "mark"}),
                 lines({"fit 0 null", "step 1 null", "predict 0 unfinished"}));
    COMPARE_JSON(columns(rows(run, "notes"), {"kind", "count"}), lines({"unfinished 1", "foreign-lines 3"}));
}

void OperatorsTest::keepsOnedalProcessesApart()
{
    const std::string process = "Major version: 2025\nAlgorithm tree analyzer\n"
                                "|-- fit time: 2.00ms 100.00% 1 times in a sequential region\n"
                                "|  |-- part time: 1.50ms 75.00% 8 times in a parallel region\n"
                                "|  |  |  |-- sum time: 500ns 0.02% 2 times in a sequential region\n";
    const Workspace workspace;
    const RunPtr run = workspace.open(workspace.write("two.log", process + "|--(end)\n" + process));
    COMPARE_JSON(columns(rows(run, "call-tree"), {"tree", "depth", "name", "self_us"}),
                 lines({"0 0 fit 1999.5", "0 1 sum 0.5", "0 1 part null", "1 0 fit 1999.5", "1 1 sum 0.5",
                        "1 1 part null"}));
    COMPARE_JSON(noteKinds(run), lines({"cut-tree"}));
    const FlameLayout layout = layOutFlame(callTreesOf(RankSelection::of(*run, {}), {}));
    QCOMPARE(layout.bars[3].row, layout.bars[2].row + 1);
    QVERIFY(layout.bars[4].left > 2e6);
}

void OperatorsTest::answersQueries()
{
    Workspace workspace;
    const RunPtr run = twoSteps(workspace);
    for (const SqlTable& table : sqlTables())
        QVERIFY(runQuery(run, "SELECT * FROM " + table.name).table->columns().size() == table.columns.size());
    QCOMPARE(
        answer(run, "SELECT args ->> '$.grid[0]' FROM slices WHERE name = 'gemm' ORDER BY start_ns; -- done"),
        "1;2");
    QCOMPARE(answer(run, "SELECT 0.1 + 0.2 AS sum_us, x'ff', NULL, 1e999 UNION ALL SELECT 1, 2, NULL, 3"),
             "0.300,ff,,Inf;1.000,2,,3");
    QCOMPARE(
        answer(
            run,
            "SELECT s.duration_ns, o.count FROM slices s JOIN operators o USING (rank, name) WHERE o.kind = 'host' ORDER BY 1"),
        "20000,2;40000,2");
    QVERIFY(runQuery(run, "SELECT * FROM slices", {}, 3).hasMore);
    for (const char* naming : {"id", "start_ns, name"}) {
        const TablePtr table =
            runQuery(run, std::string("SELECT ") + naming + " FROM slices WHERE duration_ns = 30000").table;
        QVERIFY(findSlice(*run, *table, 0)->span == (TimeSpan{130'000, 160'000}));
    }

    const std::string path = run->paths[0];
    QCOMPARE(runCli(workspace, {"sql", path, "SELECT count(*) AS n FROM slices", "--format", "csv"}).output,
             "n\r\n8\r\n");
    const ProgramResult wrong = runCli(workspace, {"sql", path, "SELECT 1,\n\"nmae\" FROM slices"});
    QCOMPARE(wrong.exitCode, 2);
    QVERIFY2(wrong.errors.contains("no such column") && wrong.errors.contains("nmae"), wrong.errors.c_str());
}

void OperatorsTest::pushesDownWithoutChangingAnswers()
{
    std::mt19937 random(1);
    Json events = Json::array({slice("window", 0, 900, 9, "Trace"), slice("a", 0, 1)});
    for (int thread = 1; thread <= 6; ++thread)
        addNested(events, random, 0, 500, thread);
    Workspace workspace;
    const RunPtr run = workspace.openTrace(events.dump());
    for (const std::string condition :
         {"name = 'a'", "name = 'A' COLLATE NOCASE", "name LIKE 'B%'", "name GLOB '[a-c]'",
          "name IN ('a', 'window')", "name = 'a' OR category = 'cpu_op'", "rank = 0 AND category = 'Trace'",
          "rank = '0'", "rank = 1", "thread = 2", "start_ns > 1000 AND start_ns <= 200000",
          "start_ns = 0 OR name = 'b'", "start_ns < 1000.5", "name = NULL"}) {
        const QString expected =
            answer(run, "WITH copy AS MATERIALIZED (SELECT * FROM slices) SELECT count(*) FROM copy WHERE " +
                            condition);
        QVERIFY2(answer(run, "SELECT count(*) FROM slices WHERE " + condition) == expected,
                 condition.c_str());
    }
}

void OperatorsTest::refusesAllButReading()
{
    Workspace workspace;
    const RunPtr run = twoSteps(workspace);
    const std::string file = "'" + workspace.path("made.db").native() + "'";
    for (const std::string& sql : std::vector<std::string>{
             "ATTACH " + file + " AS other", "VACUUM INTO " + file, "CREATE TABLE t(x)", "DELETE FROM slices",
             "UPDATE sqlite_master SET name = ''", "PRAGMA query_only = OFF", "BEGIN",
             "SELECT load_extension(" + file + ")", "SELECT 1; SELECT 2", "", "-- nothing"})
        QVERIFY_THROWS_EXCEPTION(UsageError, runQuery(run, sql));
    QVERIFY(!std::filesystem::exists(workspace.path("made.db")));
}

void OperatorsTest::cancelsQueries()
{
    Workspace workspace;
    const RunPtr run = twoSteps(workspace);
    std::stop_source source;
    const std::jthread stopper([&] { source.request_stop(); });
    QVERIFY_THROWS_EXCEPTION(
        Cancelled,
        runQuery(run,
                 "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n",
                 source.get_token()));
}

void OperatorsTest::keepsSavedQueries()
{
    const Workspace workspace;
    const SavedQueries saved(workspace.path("data/queries.json"));
    saved.save("first", "SELECT 'µ'");
    SavedQueries(workspace.path("data/queries.json")).save("second", "SELECT 2");
    saved.remove("second");
    QCOMPARE(saved.load(), (QMap<QString, QString>{{"first", "SELECT 'µ'"}}));
    for (const char* unusable : {"{\"version\": 2, \"queries\": {}}", "{\"version\": 1, \"quer"}) {
        const Path file = workspace.write("data/queries.json", unusable);
        QVERIFY_THROWS_EXCEPTION(Error, saved.save("third", "SELECT 3"));
        QCOMPARE(readFile(file), unusable);
    }
}

QTEST_GUILESS_MAIN(OperatorsTest)
#include "operators_test.moc"
