#include "tests/support/torch_trace.h"
#include "tests/support/traces.h"
#include "tests/support/xplane_writer.h"

#include <random>
#include <set>

using namespace stepscope;
using namespace stepscope::test;

namespace {

using Stats = PlaneWriter::Stats;
constexpr std::int64_t kStep = 100'000;

/// Three steps that return at once. A worker launches each one's kernel later, on two GPUs.
std::string gpuCapture()
{
    PlaneWriter host("/host:CPU");
    std::string devices;
    for (const std::int64_t gpu : {0, 1}) {
        PlaneWriter device("/device:GPU:" + std::to_string(gpu));
        for (std::int64_t step = 0; step < 3; ++step) {
            const std::int64_t id = 1 + 2 * step + gpu;
            const std::string worker = "worker/" + std::to_string(gpu);
            if (gpu == 0)
                host.event("python", "train", 1000 * step, 1000, {{"step_num", 7 + step}})
                    .event("python", "Execute", 1000 * step + 1, 10, {{"_pt", 5}, {"_p", step}});
            host.event(worker, "Run", kStep * step + 5000, 900, {{"_ct", 5}, {"_c", step}})
                .event(worker, "cuLaunchKernel", kStep * step + 5100, 100, {{"correlation_id", id}});
            device
                .event("Stream #7(Compute)", "gemm_fusion_dot", kStep * step + 6000, 90'000,
                       {{"correlation_id", id},
                        {"tf_op", "XlaModule:"},
                        {"name", "jit(step)/jit(main)/transpose(jvp(block_1))/mlp/dot_general"}})
                .event("XLA Ops", "gemm_fusion_dot", kStep * step + 6000, 90'000);
        }
        devices += device.bytes();
    }
    return devices + PlaneWriter("/device:GPU:2").bytes() + host.bytes();
}

std::string tpuCapture()
{
    PlaneWriter device("/device:TPU:0");
    device.stats({{"peak_teraflops_per_second", 100.0}, {"peak_hbm_bw_gigabytes_per_second", 1000.0}})
        .describe("fusion.1", "%fusion.1 = f32[8] fusion()",
                  {{"hlo_category", "convolution fusion"},
                   {"flops", 50'000'000},
                   {"bytes_accessed", 1000},
                   {"tf_op", "jit(f)/head/add:"}})
        .describe("while.2", "%while.2 = while()", {{"hlo_category", "while"}})
        .describe("copy-done", "%copy-done = f32[8]{0:S(5)} copy-done()", {{"hlo_category", "copy-done"}})
        .describe("all-reduce-done.3", "%all-reduce-done.3 = all-reduce-done()",
                  {{"hlo_category", "all-reduce"}})
        .event("XLA Modules", "jit_f(1)", 1000, 9000, {{"_ct", 12}, {"_c", -4}})
        .event("XLA Ops", "while.2", 1000, 1000)
        .event("XLA Ops", "fusion.1", 1000, 1000)
        .event("XLA Ops", "copy-done", 2000, 5000)
        .event("XLA Ops", "all-reduce-done.3", 7000, 3000);
    return device.bytes() + PlaneWriter("/host:CPU")
                                .event("main", "DoEnqueueProgram", 500, 100, {{"_pt", 12}, {"_p", -4}})
                                .bytes();
}

} // namespace

class XplaneTest : public QObject {
    Q_OBJECT
private slots:
    void devicesAreRanksAndLinksLeadToSteps()
    {
        const Workspace workspace;
        const RunPtr run = workspace.open(workspace.write("any-name", gpuCapture()));
        const Json kernels = rows(run, "kernels");
        COMPARE_JSON(valuesUnder(kernels, "rank"), {0, 0, 0, 1, 1, 1});
        COMPARE_JSON(valuesUnder(kernels, "step"), {7, 8, 9, 7, 8, 9});
        COMPARE_JSON(Json({kernels[0]["operator"], kernels[0]["module"], kernels[0]["phase"]}),
                     {"dot_general", "block_1/mlp", "backward"});
        COMPARE_JSON(rows(run, "steps").at(1)["step_us"], 100.0);
        COMPARE_JSON(rows(run, "steps").at(1)["computing_us"], 90.0);
        QVERIFY(noteKinds(run).empty());
    }

    void theJsonBesideItIsPassedOver()
    {
        const Workspace workspace;
        const std::string json = TorchTrace().range("train", 0, 5).text();
        workspace.write("run/vm.trace.json.gz", gzipped(json));
        workspace.write("run/perfetto_trace.json.gz", gzipped(json));
        QCOMPARE(workspace.open("run")->ranks.size(), 1U);
        workspace.write("run/vm.xplane.pb.gz", gzipped(gpuCapture()));
        const RunPtr run = workspace.open("run");
        COMPARE_JSON(valuesUnder(rows(run, "ranks"), "source"), {"xplane", "xplane"});
        QVERIFY(run->remarks.isEmpty());
    }

    void aTpuWaitsInDoneAndStatesItsCosts()
    {
        const Workspace workspace;
        const RunPtr run = workspace.open(workspace.write("a.xplane.pb", tpuCapture()));
        COMPARE_JSON(valuesUnder(rows(run, "kernels"), "class"), {"matrix product", "copy", "communication"});
        const Json step = rows(run, "steps").at(0);
        COMPARE_JSON(Json({step["computing_us"], step["not_overlapped_us"]}), {1.0, 3.0});
        COMPARE_JSON(rows(run, "ranks").at(0)["flows"], 3);
        const Json operators = rows(run, "device-operators");
        const auto product =
            std::ranges::find(operators, "dot_general", [](const Json& row) { return row["name"]; });
        QVERIFY(product != operators.end());
        COMPARE_JSON(Json({(*product)["tflops"], (*product)["peak_percent"]}), {50, 50});
    }

    /// As JAX 0.10 records it on one processor: no event links a run to its call, and a product ends on
    /// another thread.
    void runsOnTheProcessorPairWithTheirCalls()
    {
        PlaneWriter host("/host:CPU");
        for (std::int64_t run = 0; run < 4; ++run) {
            host.event("python", "PjitFunction(step)", 100 * run, 50)
                .event("python", "PjitFunction(step)", 100 * run + 1, 48)
                .event("pool/1", "dot.2", 1000 + kStep * run, 10,
                       {{"hlo_op", "dot.2"},
                        {"hlo_module", "jit_step"},
                        {"run_id", -run},
                        {"device_ordinal", 0},
                        {"_pt", 0},
                        {"_p", run}})
                .event("pool/3", "ThunkExecutor::Execute", 1001 + kStep * run, 10, {{"run_id", -run}})
                .event("pool/2", "end: dot.2", 1000 + kStep * (run + 1), 0, {{"_ct", 0}, {"_c", run}});
        }
        const Workspace workspace;
        const Json kernels = rows(workspace.open(workspace.write("a.xplane.pb", host.bytes())), "kernels");
        COMPARE_JSON(valuesUnder(kernels, "step"), {1, 2, 3, 4});
        COMPARE_JSON(valuesUnder(kernels, "duration_us"), {100.0, 100.0, 100.0, 100.0});
    }

    void aDeviceThatOnlyCopiesIsInNoMean()
    {
        const Workspace workspace;
        const RunPtr run = workspace.open(workspace.write(
            "a.xplane.pb",
            PlaneWriter("/device:GPU:5").event("Stream #1", "MemcpyH2D", 0, 10).bytes() + gpuCapture()));
        COMPARE_JSON(valuesUnder(rows(run, "steps", {.ranks = {2}}), "reason"),
                     {"only copies", "only copies", "only copies"});
    }

    void everyEventComesBackOnAnyNumberOfThreads()
    {
        std::mt19937 random(1);
        PlaneWriter host("/host:CPU");
        std::multiset<Json> written;
        for (int count = 0; count < 6000; ++count) {
            const std::string name = "Event" + std::to_string(random() % 50);
            const auto start = std::int64_t(random() % 1'000'000'000);
            const auto duration = std::int64_t(random() % 1000);
            host.event("thread/" + std::to_string(random() % 2), name, start, duration,
                       {{"text", std::string(random() % 300, '"')}});
            written.insert(Json{name, start, duration});
        }
        for (const int threads : {1, 3}) {
            Workspace workspace;
            workspace.options.threads = threads;
            QVERIFY(std::multiset<Json>(std::from_range,
                                        slicesOf(workspace.open(workspace.write("a.pb", host.bytes())))) ==
                    written);
        }
    }

    void aCutFileKeepsItsWholePlanes()
    {
        const Workspace workspace;
        const std::string bytes = gpuCapture();
        const RunPtr run = workspace.open(workspace.write("a.pb", bytes.substr(0, bytes.size() - 9)));
        COMPARE_JSON(valuesUnder(rows(run, "ranks"), "kernels"), {3, 3});
        COMPARE_JSON(noteKinds(run), {"cut-planes", "cut-planes"});
        QVERIFY(failureOf(workspace, workspace.write("b.pb", bytes.substr(0, 60))).contains("cut short"));
    }

    void damageGivesAnErrorOrARun()
    {
        QVERIFY(openDamagedCopies(gpuCapture(), 90) > 0);
        QVERIFY(openDamagedCopies(tpuCapture(), 90) > 0);
    }
};

QTEST_GUILESS_MAIN(XplaneTest)
#include "xplane_test.moc"
