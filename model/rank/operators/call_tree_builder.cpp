#include "model/rank/operators/call_tree_builder.h"

#include "model/core/large_vector.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace stepscope {

NodeId CallTreeBuilder::child(NodeId parent, std::uint32_t name, bool parallel)
{
    const std::uint64_t key = std::uint64_t(parent) << 32U | name << 1U | (parallel ? 1U : 0U);
    const auto [found, isNew] = m_children.try_emplace(key, NodeId(m_nodes.size()));
    if (isNew) {
        const std::uint32_t level = parent == kNoNode ? 0 : m_nodes[parent].level + 1;
        appendLarge(m_nodes, {.name = name, .parent = parent, .level = level, .parallel = parallel});
    }
    return found->second;
}

void CallTreeBuilder::add(const CallTrees& trees, const std::function<bool(NodeId)>& keeps)
{
    std::vector<NodeId> targets(trees.nodes.size());
    m_children.reserve(targets.size());
    for (NodeId id = 0; id < targets.size();) {
        const CallNode& node = trees.nodes[id];
        if (keeps && !keeps(id)) {
            id = node.end;
            continue;
        }
        const NodeId parent = node.parent == kNoNode ? kNoNode : targets[node.parent];
        targets[id] = child(parent, name(trees.nameOf(id)), node.parallel);
        add(targets[id++], node);
    }
}

CallTrees CallTreeBuilder::finish(TreeOrder order, Nanos CallNode::* weight)
{
    // Parents come before their children, so one pass sums upwards and one places downwards.
    for (CallNode& node : m_nodes) {
        if (node.level == 0)
            node.total = 0;
        else if (node.level == 1)
            m_nodes[node.parent].total = saturatingSum(m_nodes[node.parent].total, node.*weight);
    }
    std::vector<NodeId> sizes(m_nodes.size(), 1);
    for (std::size_t id = m_nodes.size(); id-- > 0;) {
        if (m_nodes[id].parent != kNoNode)
            sizes[m_nodes[id].parent] += sizes[id];
    }

    // Siblings side by side, after those of their parent. Trees count as the children of node -1.
    std::vector<NodeId> groups(m_nodes.size() + 2);
    for (const CallNode& node : m_nodes)
        ++groups[NodeId(node.parent + 1)];
    std::partial_sum(groups.begin(), groups.end(), groups.begin());
    std::vector<NodeId> sorted(m_nodes.size());
    for (auto id = NodeId(m_nodes.size()); id-- > 0;)
        sorted[--groups[NodeId(m_nodes[id].parent + 1)]] = id;
    const auto keyOf = [&](NodeId id) {
        const CallNode& node = m_nodes[id];
        const Nanos size = node.parallel ? node.longest : node.level == 0 ? node.total : node.*weight;
        return std::tuple(node.parallel, ~size, m_names[node.name], id);
    };
    for (std::size_t group = order == TreeOrder::AsAdded ? 1 : 0; group + 1 < groups.size(); ++group)
        std::ranges::sort(sorted.begin() + groups[group], sorted.begin() + groups[group + 1], {}, keyOf);

    CallTrees trees{m_names.texts()};
    reserveLarge(trees.nodes, m_nodes.size());
    trees.nodes.resize(m_nodes.size());
    std::vector<NodeId> positions(m_nodes.size());
    std::vector<NodeId> nextChild(m_nodes.size());
    NodeId nextTree = 0;
    for (const NodeId id : sorted) {
        CallNode node = m_nodes[id];
        NodeId& next = node.parent == kNoNode ? nextTree : nextChild[node.parent];
        positions[id] = next;
        nextChild[id] = next + 1;
        next += sizes[id];
        node.end = next;
        if (node.parent != kNoNode)
            node.parent = positions[node.parent];
        trees.nodes[positions[id]] = node;
    }
    return trees;
}

} // namespace stepscope
