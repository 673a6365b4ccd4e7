#pragma once

#include "model/rank/pipeline/pipeline.h"

#include <QString>

#include <optional>
#include <vector>

namespace stepscope {

enum class PipelineRule : std::uint8_t {
    CpuHigh,
    CpuLow,
    LeafQueueLow,
    SinkStarved,
    QueueDrop,
    IdleAbnormalQueue,
    QueueUsage, ///< From queueUsageAdvice() only.
};

/// "cpu_high" and so on.
const char* ruleKey(PipelineRule rule);

/// A rule that an operator meets. The texts are whole, translated sentences.
struct Bottleneck {
    PipelineRule rule = PipelineRule::CpuHigh;
    OperatorId op = 0;
    bool verdict = false; ///< This is the operator to fix first.
    QString evidence;     ///< Names the operator and quotes the numbers that triggered the rule.
    QString advice;
};

/// By operator id. At most one is the verdict.
std::vector<Bottleneck> findBottlenecks(const Pipeline& pipeline);

std::optional<Bottleneck> verdictOf(const Pipeline& pipeline);

/// Operators whose output queue is emptier than it should be, the source first. It needs no CPU figures.
std::vector<Bottleneck> queueUsageAdvice(const Pipeline& pipeline);

/// Where to start if the pipeline is known to be too slow: the verdict, or else where its queues run low.
std::optional<Bottleneck> suspectOf(const Pipeline& pipeline);

} // namespace stepscope
