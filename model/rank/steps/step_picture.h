#pragma once

#include "model/rank/steps/step_trace.h"

#include <QString>

namespace stepscope {

enum class StepPart : std::uint8_t {
    Gap, ///< Drawn as a measuring arrow.
    Interval,
    Forward,
    Backward,
    ForwardAndBackward,
    Work, ///< Computing with no marks to divide it by.
    Tail,
    BeforeOptimizer, ///< These three divide the tail.
    Optimizer,
    AfterOptimizer,
    Communication,
};

/// Translated.
QString partTitle(StepPart part);

struct StepItem {
    StepPart part = StepPart::Gap;
    Nanos start = 0; ///< From the step's start.
    Nanos duration = 0;
    std::string name; ///< Of a communication operation.
};

/// What is drawn of a step. No item is empty.
struct StepPicture {
    struct Stream {
        std::string name;
        std::vector<StepItem> items; ///< Bars by end time, and the gaps from the interval's end on.
    };
    Nanos total = 0;
    std::vector<StepItem> phases; ///< End to end.
    std::vector<Stream> streams;
};

StepPicture pictureOf(const StepFigures& step);

/// The parts that `step` is known to have, in order. Each is charted over the steps.
std::vector<StepPart> partsOf(const StepFigures& step);

/// The tail includes the optimizer. kNoTime if the step lacks the part.
Nanos timeOf(const TracedStep& step, StepPart part);

} // namespace stepscope
