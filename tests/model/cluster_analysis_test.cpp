#include "model/rank/device/idle_time.h"
#include "model/rank/memory/memory.h"
#include "model/run/collectives.h"
#include "model/run/rank_measures.h"
#include "resources/demo/writers.h"
#include "tests/support/traces.h"

#include <random>

using namespace stepscope;
using namespace stepscope::test;

namespace {

Json slice(const char* category, const std::string& name, int thread, double start, double duration,
           Json arguments = Json::object())
{
    return {{"ph", "X"},     {"cat", category}, {"name", name},    {"pid", 1},
            {"tid", thread}, {"ts", start},     {"dur", duration}, {"args", std::move(arguments)}};
}

Json memoryEvent(double time, int address, int bytes, int total)
{
    return {{"ph", "i"},
            {"cat", "cpu_instant_event"},
            {"name", "[memory]"},
            {"pid", 1},
            {"tid", 1},
            {"ts", time},
            {"args",
             {{"Addr", address},
              {"Bytes", bytes},
              {"Total Allocated", total},
              {"Total Reserved", 4096},
              {"Device Type", 1},
              {"Device Id", 0}}}};
}

Json collective(const char* name, double start, double duration, Json more = Json::object())
{
    more.update({{"Collective name", name},
                 {"dtype", "Half"},
                 {"In msg nelems", 500},
                 {"Out msg nelems", 2000},
                 {"Group size", 4},
                 {"Process Group Name", "7"},
                 {"Process Group Description", "mine"},
                 {"Process Group Ranks", "[0, 1, ..., 3]"}});
    return slice("kernel", "ncclDevKernel_Generic", 20, start, duration, std::move(more));
}

RunPtr openRanks(const Workspace& workspace, const std::vector<Json>& ranks)
{
    for (std::size_t rank = 0; rank < ranks.size(); ++rank)
        workspace.write("run/" + std::to_string(rank) + ".json",
                        Json{{"distributedInfo", {{"rank", rank}}}, {"traceEvents", ranks[rank]}}.dump());
    return workspace.open("run");
}

Json column(const Json& table, const char* key)
{
    Json values = Json::array();
    for (const Json& row : table)
        values.push_back(row.at(key));
    return values;
}

/// Every operation's wait and partner, against what the simulation did.
void compareWithSimulation(const demo::Simulation& simulation, const Collectives& all)
{
    std::map<int, demo::Capture> captures;
    for (const int rank : simulation.capturedRanks())
        captures[rank] = simulation.capture(rank);
    std::size_t operations = 0;
    for (const Collective& one : all.all) {
        QVERIFY(all.missingFrom(one).empty());
        for (const Participant& member : all.membersOf(one)) {
            const demo::Capture& capture = captures[member.rank];
            const Nanos start = member.operation->start + all.ranks[member.part].clockBase;
            const auto call = std::ranges::find_if(capture.calls, [&](const demo::Call& each) {
                return each.exchange >= 0 && each.device.start == start;
            });
            QVERIFY(call != capture.calls.end());
            const demo::Exchange& exchange = capture.exchanges[call->exchange];
            QCOMPARE(one.waitOf(member), exchange.lastArrival - start);
            QCOMPARE(one.bytes, exchange.bytes);
            QCOMPARE(int(one.count), exchange.partner < 0 ? exchange.group.size : 2);
            if (exchange.partner >= 0)
                QCOMPARE(std::ranges::count(all.membersOf(one), exchange.partner, &Participant::rank), 1);
            ++operations;
        }
    }
    for (const auto& [rank, capture] : captures)
        operations -= capture.exchanges.size();
    QCOMPARE(operations, 0U);
}

} // namespace

class ClusterAnalysisTest : public QObject {
    Q_OBJECT
private slots:
    void splitsACollectiveAndNamesWhoIsMissing()
    {
        const Workspace workspace;
        const RunPtr run = openRanks(workspace, {Json::array({collective("_allgather_base", 100, 52)}),
                                                 Json::array({collective("_allgather_base", 150, 2)}),
                                                 Json::array({collective("_allgather_base", 120, 32)})});
        COMPARE_JSON(rows(run, "collectives"), Json::array({{{"id", 0},
                                                             {"step", nullptr},
                                                             {"reported_wait_us", nullptr},
                                                             {"reported_transit_us", nullptr},
                                                             {"name", "ncclDevKernel_Generic"},
                                                             {"kind", "all-gather"},
                                                             {"group", "mine"},
                                                             {"group_size", 4},
                                                             {"ranks", 3},
                                                             {"missing", "3"},
                                                             {"last_rank", 1},
                                                             {"awaited_rank", 1},
                                                             {"wait_us", 40.0},
                                                             {"transfer_us", 2.0},
                                                             {"longest_us", 52.0},
                                                             {"bytes", 4000},
                                                             {"algorithm_gbps", 2},
                                                             {"bus_gbps", 1.5}}}));
        COMPARE_JSON(column(rows(run, "collective-ranks"), "wait_us"), {50.0, 0.0, 30.0});
        COMPARE_JSON(column(rows(run, "bandwidth"), "up_to_bytes"), {4096});
        QVERIFY(clockOffsets(run).empty());
        QVERIFY_THROWS_EXCEPTION(UsageError, rows(run, "collective-ranks", {.options = {{"id", "1"}}}));
    }

    void concurrentCollectivesWaitOnce()
    {
        const Workspace workspace;
        const RunPtr run =
            openRanks(workspace, {Json{collective("allreduce", 100, 100), collective("allreduce", 110, 100)},
                                  Json{collective("allreduce", 190, 10), collective("allreduce", 200, 10)}});
        const Json ranks = rows(run, "arrivals");
        COMPARE_JSON(column(ranks, "wait_sum_us"), {180.0, 0.0});
        COMPARE_JSON(column(ranks, "wait_us"), {100.0, 0.0});
        COMPARE_JSON(column(ranks, "caused_wait_us"), {0.0, 100.0});
    }

    void numbersDecideWhereARankLostAnOperation()
    {
        const Workspace workspace;
        const RunPtr run =
            openRanks(workspace, {Json{collective("allreduce", 100, 10, {{"Seq", 4}}),
                                       collective("allreduce", 200, 30, {{"Seq", 5}})},
                                  Json::array({collective("allreduce", 220, 10, {{"Seq", 5}})})});
        COMPARE_JSON(column(rows(run, "collectives"), "wait_us"), {nullptr, 20.0});
    }

    void aSendWithoutAPeerFindsItsReceiveByItsEnd()
    {
        const Workspace workspace;
        const RunPtr run =
            openRanks(workspace, {Json::array({collective("send", 140, 10)}),
                                  Json{collective("recv", 100, 50), collective("send", 300, 10)},
                                  Json::array({collective("recv", 100, 210)})});
        COMPARE_JSON(column(rows(run, "collectives"), "wait_us"), {40.0, 200.0});
        COMPARE_JSON(column(rows(run, "links"), "link"), {"0-1", "1-2"});
    }

    void simulatedJobsGiveTheirWaitsClocksAndLayout()
    {
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            std::mt19937_64 random(seed);
            const auto upTo = [&](int most) { return int(random() % most) + 1; };
            demo::Job job{.seed = seed,
                          .tensorParallel = upTo(2),
                          .pipelineParallel = upTo(3),
                          .dataParallel = 1 + upTo(2),
                          .ranksPerHost = 2,
                          .steps = 3,
                          .layers = 1,
                          .microBatches = 2};
            for (int host = 0; host <= job.hostOf(job.ranks() - 1); ++host)
                job.clockOffsets.push_back(Nanos(random() % 200'000'000'000) - 100'000'000'000);
            const demo::Simulation simulation(job);
            const Workspace workspace;
            demo::writeRun(simulation, seed % 2 == 0 ? demo::Format::Kineto : demo::Format::Ascend,
                           workspace.path("run"));
            const RunPtr run = workspace.open("run");
            compareWithSimulation(simulation, *matchCollectives(run));
            std::map<int, Nanos> offsets = clockOffsets(run);
            const Layout layout(*run);
            for (int rank = 0; rank < job.ranks(); ++rank) {
                QCOMPARE(offsets[rank], job.clockOffsets[0] - job.clockOffsets[job.hostOf(rank)]);
                QCOMPARE(layout.stageOf(rank).value_or(0), job.stageOf(rank));
            }
        }
    }

    void theRankThatWasNotCapturedIsNamed()
    {
        const demo::Simulation simulation(
            {.dataParallel = 4,
             .captured = {0, 1},
             .steps = 3,
             .plants = {{.cause = demo::Cause::SlowRankInput, .share = 0.5, .rank = 3}}});
        const Workspace workspace;
        demo::writeRun(simulation, demo::Format::Ascend, workspace.path("run"));
        const Json last = rows(workspace.open("run"), "arrivals").back();
        COMPARE_JSON(last["rank"], 3);
        COMPARE_JSON(last["captured"], false);
        QVERIFY(nanosOf(last["caused_wait_us"]) > 2 * simulation.truth().costPerStep);
    }

    void typedSizesPlaceTheRanks()
    {
        const Workspace workspace;
        std::vector<Json> ranks;
        ranks.reserve(8);
        for (int rank = 0; rank < 8; ++rank)
            ranks.push_back(Json::array({slice("kernel", "k", 7, 10, rank < 4 ? 100 + rank : 200)}));
        const RunPtr run = openRanks(workspace, ranks);
        const Json table = rows(run, "balance", {.options = {{"layout", "2,2,2"}}});
        COMPARE_JSON(column(table, "stage"), {0, 0, 0, 0, 1, 1, 1, 1});
        COMPARE_JSON(column(table, "tensor_group"), {0, 0, 2, 2, 4, 4, 6, 6});
        COMPARE_JSON(column(table, "data_group"), {0, 1, 0, 1, 4, 5, 4, 5});
        COMPARE_JSON(column(table, "pipeline_group"), {0, 1, 2, 3, 0, 1, 2, 3});
        COMPARE_JSON(column(table, "computing_over_stage_us"), {-1.0, 0.0, 1.0, 2.0, 0.0, 0.0, 0.0, 0.0});
        const RankMeasures measures(run, parseSizes("2,2,2"), {});
        COMPARE_JSON(measures.order(RankGrouping::Stage, measures.values(Measure::Computing, {})),
                     {4, 5, 6, 7, 3, 2, 1, 0});
        QVERIFY_THROWS_EXCEPTION(UsageError, parseSizes("2,0,2"));
    }

    void eachGapHasItsCause()
    {
        Json events = Json::array({slice("cpu_op", "slow::prepare", 1, 30, 370)});
        // Launch, then start and duration on the device.
        for (int id = 0; const auto& [launch, start] : {std::pair(1, 10), {4, 25}, {7, 135}, {410, 420}}) {
            events.push_back(
                slice("cuda_runtime", "cudaLaunchKernel", 1, launch, 2, {{"correlation", ++id}}));
            events.push_back(slice("kernel", "k" + std::to_string(id), 7, start, 10, {{"correlation", id}}));
        }
        const Workspace workspace;
        const RunPtr run = openRanks(workspace, {events});
        const Json causes = rows(run, "idle");
        COMPARE_JSON(column(causes, "cause"), {"host", "between-kernels", "other-stream", "launch", "host",
                                               "between-kernels", "other-stream", "launch"});
        COMPARE_JSON(column(causes, "duration_us"), {265.0, 14.0, 100.0, 10.0, 265.0, 5.0, 100.0, 10.0});
        const Json longest = rows(run, "gaps").at(0);
        COMPARE_JSON(Json({longest["host"], longest["host_us"], longest["next"]}),
                     {"slow::prepare", 255.0, "k4"});
        const Rank& rank = *run->ranks[0].rank;
        COMPARE_JSON(rank.result<IdleTime>()->hostActivity.at(0).name, "slow::prepare");
        const LaunchCounters counters = launchCounters(rank).at(0);
        Json depths;
        for (const Sample& sample : counters.queueDepth)
            depths.push_back(int(sample.value));
        COMPARE_JSON(depths, {1, 2, 3, 2, 1, 0, 1, 0});
        QCOMPARE(counters.launchDelay.at(2).value, 126.0);
    }

    void blocksAddUpToTheLevel()
    {
        const Workspace workspace;
        const RunPtr run = openRanks(
            workspace,
            {Json{slice("user_annotation", "ProfilerStep#1", 1, 1000, 100),
                  slice("user_annotation", "ProfilerStep#2", 1, 1100, 100),
                  slice("cpu_op", "aten::clone", 1, 1010, 10), slice("cpu_op", "aten::empty", 1, 1011, 2),
                  slice("cpu_op", "aten::mm", 1, 1030, 10), slice("cpu_op", "aten::clone", 1, 1110, 10),
                  memoryEvent(1050, 2, -500, 1100), memoryEvent(1012, 1, 100, 1100),
                  memoryEvent(1032, 2, 500, 1600), memoryEvent(1112, 2, 100, 1200),
                  memoryEvent(1150, 9, -300, 900)}});
        COMPARE_JSON(column(rows(run, "memory-steps"), "allocated_bytes"), {1100, 900});
        COMPARE_JSON(column(rows(run, "memory", {.step = 2}), "peak_allocated_bytes"), {1200});
        const Json atPeak = rows(run, "memory-blocks");
        COMPARE_JSON(column(atPeak, "operator"),
                     {"(before the capture)", "aten::mm", "(before the capture)", "aten::clone"});
        COMPARE_JSON(column(rows(run, "memory-operators"), "bytes"), {1000, 500, 100});
        COMPARE_JSON(column(atPeak, "bytes"), {700, 500, 300, 100});
        COMPARE_JSON(column(rows(run, "memory-blocks", {.options = {{"at", "0.15"}}}), "bytes"),
                     {700, 100, 100});
        const KeptMemory kept = run->ranks[0].rank->result<MemoryUse>()->devices.at(0).kept.at(0);
        COMPARE_JSON(Json({kept.maker, kept.bytes, kept.steps}), {"aten::clone", 200, 2});
    }

    void listsRanksBriefly()
    {
        COMPARE_JSON(rankListText(std::vector{0, 1, 2, 3, 8}), "0-3, 8");
        COMPARE_JSON(rankListText(std::vector{0, 8, 16, 24, 32, 40, 48, 56, 64}), "0, 8, … 64");
    }
};

QTEST_GUILESS_MAIN(ClusterAnalysisTest)
#include "cluster_analysis_test.moc"
