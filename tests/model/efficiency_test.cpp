#include "model/findings/finding.h"
#include "model/rank/device/kernel_names.h"
#include "model/rank/efficiency/efficiency.h"
#include "tests/support/torch_trace.h"
#include "tests/support/workspace.h"

#include <QTest>

using namespace stepscope;
using namespace stepscope::test;

class EfficiencyTest : public QObject {
    Q_OBJECT
private slots:
    void formulasMatchShapesWorkedByHand();
    void namesTellKernelsApart();
    void peaksGoByWholeWords();
    void backwardAndRecomputedWorkBelongToTheirModule();
    void replayedKernelsTakeTheOperatorsOfTheirTwins();
    void findsWhatWastesABusyDevice();
    void wellTunedWorkGetsAVerdictAndNoProblem();
    void choresOfTheHostHaveRulesOfTheirOwn();
};

namespace {

Json inputs(const char* sides, const char* type = "c10::BFloat16", std::vector<std::string> scalars = {})
{
    const Json dims = Json::parse(sides);
    scalars.resize(dims.size());
    return {{"Input Dims", dims},
            {"Input type", std::vector<std::string>(dims.size(), type)},
            {"Concrete Inputs", scalars}};
}

CallCost costOf(const char* name, const Json& arguments)
{
    return torchCost(name, "", classOfName(name), torchInputs(arguments.dump()));
}

/// Steps on an A100 whose host is far ahead of the device.
class BusyDevice {
public:
    struct Operator {
        std::string name;
        std::string kernel;
        int duration = 0;
        Json arguments = Json::object();
    };

    explicit BusyDevice(const std::vector<Operator>& operators)
    {
        for (int step = 1, now = 1000; step <= 3; ++step) {
            const int start = now;
            int host = start;
            now += 20;
            for (const Operator& op : operators) {
                trace.host("cpu_op", op.name, host, 8, op.arguments)
                    .kernel(op.kernel, host + 2, now, op.duration);
                host += 10;
                now += op.duration;
            }
            trace.host("cuda_runtime", "cudaDeviceSynchronize", host, now - host)
                .range("ProfilerStep#" + std::to_string(step), start, now - start);
        }
    }

    RunPtr open(Workspace& workspace, const char* device = "NVIDIA A100-SXM4-80GB") const
    {
        return workspace.openTrace(
            Json{{"traceEvents", trace.events}, {"deviceProperties", {{{"id", 0}, {"name", device}}}}}
                .dump());
    }

    TorchTrace trace;
};

/// 137 GFLOP at 250 TFLOP/s.
BusyDevice::Operator product()
{
    return {"aten::mm", "ampere_bf16_s16816gemm_bf16", 550, inputs("[[4096,4096],[4096,4096]]")};
}

BusyDevice::Operator elementwise(const char* name, const char* sides = "[[8192,4096]]")
{
    return {name, std::string("elementwise_") + name, 100, inputs(sides)};
}

} // namespace

void EfficiencyTest::formulasMatchShapesWorkedByHand()
{
    const CallCost addmm = costOf("aten::addmm", inputs("[[5],[2,3],[3,5],[],[]]"));
    QCOMPARE(addmm.flops, 2 * 2 * 3 * 5);
    QCOMPARE(addmm.bytes, 2 * (5 + 6 + 15 + 10));
    QCOMPARE(costOf("aten::bmm", inputs("[[7,2,3],[7,3,5]]")).flops, 7 * 60);
    for (const char* sides : {"[[2,3],[7,3,5]]", "[[7,2,3],[3,5]]", "[[2,3],[3,5]]"})
        QCOMPARE(costOf("aten::_grouped_mm", inputs(sides)).flops, 60);
    QCOMPARE(costOf("aten::_grouped_mm", inputs("[[7,2,3],[7,3,5]]")).flops, 7 * 60);
    QVERIFY(!costOf("aten::mm", inputs("[[2,3],[4,5]]")).flops);

    // Four groups, stride 2 and padding 1 give 8 x 8 positions.
    QCOMPARE(costOf("aten::cudnn_convolution", inputs("[[2,8,16,16],[16,2,3,3],[],[],[],[]]", "float",
                                                      {"", "", "[1, 1]", "[2, 2]", "[1, 1]", "4"}))
                 .flops,
             73'728);
    std::vector<std::string> backward(11);
    backward[10] = "[True, True, False]";
    QCOMPARE(costOf("aten::convolution_backward",
                    inputs("[[2,16,8,8],[2,8,16,16],[16,2,3,3],[],[],[],[],[],[],[],[]]", "float", backward))
                 .flops,
             147'456);

    // Eight heads share two of keys and values. Causality halves the pairs.
    std::vector<std::string> causal(9);
    causal[8] = "True";
    const CallCost attention =
        costOf("aten::_flash_attention_forward",
               inputs("[[2,128,8,64],[2,128,2,64],[2,128,2,64],[],[],[],[],[],[]]", "c10::Half", causal));
    QCOMPARE(attention.flops, 2 * 2 * 8 * (128 * 128 / 2) * 128);
    QCOMPARE(attention.bytes, 2 * 2 * 128 * 64 * (8 + 2 + 2 + 8));
    QVERIFY(!costOf("aten::_flash_attention_forward", inputs("[[256,8,64],[256,8,64],[256,8,64]]")).flops);

    Json broadcast = inputs("[[4,8],[4,8]]", "float");
    broadcast["Input Strides"] = Json::parse("[[8,1],[0,1]]");
    QCOMPARE(costOf("aten::add", broadcast).bytes, 4 * (32 + 8 + 32));
    QCOMPARE(costOf("aten::copy_", inputs("[[4,8],[4,8]]")).bytes, 2 * 64);
    QCOMPARE(costOf("aten::native_layer_norm_backward", inputs("[[4,8],[4,8]]")).bytes, 3 * 64);
    QCOMPARE(costOf("aten::_fused_adamw_", inputs("[[[4,8],[8]]]", "TensorList")).bytes, 7 * 4 * 40);
}

void EfficiencyTest::namesTellKernelsApart()
{
    QCOMPARE(
        distinctKernelName(
            "void at::native::elementwise_kernel<128, 4, at::native::gpu_kernel_impl_nocast<at::native::BinaryFunctor<float, at::native::binary_internal::MulFunctor<float> > >(at::TensorIteratorBase&)::{lambda(int)#1}>(int)"),
        "MulFunctor (elementwise_kernel)");
    QCOMPARE(distinctKernelName("_ZN4vllm15rms_norm_kernelIfEEvPT_"), "rms_norm_kernel");
    QCOMPARE(distinctKernelName("Cijk_Alik_Bljk_BBS_BH_Bias_HA_S_SAV_UserArgs_MT256x192x64_MI16x16x1_SN"),
             "Cijk_Alik_Bljk_BBS_MT256x192x64");
    QCOMPARE(distinctKernelName("Memcpy HtoD (Pinned -> Device)"), "Memcpy HtoD (Pinned -> Device)");
    for (const auto& [name, key] : std::initializer_list<std::pair<const char*, const char*>>{
             {"nvjet_tst_128x256_64x4", "matrix product"},
             {"BatchMatMulV2", "matrix product"},
             {"sm90_xmma_fprop_implicit_gemm_bf16", "convolution"},
             {"FlashAttentionScoreGrad", "attention"},
             {"triton_red_fused_add_mean_pow_rsqrt_0", "normalisation"},
             {"triton_poi_fused_addmm_gelu_1", "elementwise"},
             {"RealDiv", "elementwise"},
             {"ReduceSum", "reduction"},
             {"ApplyAdamW", "optimizer"},
             {"mystery", "other"}})
        QCOMPARE(classKey(classOfName(name)), key);
}

void EfficiencyTest::peaksGoByWholeWords()
{
    QCOMPARE(peaksOf({"NVIDIA H20"}).half, 148);
    QCOMPARE(peaksOf({"NVIDIA H200"}).half, 989);
    QCOMPARE(peaksOf({"NVIDIA A100 80GB PCIe"}).bandwidth, 1935);
    QCOMPARE(peaksOf({"AMD Radeon Graphics", 206'000'000'000, 304}).half, 1307);
    QVERIFY(peaksOf({"NVIDIA H100 NVL"}) == DevicePeaks());

    Workspace workspace;
    const RunPtr run = BusyDevice({product()}).open(workspace, "Unheard-of");
    const Json row = rows(run, "device-operators").at(0);
    QVERIFY(row["peak_percent"].is_null() && std::abs(row["tflops"].get<double>() - 249.9) < 0.1);
    QVERIFY(std::abs(rows(run, "device-operators", {.options = {{"peak-tflops", "500"}}})[0]["peak_percent"]
                         .get<double>() -
                     50) < 0.1);
    QVERIFY_THROWS_EXCEPTION(UsageError, rows(run, "device-operators", {.options = {{"peak-gbps", "-1"}}}));
}

void EfficiencyTest::backwardAndRecomputedWorkBelongToTheirModule()
{
    TorchTrace trace;
    trace.host("python_function", "nn.Module: Net_0", 0, 100);
    for (int layer = 0; layer < 2; ++layer) {
        const int start = 10 + 40 * layer;
        const std::string frame = "nn.Module: Block_" + std::to_string(layer);
        trace.host("python_function", frame, start, 30)
            .host("cpu_op", "aten::mm", start + 5, 10, {{"Sequence number", layer}})
            .kernel("gemm", start + 6, start + 10, 20);
        const int back = 300 - 100 * layer;
        trace
            .host("cpu_op", "autograd::engine::evaluate_function: MmBackward0", back, 90,
                  {{"Sequence number", layer}, {"Fwd thread id", 1}}, 2)
            .host("python_function", frame, back + 5, 20, Json::object(), 2)
            .kernel("gemm", back + 10, back + 15, 20, Json::object(), 2)
            .kernel("gemm_backward", back + 40, back + 45, 40, Json::object(), 2);
    }
    Workspace workspace;
    const Json modules = rows(workspace.openTrace(trace.text()), "modules");
    COMPARE_JSON(valuesUnder(modules, "module"), Json::array({"Net", "Net/Block"}));
    const Json& block = modules[1];
    COMPARE_JSON(Json::array({block["count"], block["forward_us"], block["backward_us"],
                              block["recomputed_us"], block["device_us"]}),
                 Json::array({2, 40.0, 80.0, 40.0, 160.0}));
}

void EfficiencyTest::replayedKernelsTakeTheOperatorsOfTheirTwins()
{
    for (const bool isCaptured : {false, true}) {
        TorchTrace trace;
        if (isCaptured)
            trace.host("cuda_runtime", "cudaStreamBeginCapture", 1, 1,
                       {{"correlation", ++trace.correlation}});
        for (int start = 10; const char* name : {"aten::mm", "aten::relu"}) {
            trace.host("cpu_op", name, start, 10, inputs("[[8,8],[8,8]]"))
                .kernel(std::string("kernel of ") + name, start + 2, start + 5, 5);
            if (isCaptured)
                trace.events.erase(trace.events.size() - 1);
            start += 20;
        }
        trace.host("cuda_runtime", "cudaStreamEndCapture", 50, 1, {{"correlation", ++trace.correlation}});
        for (const int start : {100, 200}) {
            trace.host("cuda_runtime", "cudaGraphLaunch", start, 5, {{"correlation", ++trace.correlation}});
            for (int offset = 10; const char* name : {"kernel of aten::mm", "kernel of aten::relu"})
                trace.kernel(name, -1, start + (offset += 10), 6).events.back()["args"]["correlation"] =
                    trace.correlation;
        }
        Workspace workspace;
        const Json operators = rows(workspace.openTrace(trace.text()), "device-operators");
        COMPARE_JSON(valuesUnder(operators, "name"), Json::array({"aten::mm", "aten::relu"}));
        COMPARE_JSON(operators[0]["flops"], (isCaptured ? 2 : 3) * 1024);
    }
}

void EfficiencyTest::findsWhatWastesABusyDevice()
{
    const BusyDevice::Operator scores{"aten::bmm", "ampere_bf16_s16816gemm_batched", 100,
                                      inputs("[[32,1024,64],[32,64,1024]]")};
    const BusyDevice::Operator mixing{"aten::bmm", "ampere_bf16_s16816gemm_batched", 100,
                                      inputs("[[32,1024,1024],[32,1024,64]]")};
    const std::vector<std::tuple<const char*, const char*, std::vector<BusyDevice::Operator>>> cases{
        {"unfused",
         "rms norm",
         {elementwise("aten::pow"), elementwise("aten::mean"), elementwise("aten::rsqrt", "[[8192,1]]"),
          elementwise("aten::mul")}},
        {"unfused",
         "attention",
         {scores, elementwise("aten::div", "[[32,1024,1024]]"),
          elementwise("aten::_softmax", "[[32,1024,1024]]"), mixing}},
        {"unfused",
         "elementwise",
         {elementwise("aten::mul"), elementwise("aten::tanh"), elementwise("aten::add"),
          elementwise("aten::mul")}},
        {"precision",
         "aten::mm",
         {{"aten::mm", "ampere_sgemm_128x64_nn", 1000, inputs("[[2048,2048],[2048,2048]]", "float")}}},
        {"misaligned",
         "aten::mm",
         {{"aten::mm", "cutlass_75_tensorop_gemm_align1", 2000, inputs("[[4096,4096],[4096,4097]]")}}}};
    for (auto [rule, subject, operators] : cases) {
        operators.push_back(product());
        Workspace workspace;
        const Json findings = rows(BusyDevice(operators).open(workspace), "findings");
        QVERIFY2(findings.size() == 1 && findings[0]["rule"] == rule && findings[0]["subject"] == subject &&
                     findings[0]["severity"] == "problem",
                 (subject + findings.dump()).c_str());
    }
}

void EfficiencyTest::wellTunedWorkGetsAVerdictAndNoProblem()
{
    Workspace workspace;
    const Diagnosis diagnosis =
        diagnose(BusyDevice({product(), elementwise("aten::gelu"), product(), elementwise("aten::add")})
                     .open(workspace));
    QVERIFY(diagnosis.findings.empty());
    QVERIFY2(diagnosis.headline().contains(u"84.6% of its computing goes to matrix products") &&
                 diagnosis.headline().contains(u"shorter at most"),
             qPrintable(diagnosis.headline()));
}

void EfficiencyTest::choresOfTheHostHaveRulesOfTheirOwn()
{
    for (const auto& [category, name, rule] :
         {std::tuple("cuda_runtime", "cudaMalloc", "allocator"),
          std::tuple("user_annotation", "_compile.compile_inner (dynamo_timed)", "compiling")}) {
        TorchTrace trace;
        for (const int start : {1000, 2000, 3000}) {
            trace.range("ProfilerStep#" + std::to_string(start), start, 1000)
                .host(category, name, start, 400)
                .kernel("gemm", start + 400, start + 410, 590)
                .host("cuda_runtime", "cudaDeviceSynchronize", start + 405, 595);
        }
        Workspace workspace;
        const Json findings = rows(workspace.openTrace(trace.text()), "findings");
        COMPARE_JSON(valuesUnder(findings, "rule"), Json::array({rule}));
        COMPARE_JSON(findings[0]["cost_us"], 400.0);
    }
}

QTEST_GUILESS_MAIN(EfficiencyTest)
#include "efficiency_test.moc"
