#pragma once

#include "model/core/events.h"

namespace stepscope {

/// Where something is on the timeline.
struct Place {
    int rank = 0;
    TimeSpan span;
    TrackId track = kNoTrack; ///< If known, the slice that lies closest to `span` on it is meant.
};

} // namespace stepscope
