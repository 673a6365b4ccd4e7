#pragma once

#include "model/run/replay/run_graph.h"

namespace stepscope {

/// When each node of a graph runs under a change.
class Schedule {
public:
    /// `unchanged` is null for the schedule of no change. Throws UsageError if a scale names nothing.
    Schedule(const RunGraph& graph, const WhatIf& change, const Schedule* unchanged,
             const std::stop_token& stop);

    Nanos start(WorkId id) const { return m_starts[id]; }
    Nanos end(WorkId id) const { return m_starts[id] + m_durations[id]; }
    /// When an input lets its node start, or kNoTime if it does not hold it.
    Nanos readyAfter(WorkId id, const RunGraph::Input& input) const
    {
        const bool isDropped =
            input.from == id || (input.kind >= EdgeKind::Sync && input.kind <= m_lastDropped);
        if (isDropped)
            return kNoTime;
        const Nanos rest = m_durations[input.from] / GraphEdge::kWhole * input.fromRest;
        return std::max(start(input.from), end(input.from) - rest + input.lag) -
               m_durations[id] / GraphEdge::kWhole * input.toLead;
    }
    Nanos stepTime(const RunGraph::Part& part, const GraphStep& step) const
    {
        return end(part.first + step.end) - start(part.first + step.begin);
    }

private:
    /// How much later than recorded a rank's first nodes start.
    struct Shift {
        Nanos device = 0;
        Nanos host = 0;
        Nanos loader = 0;
    };

    void scale(const WhatIf& change, const std::stop_token& stop);
    void run(std::span<const Shift> shifts);
    std::vector<Shift> steadyShifts(const Schedule& unchanged) const;

    const RunGraph& m_graph;
    std::vector<Nanos> m_durations;
    std::vector<Nanos> m_starts;
    EdgeKind m_lastDropped = EdgeKind::Wait;
    bool m_holdsUncaptured = false;
};

} // namespace stepscope
