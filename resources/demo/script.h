#pragma once

#include "resources/demo/capture.h"

#include <span>

namespace stepscope::demo {

enum class Action {
    Enter,           ///< Opens a range and spends `host` in it.
    Leave,           ///< Closes the innermost range.
    Call,            ///< Calls `op`.
    AwaitSideStream, ///< Holds the compute stream until the side stream is done.
    AwaitGradients,  ///< Holds the compute stream until the gradients are reduced.
};

struct Instruction {
    Action action = Action::Call;
    Nanos host = 0;
    int onlyInStep = -1;

    RangeKind range = RangeKind::Annotation;
    std::string name;

    const Operator* op = nullptr;
    bool onBackwardThread = false;
    Nanos device = 0;
    std::int64_t bytes = 0; ///< Of a message, or allocated by a kernel.
    bool leaks = false;
    bool onSideStream = false;
    Axis axis = Axis::Data;
    int partnerStage = 0; ///< Of a send or a receive: 1 for the next stage, -1 for the previous.
};

/// One training step of one rank.
using Script = std::vector<Instruction>;

/// `strengths` has an entry for each of the job's plants: 0 leaves it out, and its cost rises from there.
Script writeScript(const Job& job, int rank, std::span<const double> strengths);

std::int64_t leakedBytes(double strength);

} // namespace stepscope::demo
