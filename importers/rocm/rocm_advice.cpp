#include "importers/rocm/rocm_advice.h"

#include <QtGlobal>

namespace stepscope {

AdviceTable rocmAdvice()
{
    using enum Topic;
    // clang-format off
    static constexpr Advice kAdvice[] = {
        {FixInput, QT_TRANSLATE_NOOP("Findings", "Load data in more worker processes, into pinned memory, or do less work per sample.")},
        {FixHost, QT_TRANSLATE_NOOP("Findings", "Launch fewer and larger kernels: use a larger batch, fuse operators, or replay the step from a HIP graph.")},
        {FixCopies, QT_TRANSLATE_NOOP("Findings", "Copy from pinned memory with hipMemcpyAsync, on a stream of its own, while the device computes.")},
        {RecordShapes, QT_TRANSLATE_NOOP("Findings", "Shapes were not recorded. In PyTorch, run the steps under torch.autograd.profiler.emit_nvtx(record_shapes=True).")},
        {RecordSteps, QT_TRANSLATE_NOOP("Findings", "It takes four steps or more. Put a range named 'step N' around each, or choose a range as the step marker.")},
        {RecordInput, QT_TRANSLATE_NOOP("Findings", "No DataLoader call was recorded. In PyTorch, run the steps under torch.autograd.profiler.emit_nvtx().")},
        {RecordLaunches, QT_TRANSLATE_NOOP("Findings", "No device work with its launches was recorded. Profile with rocprofv3 --runtime-trace.")},
        {RecordMemory, QT_TRANSLATE_NOOP("Findings", "Memory was not recorded. Profile with rocprofv3 --memory-allocation-trace --output-format rocpd.")},
        {RecordTimeline, QT_TRANSLATE_NOOP("Findings", "Profile with rocprofv3 --runtime-trace.")},
        {RecordOperators, QT_TRANSLATE_NOOP("Findings", "In PyTorch, run the steps under torch.autograd.profiler.emit_nvtx().")},
        {RecordDevice, QT_TRANSLATE_NOOP("Findings", "Profile with rocprofv3 --runtime-trace.")},
    };
    // clang-format on
    return kAdvice;
}

} // namespace stepscope
