#pragma once

#include "model/core/rank_summary.h"
#include "model/core/string_pool.h"

#include <vector>

namespace stepscope {

// What a few steps of one rank did, and what each piece of work waited for. Waiting is never a duration: it
// results from the edges.

enum class PathKind : std::uint8_t {
    Host,
    Loader,
    Launch,
    Compute,
    Copy,
    Transfer,
    Outside, ///< Work of no step, and pauses between steps. Nothing changes it.
};

enum NodeFlag : std::uint8_t {
    OnThread = 1,
    Produces = 2,    ///< A loader's workers make a batch.
    AwaitsBatch = 4, ///< A call of such a loader. If the workers are behind, all of it is waiting.
    Starves = 8,     ///< That call is so long that they are.
    Awaited = 16,    ///< A copy for which the host waits.
    Marker = 32,     ///< The bound of a step, or the arrival that precedes each transfer.
};

using WorkId = std::uint32_t;
constexpr WorkId kNoWork = ~WorkId(0);

struct GraphNode {
    static constexpr bool kColumnar = true;
    Nanos start = 0; ///< As recorded. A node without edges starts then.
    Nanos duration = 0;
    EventId kernel = kNoEvent;
    TrackId track = kNoTrack;
    std::uint16_t section = 0; ///< How many communications its step launched before it.
    std::uint8_t step = 0;     ///< Into RankGraph::steps.
    PathKind kind = PathKind::Host;
    std::uint8_t flags = 0;

    Nanos end() const { return start + duration; }
};

enum class EdgeKind : std::uint8_t {
    Order, ///< Of a thread or stream.
    Launch,
    Wait,        ///< For another stream or thread, for a batch, or for room in the launch queue.
    Sync,        ///< The host waits for the device.
    ClosingSync, ///< The same before the step's first launch or after its last, as when a loop reads its
                 ///< loss.
};

struct GraphEdge {
    static constexpr bool kColumnar = true;
    WorkId from = 0;
    WorkId to = 0;
    Nanos lag = 0; ///< From the end of one to the start of the other. Negative if they overlapped.
    EdgeKind kind = EdgeKind::Order;
    /// In a condensed graph: how much of one node comes after the edge, and how much of the other before it.
    std::uint8_t fromRest = 0;
    std::uint8_t toLead = 0;

    static constexpr Nanos kWhole = 255;
};

struct GraphStep {
    StepNumber number = kNoStep;
    WorkId begin = 0;
    WorkId end = 0;
    WorkId hostEnd = kNoWork;
};

struct RankGraph {
    std::vector<GraphStep> steps; ///< Consecutive.
    std::vector<GraphNode> nodes;
    std::vector<GraphEdge> edges;
};

/// What the nodes' time is spent in. Apart from the graph, as most replays need no names.
struct GraphNames {
    /// A name within the names around it. Number 0 is the root, and parents come first.
    struct Context {
        static constexpr bool kColumnar = true;
        std::uint32_t parent = 0;
        std::uint32_t name = 0;
        std::uint32_t title = 0; ///< What its time is listed under: as a rule, its operator.
        bool isModule = false;
        bool isLaunch = false;
        bool isOnDevice = false;
    };
    struct Part {
        static constexpr bool kColumnar = true;
        WorkId node = 0;
        std::uint32_t context = 0;
        Nanos time = 0;
    };
    TextList texts;
    std::vector<Context> contexts;
    std::vector<Part> parts; ///< By node.
};

struct NamedGraph {
    RankGraph graph;
    GraphNames names;
};

/// The names of the two stored forms of a rank's graph.
struct StoredGraph {
    const char* graph;
    const char* names;
};
constexpr StoredGraph kDetailedGraph{"graph", "graph-names"};
constexpr StoredGraph kCondensedGraph{"condensed-graph", "condensed-graph-names"};

/// Of the first `steps` steps. It merges runs of work until about `nodes` remain, besides those that others
/// wait for.
NamedGraph condensed(const NamedGraph& full, std::size_t steps, std::size_t nodes);

} // namespace stepscope
