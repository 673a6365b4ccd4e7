#include "importers/nsight/nsight_advice.h"

#include <QtGlobal>

namespace stepscope {

AdviceTable nsightAdvice()
{
    using enum Topic;
    // clang-format off
    static constexpr Advice kAdvice[] = {
        {FixInput, QT_TRANSLATE_NOOP("Findings", "Load data in more worker processes, into pinned memory, or do less work per sample.")},
        {FixHost, QT_TRANSLATE_NOOP("Findings", "Launch fewer and larger kernels: use a larger batch, fuse operators, or replay the step from a CUDA graph.")},
        {FixCopies, QT_TRANSLATE_NOOP("Findings", "Copy from pinned memory with cudaMemcpyAsync, on a stream of its own, while the device computes.")},
        {FixLink, QT_TRANSLATE_NOOP("Findings", "Test this pair with nccl-tests, look at the route with NCCL_DEBUG=INFO, and check the port and cable.")},
        {RecordShapes, QT_TRANSLATE_NOOP("Findings", "Shapes were not recorded. In PyTorch, run the steps under torch.autograd.profiler.emit_nvtx(record_shapes=True).")},
        {RecordSteps, QT_TRANSLATE_NOOP("Findings", "It takes four steps or more. Put a range named 'step N' around each, or choose a range as the step marker.")},
        {RecordInput, QT_TRANSLATE_NOOP("Findings", "No DataLoader call was recorded. In PyTorch, run the steps under torch.autograd.profiler.emit_nvtx().")},
        {RecordLaunches, QT_TRANSLATE_NOOP("Findings", "No device work with its launches was recorded. Profile with nsys profile --trace=cuda,nvtx.")},
        {RecordTimeline, QT_TRANSLATE_NOOP("Findings", "Profile with nsys profile --trace=cuda,nvtx.")},
        {RecordOperators, QT_TRANSLATE_NOOP("Findings", "In PyTorch, run the steps under torch.autograd.profiler.emit_nvtx().")},
        {RecordDevice, QT_TRANSLATE_NOOP("Findings", "Profile with nsys profile --trace=cuda,nvtx.")},
        {RecordCommunication, QT_TRANSLATE_NOOP("Findings", "No NCCL kernel was recorded. Kernels within CUDA graphs need --cuda-graph-trace=node.")},
    };
    // clang-format on
    return kAdvice;
}

} // namespace stepscope
