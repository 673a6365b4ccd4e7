#pragma once

#include "model/core/kernels.h"
#include "model/core/rank_summary.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace stepscope {

/// What the middle of a step, between the interval and the tail, is known to be.
enum class StepBody : std::uint8_t { ForwardAndBackward, Forward, Unmarked };

/// interval + body + tail = total. Times that are not recorded are kNoTime.
struct TracedStep {
    static constexpr bool kColumnar = true;
    StepNumber number = kNoStep;
    Nanos start = 0; ///< Where the step before ended.
    Nanos total = 0;
    Nanos interval = 0;
    Nanos body = 0;
    Nanos tail = kNoTime;
    Nanos backward = kNoTime;        ///< The last part of the body.
    Nanos optimizerOffset = kNoTime; ///< From the start. The optimizer lies within the tail.
    Nanos optimizer = kNoTime;
    Nanos loading = kNoTime; ///< The host's time in the data loader, whether or not the device waited.
    Nanos copying = kNoTime; ///< Host-to-device copies that the step launched.
};

/// One communication operation of a step.
struct StreamBar {
    static constexpr bool kColumnar = true;
    std::uint32_t step = 0; ///< Into StepTrace::steps.
    std::uint32_t kind = 0; ///< Into StepTrace::barKinds.
    Nanos offset = 0;       ///< From the step's start.
    Nanos duration = 0;
};

/// The same operation in every step.
struct BarKind {
    std::string name;
    std::string stream;
};

struct BoundaryOperators {
    std::string forwardStart;
    std::string backwardEnd;
};

/// One step, or the average, with all that its picture needs.
struct StepFigures {
    struct Bar {
        BarKind kind;
        Nanos offset = 0;
        Nanos duration = 0;
    };
    StepBody body = StepBody::ForwardAndBackward;
    TracedStep times;
    std::vector<Bar> bars; ///< Streams appear in the order of their rows.
    BoundaryOperators boundaries;
};

struct StepTrace {
    static constexpr const char* kResultName = "step-trace";
    StepBody body = StepBody::ForwardAndBackward;
    bool reported = false;         ///< It is the exporter's, whose clock need not be that of the events.
    std::vector<TracedStep> steps; ///< By number.
    std::vector<BarKind> barKinds;
    std::vector<StreamBar> bars;               ///< By step.
    std::vector<BoundaryOperators> boundaries; ///< None, one for all steps, or one for each.

    const TracedStep* find(StepNumber number) const;
    /// Nothing if there is no such step.
    std::optional<StepFigures> figuresOf(StepNumber number) const;
};

/// The mean of the counted steps. A bar is averaged over the steps that have it. Small enough to read for
/// every rank.
struct AverageStep {
    static constexpr const char* kResultName = "average-step";
    std::uint64_t steps = 0;    ///< In the trace.
    std::uint64_t averaged = 0; ///< How many of them count.
    bool reported = false;
    StepFigures figures;
};

/// `trace` must have a step. An importer that has the exporter's own step trace stores it; otherwise one is
/// derived from the events.
AverageStep averageOf(const StepTrace& trace, const RankSummary& summary);

} // namespace stepscope
