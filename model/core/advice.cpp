#include "model/core/advice.h"

#include <QCoreApplication>

namespace stepscope {

QString adviceOn(Topic topic, AdviceTable table)
{
    using enum Topic;
    // clang-format off
    static constexpr Advice kAdvice[] = {
        {FixInput, QT_TRANSLATE_NOOP("Findings", "Load data on more workers, or do less work per sample.")},
        {FixHost, QT_TRANSLATE_NOOP("Findings", "Launch fewer and larger kernels, for example with a larger batch.")},
        {FixSync, QT_TRANSLATE_NOOP("Findings", "Keep reads of device values out of the step, or do them once every few steps.")},
        {FixOverlap, QT_TRANSLATE_NOOP("Findings", "Overlap it with computing, send 16-bit values, or accumulate gradients.")},
        {FixSmallMessages, QT_TRANSLATE_NOOP("Findings", "Messages this small are bound by latency: merge them into a few large ones.")},
        {FixLink, QT_TRANSLATE_NOOP("Findings", "Test this pair with the library's benchmark, and check the port and cable.")},
        {FixStages, QT_TRANSLATE_NOOP("Findings", "Move layers from this stage to the lighter ones, counting the embedding and the loss as layers too.")},
        {FixLeak, QT_TRANSLATE_NOOP("Findings", "Look for tensors that a list, cache or running total keeps from each step.")},
        {FixConversions, QT_TRANSLATE_NOOP("Findings", "Keep neighbouring operators in one data type and format.")},
        {FixCompiledHost, QT_TRANSLATE_NOOP("Findings", "The gaps lie in code that is compiled already. Replay it from a graph, or use a larger batch.")},
        {FixCopies, QT_TRANSLATE_NOOP("Findings", "Copy less, or copy from pinned memory while the device computes.")},
        {FixShardedOverlap, QT_TRANSLATE_NOOP("Findings", "Overlap it with computing, or keep the busiest group within one host.")},
        {FixBucketOverlap, QT_TRANSLATE_NOOP("Findings", "Overlap it with computing, send 16-bit values, or accumulate gradients.")},
        {FixElementwise, QT_TRANSLATE_NOOP("Findings", "Compile this code, so that each run becomes one kernel.")},
        {FixAttention, QT_TRANSLATE_NOOP("Findings", "Use a fused attention operator, which never stores the scores.")},
        {FixNorm, QT_TRANSLATE_NOOP("Findings", "Use a fused RMSNorm operator.")},
        {FixRotary, QT_TRANSLATE_NOOP("Findings", "Use a fused rotary embedding.")},
        {FixGate, QT_TRANSLATE_NOOP("Findings", "Use a fused SwiGLU or GeGLU operator.")},
        {FixLoss, QT_TRANSLATE_NOOP("Findings", "Use a fused cross-entropy, which reads the logits once.")},
        {FixOptimizer, QT_TRANSLATE_NOOP("Findings", "Use the fused form of the optimizer.")},
        {FixClipping, QT_TRANSLATE_NOOP("Findings", "Take the norms of all gradients in one call.")},
        {FixPrecision, QT_TRANSLATE_NOOP("Findings", "Use mixed precision, or allow reduced precision for 32-bit products.")},
        {FixAllocator, QT_TRANSLATE_NOOP("Findings", "Keep device memory in a pool instead of returning it in each step.")},
        {FixCompiling, QT_TRANSLATE_NOOP("Findings", "Keep the shapes of the inputs fixed, or compile them as dynamic.")},
        {FixGarbage, QT_TRANSLATE_NOOP("Findings", "Call gc.freeze() and gc.disable() after the first step, and gc.collect() at the same steps on all ranks.")},
        {FixResending, QT_TRANSLATE_NOOP("Findings", "Check that HCCL_RDMA_TC and HCCL_RDMA_SL match the lossless queue of the switches, and look for dropped packets with hccn_tool.")},
        {RecordShapes, QT_TRANSLATE_NOOP("Findings", "The profile has no shapes of matrix products.")},
        {RecordSteps, QT_TRANSLATE_NOOP("Findings", "It takes a profile that marks four steps or more.")},
        {RecordInput, QT_TRANSLATE_NOOP("Findings", "This kind of profile does not mark the loading of data.")},
        {RecordLaunches, QT_TRANSLATE_NOOP("Findings", "This kind of profile does not tie device work to its launches.")},
        {RecordKernelTypes, QT_TRANSLATE_NOOP("Findings", "The kernels' cores and types were not recorded.")},
        {RecordLinks, QT_TRANSLATE_NOOP("Findings", "This kind of profile does not record links.")},
        {RecordStages, QT_TRANSLATE_NOOP("Findings", "The ranks send to each other, but the profile does not show two pipeline stages. Capture a rank of each stage, with a framework that names its process groups.")},
        {RecordMemory, QT_TRANSLATE_NOOP("Findings", "This kind of profile has no memory levels by step.")},
        {RecordTimeline, QT_TRANSLATE_NOOP("Findings", "Open the profiler's whole output folder.")},
        {RecordOperators, QT_TRANSLATE_NOOP("Findings", "This kind of profile does not mark operators.")},
        {RecordDevice, QT_TRANSLATE_NOOP("Findings", "This kind of profile does not record device work.")},
        {RecordStacks, QT_TRANSLATE_NOOP("Findings", "It takes slices that lie within each other.")},
        {RecordCommunication, QT_TRANSLATE_NOOP("Findings", "This kind of profile does not record communication.")},
    };
    // clang-format on
    const auto own = std::ranges::find(table, topic, &Advice::topic);
    return QCoreApplication::translate(
        "Findings", own != table.end() ? own->text : std::ranges::find(kAdvice, topic, &Advice::topic)->text);
}

} // namespace stepscope
