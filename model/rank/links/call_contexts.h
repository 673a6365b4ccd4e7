#pragma once

#include "model/core/string_pool.h"
#include "model/store/rank.h"

#include <stop_token>

// Turns the times by which files tie events together into event ids. It runs at import, and only there.
namespace stepscope {

struct Moment {
    Nanos time = 0;
    TrackId track = kNoTrack;
};

/// The slices that a thread was in at one moment.
struct CallContext {
    EventId innermost = kNoEvent;
    EventId innerOperator = kNoEvent;
    EventId backward = kNoEvent; ///< The outermost slice of a backward pass.
    LabelId operatorLabel = kNoLabel;
    LabelId outerOperator = kNoLabel;
    LabelId source = kNoLabel; ///< The innermost frame of the user's own code, or else of any.
    std::uint32_t module = 0;  ///< Their names from the outermost on, joined by slashes.
    Phase phase = Phase::None;
    bool isUsersSource = false;
    bool isInModule = false; ///< Without Python stacks, annotations stand in for modules.
};

/// `modules` gets the paths, of which number 0 is empty.
std::vector<CallContext> contextsAt(const Rank& rank, std::span<const Moment> moments, StringPool& modules,
                                    const std::stop_token& stop);

/// The innermost slice that holds each moment, ends included. One that starts then beats one that ends then.
std::vector<EventId> slicesAt(const Rank& rank, std::span<const Moment> moments, const std::stop_token& stop);

/// The outermost of the first slices that start at or after the moment.
EventId sliceFrom(const Rank& rank, Moment moment);

} // namespace stepscope
