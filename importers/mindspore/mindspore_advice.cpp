#include "importers/mindspore/mindspore_advice.h"

namespace stepscope {

AdviceTable mindsporeAdvice()
{
    using enum Topic;
    // clang-format off
    static constexpr Advice kAdvice[] = {
        {FixInput, QT_TRANSLATE_NOOP("Findings", "Raise num_parallel_workers of the slowest dataset operator, or do less work per sample.")},
        {FixHost, QT_TRANSLATE_NOOP("Findings", "Compile the step with mindspore.jit or graph mode, or use a larger batch.")},
        {FixSync, QT_TRANSLATE_NOOP("Findings", "Keep asnumpy(), item() and printing of tensors out of the step, or do them once every few steps.")},
        {FixOverlap, QT_TRANSLATE_NOOP("Findings", "Use smaller comm_fusion groups so that reduction starts during backward, or accumulate gradients.")},
        {FixSmallMessages, QT_TRANSLATE_NOOP("Findings", "Messages this small are bound by latency: merge them with comm_fusion.")},
        {FixLink, QT_TRANSLATE_NOOP("Findings", "On Ascend, test this pair with hccl_test; on GPUs, with nccl-tests. Then check the port and cable.")},
        {FixStages, QT_TRANSLATE_NOOP("Findings", "Give some of this stage's cells another pipeline_stage.")},
        {FixLeak, QT_TRANSLATE_NOOP("Findings", "Look for tensors that a list, cache or callback keeps from each step, and store asnumpy() of them instead.")},
        {RecordInput, QT_TRANSLATE_NOOP("Findings", "The data queues were not recorded. Profile with data_process=True.")},
        {RecordLaunches, QT_TRANSLATE_NOOP("Findings", "Kernel launches were not recorded. Profile with both ProfilerActivity.CPU and ProfilerActivity.NPU.")},
        {RecordKernelTypes, QT_TRANSLATE_NOOP("Findings", "The kernels' cores and types were not recorded. Profile with profiler_level=Level1.")},
        {RecordLinks, QT_TRANSLATE_NOOP("Findings", "Links were not recorded. Profile with profile_communication=True or profiler_level=Level1.")},
        {RecordMemory, QT_TRANSLATE_NOOP("Findings", "Memory over time was not recorded. Profile with profile_memory=True.")},
        {RecordTimeline, QT_TRANSLATE_NOOP("Findings", "Call the profiler's analyse(), and open its whole output folder.")},
        {RecordOperators, QT_TRANSLATE_NOOP("Findings", "Profile with op_time=True, or with ProfilerActivity.CPU and NPU.")},
        {RecordDevice, QT_TRANSLATE_NOOP("Findings", "Profile with ProfilerActivity.NPU, or with op_time=True.")},
        {RecordStacks, QT_TRANSLATE_NOOP("Findings", "Profile with ProfilerActivity.CPU, and with_stack=True for Python frames.")},
        {RecordCommunication, QT_TRANSLATE_NOOP("Findings", "Profile a distributed job with profile_communication=True or profiler_level=Level1.")},
    };
    // clang-format on
    return kAdvice;
}

} // namespace stepscope
