#include "importers/pytorch/pytorch_advice.h"

namespace stepscope {

AdviceTable pytorchAdvice()
{
    using enum Topic;
    // clang-format off
    static constexpr Advice kAdvice[] = {
        {FixInput, QT_TRANSLATE_NOOP("Findings", "Raise the DataLoader's num_workers, set pin_memory and persistent_workers, or do less work per sample.")},
        {FixHost, QT_TRANSLATE_NOOP("Findings", "Launch fewer and larger kernels: use a larger batch, torch.compile, CUDA graphs or a fused optimizer.")},
        {FixSync, QT_TRANSLATE_NOOP("Findings", "Keep item(), cpu() and branches on tensor values out of the step, and copy from pinned memory with non_blocking=True.")},
        {FixBucketOverlap, QT_TRANSLATE_NOOP("Findings", "Overlap it with computing through a smaller bucket_cap_mb, send 16-bit values, or accumulate gradients under no_sync().")},
        {FixOverlap, QT_TRANSLATE_NOOP("Findings", "Start it earlier with async_op=True and wait for it only where its result is needed, or send 16-bit values.")},
        {FixSmallMessages, QT_TRANSLATE_NOOP("Findings", "Messages this small are bound by latency: flatten the tensors into a few large ones, as DistributedDataParallel's buckets do.")},
        {FixLink, QT_TRANSLATE_NOOP("Findings", "Test this pair with nccl-tests, look at the route with NCCL_DEBUG=INFO, and check the port and cable.")},
        {FixLeak, QT_TRANSLATE_NOOP("Findings", "Look for tensors that a list, cache or running total keeps from each step, and store item() or detach().cpu() of them instead.")},
        {FixConversions, QT_TRANSLATE_NOOP("Findings", "Put the model and its inputs in torch.channels_last, so that kernels need not convert them.")},
        {FixCompiledHost, QT_TRANSLATE_NOOP("Findings", "The gaps lie in code that is compiled already. Replay it from CUDA graphs, with mode='reduce-overhead', or use a larger batch.")},
        {FixCopies, QT_TRANSLATE_NOOP("Findings", "Copy from pinned memory with non_blocking=True, on a stream of its own, while the device computes.")},
        {FixShardedOverlap, QT_TRANSLATE_NOOP("Findings", "Switch on the framework's own overlap (in FSDP, forward_prefetch; in Megatron, --overlap-grad-reduce, --overlap-param-gather and --tp-comm-overlap), or keep the busiest group within one host.")},
        {FixElementwise, QT_TRANSLATE_NOOP("Findings", "Wrap this code in torch.compile, so that each run becomes one kernel.")},
        {FixAttention, QT_TRANSLATE_NOOP("Findings", "Call F.scaled_dot_product_attention, which never stores the scores.")},
        {FixNorm, QT_TRANSLATE_NOOP("Findings", "Call F.rms_norm, or wrap the model in torch.compile.")},
        {FixRotary, QT_TRANSLATE_NOOP("Findings", "Use a fused rotary embedding, or wrap the model in torch.compile.")},
        {FixGate, QT_TRANSLATE_NOOP("Findings", "Wrap the feed-forward block in torch.compile.")},
        {FixOptimizer, QT_TRANSLATE_NOOP("Findings", "Create the optimizer with fused=True.")},
        {FixClipping, QT_TRANSLATE_NOOP("Findings", "Call clip_grad_norm_ with foreach=True.")},
        {FixPrecision, QT_TRANSLATE_NOOP("Findings", "Call torch.set_float32_matmul_precision('high'), or use autocast.")},
        {FixAllocator, QT_TRANSLATE_NOOP("Findings", "Remove calls of empty_cache(). Near the capacity of the device, set PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True.")},
        {FixCompiling, QT_TRANSLATE_NOOP("Findings", "Find the shape that changes with TORCH_LOGS=recompiles, and fix it or mark it dynamic.")},
        {RecordShapes, QT_TRANSLATE_NOOP("Findings", "Shapes were not recorded. Profile with record_shapes=True.")},
        {RecordSteps, QT_TRANSLATE_NOOP("Findings", "It takes four steps or more. Profile with schedule(active=4) or more, and call the profiler's step() after each.")},
        {RecordInput, QT_TRANSLATE_NOOP("Findings", "No DataLoader call was recorded. Profile with ProfilerActivity.CPU, and fetch batches from a DataLoader inside the profiled steps.")},
        {RecordLaunches, QT_TRANSLATE_NOOP("Findings", "No device work with its launches was recorded. If the job uses a GPU, profile with both ProfilerActivity.CPU and ProfilerActivity.CUDA.")},
        {RecordLinks, QT_TRANSLATE_NOOP("Findings", "PyTorch's profiler does not record links. Measure them with nccl-tests.")},
        {RecordMemory, QT_TRANSLATE_NOOP("Findings", "Memory was not recorded. Profile with profile_memory=True.")},
        {RecordTimeline, QT_TRANSLATE_NOOP("Findings", "Write a trace with on_trace_ready or export_chrome_trace().")},
        {RecordOperators, QT_TRANSLATE_NOOP("Findings", "Profile with ProfilerActivity.CPU and ProfilerActivity.CUDA.")},
        {RecordDevice, QT_TRANSLATE_NOOP("Findings", "Profile with ProfilerActivity.CUDA too.")},
        {RecordStacks, QT_TRANSLATE_NOOP("Findings", "Profile with ProfilerActivity.CPU, and with_stack=True for Python frames.")},
        {RecordCommunication, QT_TRANSLATE_NOOP("Findings", "Profile a distributed job with ProfilerActivity.CUDA.")},
    };
    // clang-format on
    return kAdvice;
}

} // namespace stepscope
