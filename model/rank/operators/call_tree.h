#pragma once

#include "model/core/string_pool.h"
#include "model/rank/operators/selection.h"

#include <optional>
#include <string_view>
#include <vector>

namespace stepscope {

using NodeId = std::uint32_t;
constexpr NodeId kNoNode = ~NodeId(0);

/// All calls that reached one name by one path.
struct CallNode {
    std::uint32_t name = 0;
    NodeId parent = kNoNode;
    NodeId end = 0;          ///< The first node after its descendants.
    std::uint32_t level = 0; ///< 0 stands for a whole tree; its name is the tree's title.
    std::uint64_t count = 0;
    Nanos total = 0;
    Nanos self = 0;
    Nanos longest = kNoTime; ///< Its longest call, which `start`, `track` and `rank` locate.
    Nanos start = kNoTime;
    TrackId track = kNoTrack;
    int rank = 0;
    Role role = Role::Unknown;
    Phase phase = Phase::None;
    bool parallel = false;       ///< Only the count and the longest call are known, so it adds to nothing.
    std::optional<Nanos> change; ///< Of the total per step, since the baseline.

    std::optional<Place> place() const;
};

/// Trees that are never added to each other. The nodes are in depth-first order, costliest child first.
struct CallTrees {
    static constexpr const char* kResultName = "reported-call-trees"; ///< Stored if a profile states its own.
    TextList names;
    std::vector<CallNode> nodes;
    bool hasBaseline = false;
    bool isOfBytes = false; ///< Its totals are live bytes, and its counts blocks.

    bool isSound() const;
    std::string_view nameOf(NodeId node) const { return names[nodes[node].name]; }
    /// For kNoNode, the trees.
    std::vector<NodeId> childrenOf(NodeId parent) const;
    NodeId treeOf(NodeId node) const;
};

struct CallTreeQuery {
    bool deviceTime = false; ///< Kernels under the slices that launched them, in place of host time.
    bool byThread = false;   ///< A tree for each thread, in place of one for all.

    bool operator==(const CallTreeQuery&) const = default;
};

CallTrees callTreesOf(const RankSelection& selection, const CallTreeQuery& query,
                      const std::stop_token& stop = {});

/// The same, with each node's change since `baseline` if there is one.
CallTrees comparedCallTrees(const RankSelection& selection, const RunPtr& baseline,
                            const CallTreeQuery& query, const std::stop_token& stop = {});

/// Each name, largest self time first, above its callers. A caller has the figures of that name's calls
/// which came through it.
CallTrees bottomUp(const CallTrees& trees, const std::stop_token& stop = {});

} // namespace stepscope
