#pragma once

#include "model/store/rank.h"

namespace stepscope {

struct CommunicationTime {
    std::optional<std::uint64_t> count;
    Nanos notOverlapped = 0;
    Nanos overlapped = 0;
    Nanos sum = kNoTime; ///< Of the operations' durations.

    /// How much of the sum ran beside another operation.
    Nanos concurrent() const { return sum == kNoTime ? 0 : sum - notOverlapped - overlapped; }
};

/// Of the operations that one step launched, or of all. Nothing if the rank lacks the step or such figures.
std::optional<CommunicationTime> communicationTimeOf(const Rank& rank, std::optional<StepNumber> step);

} // namespace stepscope
