#include "importers/onedal/onedal_advice.h"

namespace stepscope {

AdviceTable onedalAdvice()
{
    using enum Topic;
    // clang-format off
    static constexpr Advice kAdvice[] = {
        {RecordTimeline, QT_TRANSLATE_NOOP("Findings", "Record with ONEDAL_VERBOSE=4.")},
        {RecordOperators, QT_TRANSLATE_NOOP("Findings", "Record with ONEDAL_VERBOSE=3 or more.")},
        {RecordStacks, QT_TRANSLATE_NOOP("Findings", "Record with ONEDAL_VERBOSE=3 or more.")},
    };
    // clang-format on
    return kAdvice;
}

} // namespace stepscope
