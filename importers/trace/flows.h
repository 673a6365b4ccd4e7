#pragma once

#include "model/core/events.h"
#include "model/store/spool.h"

#include <functional>

namespace stepscope {

/// In the order in which points of equal time are taken.
enum class FlowPointKind : std::uint32_t { Start, Step, EndInside, EndBeforeNext, SliceIn, SliceOut };

struct FlowPoint {
    std::uint64_t key = 0;
    Nanos time = 0;
    TrackId track = 0;
    LabelId category : 29 = 0;
    FlowPointKind kind : 3;

    static constexpr std::uint32_t kPartitions = 64;
    /// Ids that count up stay together, so that their arrows come nearly in order of time.
    std::uint32_t partition() const { return (key >> 58) % kPartitions; }
    bool operator<(const FlowPoint& other) const
    {
        if (key != other.key)
            return key < other.key;
        return std::tuple(time, FlowPointKind(kind), track) <
               std::tuple(other.time, FlowPointKind(other.kind), other.track);
    }
};

/// Joins the points of each flow by arrows. `take` gets them in no set order, one call at a time.
void matchFlows(Spool<FlowPoint>& points, int threads, const std::function<void(const Arrow&)>& take);

} // namespace stepscope
