#pragma once

#include "model/rank/operators/call_tree.h"
#include "model/table/table_writers.h"

namespace stepscope {

/// Where the nodes of call trees lie in a flame graph. Trees stand side by side with a gap between them.
struct FlameLayout {
    struct Bar {
        double left = 0; ///< In nanoseconds, like the width.
        double width = 0;
        std::uint32_t row = 0;
    };
    std::vector<Bar> bars; ///< By node.
    double width = 0;
    std::uint32_t rows = 0;
};

/// A parallel node takes no room from its siblings: it has a row of its own below them, as wide as its
/// longest call.
FlameLayout layOutFlame(const CallTrees& trees);

/// One line per path with self time: its names apart by semicolons, a space, and nanoseconds.
void writeFoldedStacks(const CallTrees& trees, const TextSink& sink, const std::stop_token& stop = {});

struct CallTreeMatches {
    std::vector<bool> names; ///< By name.
    std::vector<NodeId> nodes;
    Nanos time = 0; ///< A match inside a match counts once. Of the tree where it is largest.
    Nanos treeTime = 0;
};

/// The nodes whose names contain `text`, in any letter case.
CallTreeMatches findInTrees(const CallTrees& trees, const QString& text);

} // namespace stepscope
