#pragma once

#include "model/rank/graph/graph_draft.h"

namespace stepscope {

/// What one thread did during the steps, and then its nodes.
class HostThread {
public:
    /// A stretch in which the thread was in the same slices. It lasts until the next.
    struct Segment {
        Nanos start = 0;
        std::uint32_t context = 0;
        PathKind kind = PathKind::Host;
        bool isBusy = false; ///< In an operator, a call or the loader.
        bool isInOperator = false;
        bool mayWait = true; ///< For a collective on the host, which leaves no slice of its own.
    };
    struct Call {
        TimeSpan span;
        std::string_view name;
    };

    /// A thread may have a track for the framework, which comes first, and another for the runtime.
    HostThread(GraphDraft& draft, std::vector<TrackId> ownTracks, TimeSpan range);

    std::vector<TrackId> tracks;
    std::vector<TimeSpan> busy;
    std::vector<Call> syncs;
    std::vector<Call> loaderCalls;
    std::vector<Nanos> eventWaits;         ///< When it told a stream to wait for another.
    std::vector<TimeSpan> collectiveCalls; ///< Operators that hand a collective to another thread.

    /// Null outside the steps.
    const Segment* segmentAt(Nanos time) const;
    TimeSpan spanOf(const Segment& segment) const;

    /// Shares a node's time among what the thread was in during `span`.
    void addParts(GraphDraft& draft, WorkId node, TimeSpan span) const;

    /// Makes a node end at this time.
    void cutAt(Nanos time) { m_cuts.push_back(time); }
    /// Leaves `span` out, as the thread only waits in it.
    void waitIn(TimeSpan span) { m_waits.push_back({span.begin, std::max(span.end, span.begin + 1)}); }
    void addNodes(GraphDraft& draft);

    // After addNodes().
    WorkId nodeBefore(Nanos time) const;
    /// The node without length with which it goes on after the wait that begins at this time.
    WorkId nodeAfterWait(Nanos begin) const;
    std::span<const std::pair<Nanos, WorkId>> nodesByEnd() const { return m_nodes; }

private:
    void read(GraphDraft& draft);
    Segment enter(GraphDraft& draft, const Slice& slice, const Label& label, Segment outer);
    void turnTo(Segment segment, Nanos time);
    WorkId addNode(GraphDraft& draft, TimeSpan span, PathKind kind);

    TimeSpan m_range;
    std::vector<Segment> m_segments;
    std::vector<Nanos> m_cuts;
    std::vector<TimeSpan> m_waits;
    std::vector<std::pair<Nanos, WorkId>> m_nodes;   ///< By end.
    std::vector<std::pair<Nanos, WorkId>> m_resumes; ///< By the begin of their wait.
};

} // namespace stepscope
