#pragma once

#include <QString>

#include <string_view>

namespace stepscope {

/// What differs between frameworks: how to fix a cause, and how to record what a rule needs.
enum class Topic {
    FixInput,
    FixHost,
    FixSync,
    FixOverlap,
    FixSmallMessages,
    FixLink,
    FixStages,
    FixLeak,
    FixConversions,
    RecordSteps,
    RecordInput,
    RecordLaunches,
    RecordKernelTypes,
    RecordLinks,
    RecordStages,
    RecordMemory,
};

/// Whole translated sentences, for the source that a RankSummary names.
QString adviceOn(Topic topic, std::string_view source);

} // namespace stepscope
