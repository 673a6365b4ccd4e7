#include "model/rank/operators/flame_layout.h"

#include <algorithm>

namespace stepscope {

FlameLayout layOutFlame(const CallTrees& trees)
{
    constexpr double kGapBetweenTrees = 0.005;
    double allTime = 0;
    for (const NodeId tree : trees.childrenOf(kNoNode))
        allTime += double(trees.nodes[tree].total);

    FlameLayout layout{std::vector<FlameLayout::Bar>(trees.nodes.size())};
    struct Open {
        NodeId node;
        double nextLeft;
        std::uint32_t lowestRow; ///< Of its descendants so far. Parallel children come last.
    };
    std::vector<Open> path;
    for (NodeId id = 0; id < trees.nodes.size(); ++id) {
        const CallNode& node = trees.nodes[id];
        while (path.size() > node.level) {
            const std::uint32_t lowest = path.back().lowestRow;
            path.pop_back();
            if (!path.empty())
                path.back().lowestRow = std::max(path.back().lowestRow, lowest);
        }
        FlameLayout::Bar& bar = layout.bars[id];
        if (path.empty()) {
            bar = {id == 0 ? 0 : layout.width + allTime * kGapBetweenTrees, double(node.total), 0};
            layout.width = bar.left + bar.width;
        } else if (const FlameLayout::Bar& parent = layout.bars[path.back().node]; node.parallel) {
            bar = {parent.left, std::clamp(double(node.longest), 0.0, parent.width),
                   path.back().lowestRow + 1};
        } else {
            // Rounded times can make children wider than their parent.
            const double room = std::max(0.0, parent.left + parent.width - path.back().nextLeft);
            bar = {path.back().nextLeft, std::min(double(node.total), room), parent.row + 1};
            path.back().nextLeft += bar.width;
        }
        path.push_back({id, bar.left, bar.row});
        layout.rows = std::max(layout.rows, bar.row + 1);
    }
    return layout;
}

void writeFoldedStacks(const CallTrees& trees, const TextSink& sink, const std::stop_token& stop)
{
    const bool namesTrees = trees.childrenOf(kNoNode).size() > 1;
    std::string path;
    std::vector<std::size_t> lengths; // Of the path up to each level.
    for (NodeId id = 0; id < trees.nodes.size(); ++id) {
        throwIfStopped(stop);
        const CallNode& node = trees.nodes[id];
        lengths.resize(node.level);
        path.resize(lengths.empty() ? 0 : lengths.back());
        if (node.level > 0 || namesTrees) {
            std::string name = printable(trees.nameOf(id));
            std::ranges::replace(name, ';', ':');
            path.append(path.empty() ? "" : ";").append(name);
        }
        lengths.push_back(path.size());
        if (node.level > 0 && node.self > 0)
            sink(path + ' ' + std::to_string(node.self) + '\n');
    }
}

CallTreeMatches findInTrees(const CallTrees& trees, const QString& text)
{
    CallTreeMatches matches;
    if (text.isEmpty())
        return matches;
    for (std::size_t name = 0; name < trees.names.size(); ++name)
        matches.names.push_back(toQString(trees.names[name]).contains(text, Qt::CaseInsensitive));
    for (const NodeId tree : trees.childrenOf(kNoNode)) {
        Nanos time = 0;
        NodeId countedUntil = 0;
        for (NodeId id = tree + 1; id < trees.nodes[tree].end; ++id) {
            if (!matches.names[trees.nodes[id].name])
                continue;
            matches.nodes.push_back(id);
            if (id >= countedUntil) {
                time = saturatingSum(time, trees.nodes[id].total);
                countedUntil = trees.nodes[id].end;
            }
        }
        if (time >= matches.time) {
            matches.time = time;
            matches.treeTime = trees.nodes[tree].total;
        }
    }
    return matches;
}

} // namespace stepscope
