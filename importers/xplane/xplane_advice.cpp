#include "importers/xplane/xplane_advice.h"

#include <QtGlobal>

namespace stepscope {

AdviceTable xplaneAdvice()
{
    using enum Topic;
    // clang-format off
    static constexpr Advice kAdvice[] = {
        {FixInput, QT_TRANSLATE_NOOP("Findings", "Prefetch batches in the background, and put them on the device before the step needs them.")},
        {FixHost, QT_TRANSLATE_NOOP("Findings", "Put the whole step in one jitted function, and prepare the next batch while the device computes.")},
        {FixCompiledHost, QT_TRANSLATE_NOOP("Findings", "Put the whole step in one jitted function, and prepare the next batch while the device computes.")},
        {FixSync, QT_TRANSLATE_NOOP("Findings", "Keep float(), print() and block_until_ready() out of the step, or read results a step later.")},
        {FixCopies, QT_TRANSLATE_NOOP("Findings", "Start jax.device_put for the next batch while the device computes, and keep arrays on the device between steps.")},
        {FixCompiling, QT_TRANSLATE_NOOP("Findings", "Find the shape that changes with JAX_EXPLAIN_CACHE_MISSES=1, and pad it to a fixed size.")},
        {RecordShapes, QT_TRANSLATE_NOOP("Findings", "The compiler's FLOPs and bytes are recorded on TPUs only.")},
        {RecordSteps, QT_TRANSLATE_NOOP("Findings", "It takes four steps or more. Put jax.profiler.StepTraceAnnotation with a step_num around each.")},
        {RecordOperators, QT_TRANSLATE_NOOP("Findings", "Name the parts of the model with jax.named_scope.")},
        {RecordStacks, QT_TRANSLATE_NOOP("Findings", "Python frames need a python_tracer_level of 1.")},
    };
    // clang-format on
    return kAdvice;
}

} // namespace stepscope
