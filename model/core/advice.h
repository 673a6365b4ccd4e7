#pragma once

#include <QString>

#include <span>

namespace stepscope {

/// What differs between frameworks: how to fix a cause, and how to record what a rule or a page needs.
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
    FixCompiledHost,
    FixCopies,
    FixShardedOverlap,
    FixBucketOverlap,
    FixElementwise,
    FixAttention,
    FixNorm,
    FixRotary,
    FixGate,
    FixLoss,
    FixOptimizer,
    FixClipping,
    FixPrecision,
    FixAllocator,
    FixCompiling,
    FixGarbage,
    FixResending,
    RecordShapes,
    RecordSteps,
    RecordInput,
    RecordLaunches,
    RecordKernelTypes,
    RecordLinks,
    RecordStages,
    RecordMemory,
    RecordTimeline,
    RecordOperators,
    RecordDevice,
    RecordStacks,
    RecordCommunication,
};

struct Advice {
    Topic topic;
    const char* text; ///< Whole sentences, marked with QT_TRANSLATE_NOOP("Findings", ...).
};

/// What an importer advises the users of its profiler.
using AdviceTable = std::span<const Advice>;

/// Translated. Where the table says nothing, words that name no framework stand in.
QString adviceOn(Topic topic, AdviceTable table = {});

} // namespace stepscope
