#include "model/findings/advice.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

struct Advice {
    Topic topic;
    std::string_view source; ///< Empty, and last of its topic: any other.
    const char* text;
};

using enum Topic;

// clang-format off
constexpr Advice kAdvice[] = {
    {FixInput, "mindspore", QT_TRANSLATE_NOOP("Findings", "Raise num_parallel_workers of the slowest dataset operator, or do less work per sample.")},
    {FixInput, "", QT_TRANSLATE_NOOP("Findings", "Raise the DataLoader's num_workers, set pin_memory and persistent_workers, or do less work per sample.")},
    {FixHost, "pytorch", QT_TRANSLATE_NOOP("Findings", "Launch fewer and larger kernels: use a larger batch, torch.compile, CUDA graphs or a fused optimizer.")},
    {FixHost, "ascend", QT_TRANSLATE_NOOP("Findings", "Launch fewer and larger kernels, with a larger batch or torch_npu's fused operators, and try TASK_QUEUE_ENABLE=2 and CPU_AFFINITY_CONF=1.")},
    {FixHost, "mindspore", QT_TRANSLATE_NOOP("Findings", "Compile the step with mindspore.jit or graph mode, or use a larger batch.")},
    {FixHost, "", QT_TRANSLATE_NOOP("Findings", "Launch fewer and larger kernels, for example with a larger batch.")},
    {FixSync, "mindspore", QT_TRANSLATE_NOOP("Findings", "Keep asnumpy(), item() and printing of tensors out of the step, or do them once every few steps.")},
    {FixSync, "", QT_TRANSLATE_NOOP("Findings", "Keep item(), cpu() and branches on tensor values out of the step, and copy from pinned memory with non_blocking=True.")},
    {FixOverlap, "mindspore", QT_TRANSLATE_NOOP("Findings", "Use smaller comm_fusion groups so that reduction starts during backward, or accumulate gradients.")},
    {FixOverlap, "", QT_TRANSLATE_NOOP("Findings", "Overlap it with computing (async_op=True, or a smaller bucket_cap_mb), send 16-bit values, or accumulate gradients under no_sync().")},
    {FixSmallMessages, "mindspore", QT_TRANSLATE_NOOP("Findings", "Messages this small are bound by latency: merge them with comm_fusion.")},
    {FixSmallMessages, "", QT_TRANSLATE_NOOP("Findings", "Messages this small are bound by latency: flatten the tensors into a few large ones, as DistributedDataParallel's buckets do.")},
    {FixLink, "pytorch", QT_TRANSLATE_NOOP("Findings", "Test this pair with nccl-tests, look at the route with NCCL_DEBUG=INFO, and check the port and cable.")},
    {FixLink, "", QT_TRANSLATE_NOOP("Findings", "Test this pair with hccl_test, and check the port and cable with hccn_tool and npu-smi.")},
    {FixStages, "mindspore", QT_TRANSLATE_NOOP("Findings", "Give some of this stage's cells another pipeline_stage.")},
    {FixStages, "", QT_TRANSLATE_NOOP("Findings", "Move layers from this stage to the lighter ones, counting the embedding and the loss as layers too.")},
    {FixLeak, "mindspore", QT_TRANSLATE_NOOP("Findings", "Look for tensors that a list, cache or callback keeps from each step, and store asnumpy() of them instead.")},
    {FixLeak, "", QT_TRANSLATE_NOOP("Findings", "Look for tensors that a list, cache or running total keeps from each step, and store item() or detach().cpu() of them instead.")},
    {FixConversions, "pytorch", QT_TRANSLATE_NOOP("Findings", "Put the model and its inputs in torch.channels_last, so that kernels need not convert them.")},
    {FixConversions, "ascend", QT_TRANSLATE_NOOP("Findings", "Keep neighbouring operators in one data type, and try torch.npu.config.allow_internal_format = False.")},
    {FixConversions, "", QT_TRANSLATE_NOOP("Findings", "Keep neighbouring operators in one data type and format.")},
    {RecordSteps, "pytorch", QT_TRANSLATE_NOOP("Findings", "It takes four steps or more. Profile with schedule(active=4) or more, and call the profiler's step() after each.")},
    {RecordSteps, "ascend", QT_TRANSLATE_NOOP("Findings", "It takes four steps or more. Profile with torch_npu.profiler.schedule(active=4) or more, and call the profiler's step() after each.")},
    {RecordSteps, "", QT_TRANSLATE_NOOP("Findings", "It takes a profile that marks four steps or more.")},
    {RecordInput, "mindspore", QT_TRANSLATE_NOOP("Findings", "The data queues were not recorded. Profile with data_process=True.")},
    {RecordInput, "pytorch", QT_TRANSLATE_NOOP("Findings", "No DataLoader call was recorded. Profile with ProfilerActivity.CPU, and fetch batches from a DataLoader inside the profiled steps.")},
    {RecordInput, "ascend", QT_TRANSLATE_NOOP("Findings", "No DataLoader call was recorded. Profile with ProfilerActivity.CPU, and keep trace_view.json.")},
    {RecordInput, "", QT_TRANSLATE_NOOP("Findings", "This kind of profile does not mark the loading of data.")},
    {RecordLaunches, "pytorch", QT_TRANSLATE_NOOP("Findings", "No device work with its launches was recorded. If the job uses a GPU, profile with both ProfilerActivity.CPU and ProfilerActivity.CUDA.")},
    {RecordLaunches, "ascend", QT_TRANSLATE_NOOP("Findings", "Kernel launches were not recorded. Profile with both ProfilerActivity.CPU and ProfilerActivity.NPU, and keep trace_view.json.")},
    {RecordLaunches, "mindspore", QT_TRANSLATE_NOOP("Findings", "Kernel launches were not recorded. Profile with both ProfilerActivity.CPU and ProfilerActivity.NPU.")},
    {RecordLaunches, "", QT_TRANSLATE_NOOP("Findings", "This kind of profile does not tie device work to its launches.")},
    {RecordKernelTypes, "", QT_TRANSLATE_NOOP("Findings", "The kernels' cores and types were not recorded. Profile with profiler_level=Level1.")},
    {RecordLinks, "pytorch", QT_TRANSLATE_NOOP("Findings", "PyTorch's profiler does not record links. Measure them with nccl-tests.")},
    {RecordLinks, "", QT_TRANSLATE_NOOP("Findings", "Links were not recorded. Profile with profiler_level=Level1, which writes communication_matrix.json.")},
    {RecordStages, "", QT_TRANSLATE_NOOP("Findings", "The ranks send to each other, but the profile does not show two pipeline stages. Capture a rank of each stage, with a framework that names its process groups.")},
    {RecordMemory, "mindspore", QT_TRANSLATE_NOOP("Findings", "Memory over time was not recorded. Profile with profile_memory=True.")},
    {RecordMemory, "pytorch", QT_TRANSLATE_NOOP("Findings", "Memory was not recorded. Profile with profile_memory=True.")},
    {RecordMemory, "ascend", QT_TRANSLATE_NOOP("Findings", "Memory was not recorded. Profile with profile_memory=True.")},
    {RecordMemory, "", QT_TRANSLATE_NOOP("Findings", "This kind of profile has no memory levels by step.")},
};
// clang-format on

} // namespace

QString adviceOn(Topic topic, std::string_view source)
{
    for (const Advice& advice : kAdvice) {
        if (advice.topic == topic && (advice.source.empty() || advice.source == source))
            return QCoreApplication::translate("Findings", advice.text);
    }
    return {};
}

} // namespace stepscope
