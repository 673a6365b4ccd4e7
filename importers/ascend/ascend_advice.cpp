#include "importers/ascend/ascend_advice.h"

namespace stepscope {

AdviceTable ascendAdvice()
{
    using enum Topic;
    // clang-format off
    static constexpr Advice kAdvice[] = {
        {FixInput, QT_TRANSLATE_NOOP("Findings", "Raise the DataLoader's num_workers, set pin_memory and persistent_workers, or do less work per sample.")},
        {FixHost, QT_TRANSLATE_NOOP("Findings", "Launch fewer and larger kernels, with a larger batch or torch_npu's fused operators, and try TASK_QUEUE_ENABLE=2 and CPU_AFFINITY_CONF=1.")},
        {FixSync, QT_TRANSLATE_NOOP("Findings", "Keep item(), cpu() and branches on tensor values out of the step, and copy from pinned memory with non_blocking=True.")},
        {FixBucketOverlap, QT_TRANSLATE_NOOP("Findings", "Overlap it with computing through a smaller bucket_cap_mb, send 16-bit values, or accumulate gradients under no_sync().")},
        {FixOverlap, QT_TRANSLATE_NOOP("Findings", "Start it earlier with async_op=True and wait for it only where its result is needed, or send 16-bit values.")},
        {FixSmallMessages, QT_TRANSLATE_NOOP("Findings", "Messages this small are bound by latency: flatten the tensors into a few large ones, as DistributedDataParallel's buckets do.")},
        {FixLink, QT_TRANSLATE_NOOP("Findings", "Test this pair with hccl_test, and check the port and cable with hccn_tool and npu-smi.")},
        {FixLeak, QT_TRANSLATE_NOOP("Findings", "Look for tensors that a list, cache or running total keeps from each step, and store item() or detach().cpu() of them instead.")},
        {FixConversions, QT_TRANSLATE_NOOP("Findings", "Keep neighbouring operators in one data type, and try torch.npu.config.allow_internal_format = False.")},
        {FixCopies, QT_TRANSLATE_NOOP("Findings", "Copy from pinned memory with non_blocking=True, on a stream of its own, while the device computes.")},
        {FixShardedOverlap, QT_TRANSLATE_NOOP("Findings", "Switch on the framework's own overlap (in FSDP, forward_prefetch; in Megatron, --overlap-grad-reduce, --overlap-param-gather and --tp-comm-overlap), or keep the busiest group within one host.")},
        {FixElementwise, QT_TRANSLATE_NOOP("Findings", "Look for a fused operator of torch_npu that does the same, or compile this code in graph mode.")},
        {FixAttention, QT_TRANSLATE_NOOP("Findings", "Call torch_npu.npu_fusion_attention, which never stores the scores.")},
        {FixNorm, QT_TRANSLATE_NOOP("Findings", "Call torch_npu.npu_rms_norm.")},
        {FixRotary, QT_TRANSLATE_NOOP("Findings", "Call torch_npu.npu_rotary_mul.")},
        {FixGate, QT_TRANSLATE_NOOP("Findings", "Call torch_npu.npu_swiglu or npu_geglu.")},
        {FixOptimizer, QT_TRANSLATE_NOOP("Findings", "Use its fused form in torch_npu.optim, such as NpuFusedAdamW.")},
        {FixClipping, QT_TRANSLATE_NOOP("Findings", "Call the fused optimizer's clip_grad_norm_fused_.")},
        {FixPrecision, QT_TRANSLATE_NOOP("Findings", "Set torch.npu.matmul.allow_hf32 = True, or use autocast.")},
        {FixAllocator, QT_TRANSLATE_NOOP("Findings", "Remove calls of empty_cache(). Near the capacity of the device, set PYTORCH_NPU_ALLOC_CONF=expandable_segments:True.")},
        {FixCompiling, QT_TRANSLATE_NOOP("Findings", "Call torch_npu.npu.set_compile_mode(jit_compile=False), and set torch.npu.config.allow_internal_format = False.")},
        {RecordShapes, QT_TRANSLATE_NOOP("Findings", "Shapes were not recorded. Profile with record_shapes=True and profiler_level=Level1.")},
        {RecordSteps, QT_TRANSLATE_NOOP("Findings", "It takes four steps or more. Profile with torch_npu.profiler.schedule(active=4) or more, and call the profiler's step() after each.")},
        {RecordInput, QT_TRANSLATE_NOOP("Findings", "No DataLoader call was recorded. Profile with ProfilerActivity.CPU, and keep trace_view.json.")},
        {RecordLaunches, QT_TRANSLATE_NOOP("Findings", "Kernel launches were not recorded. Profile with both ProfilerActivity.CPU and ProfilerActivity.NPU, and keep trace_view.json.")},
        {RecordKernelTypes, QT_TRANSLATE_NOOP("Findings", "The kernels' cores and types were not recorded. Profile with profiler_level=Level1.")},
        {RecordLinks, QT_TRANSLATE_NOOP("Findings", "Links were not recorded. Profile with profiler_level=Level1, which writes communication_matrix.json.")},
        {RecordMemory, QT_TRANSLATE_NOOP("Findings", "Memory was not recorded. Profile with profile_memory=True.")},
        {RecordTimeline, QT_TRANSLATE_NOOP("Findings", "The timeline is in trace_view.json or the profiler's database. Open the rank's whole output folder.")},
        {RecordOperators, QT_TRANSLATE_NOOP("Findings", "Profile with ProfilerActivity.CPU and ProfilerActivity.NPU.")},
        {RecordDevice, QT_TRANSLATE_NOOP("Findings", "Profile with ProfilerActivity.NPU too.")},
        {RecordStacks, QT_TRANSLATE_NOOP("Findings", "Profile with ProfilerActivity.CPU, and with_stack=True for Python frames.")},
        {RecordCommunication, QT_TRANSLATE_NOOP("Findings", "Profile a distributed job with ProfilerActivity.NPU. profiler_level=Level1 adds sizes and links.")},
    };
    // clang-format on
    return kAdvice;
}

} // namespace stepscope
