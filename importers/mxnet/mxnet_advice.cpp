#include "importers/mxnet/mxnet_advice.h"

namespace stepscope {

AdviceTable mxnetAdvice()
{
    using enum Topic;
    // clang-format off
    static constexpr Advice kAdvice[] = {
        {RecordSteps, QT_TRANSLATE_NOOP("Findings", "It takes four steps or more. Put a profiler.Frame around each.")},
        {RecordMemory, QT_TRANSLATE_NOOP("Findings", "Memory was not recorded. Set profile_memory=True in profiler.set_config().")},
        {RecordOperators, QT_TRANSLATE_NOOP("Findings", "Set profile_symbolic=True or profile_imperative=True in profiler.set_config().")},
    };
    // clang-format on
    return kAdvice;
}

} // namespace stepscope
