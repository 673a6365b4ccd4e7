#pragma once

#include "model/core/hash_map.h"
#include "model/rank/operators/call_tree.h"

#include <functional>

namespace stepscope {

/// Merges calls by their path.
class CallTreeBuilder {
public:
    std::uint32_t name(std::string_view text) { return m_names.intern(text); }

    /// Makes the node if it is new. Without a parent it is a tree.
    NodeId child(NodeId parent, std::uint32_t name, bool parallel = false);
    CallNode& operator[](NodeId node) { return m_nodes[node]; }

    /// Adds the figures of `calls`, whatever its name and links.
    void add(NodeId node, const CallNode& calls)
    {
        CallNode& merged = m_nodes[node];
        merged.count += calls.count;
        merged.total = saturatingSum(merged.total, calls.total);
        merged.self = saturatingSum(merged.self, calls.self);
        merged.role = std::max(merged.role, calls.role);
        merged.phase = std::max(merged.phase, calls.phase);
        if (calls.longest > merged.longest) {
            merged.longest = calls.longest;
            merged.start = calls.start;
            merged.track = calls.track;
            merged.rank = calls.rank;
        }
    }

    /// Merges the trees in, without the branches that fail the test.
    void add(const CallTrees& trees, const std::function<bool(NodeId)>& keeps = {});

    enum class TreeOrder { AsAdded, LargestFirst };
    /// Gives each tree the sum of its roots, and orders children by `weight`.
    CallTrees finish(TreeOrder order = TreeOrder::AsAdded, Nanos CallNode::* weight = &CallNode::total);

private:
    StringPool m_names;
    std::vector<CallNode> m_nodes;
    HashMap<std::uint64_t, NodeId> m_children;
};

} // namespace stepscope
