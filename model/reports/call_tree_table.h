#pragma once

#include "model/rank/operators/call_tree.h"

#include <memory>

namespace stepscope {

std::vector<Column> callTreeColumns(bool compares);

/// A row for each node in order. The nodes that stand for whole trees have one only if `withTrees`, and
/// rows are then numbered like nodes.
TablePtr callTreeTable(const std::shared_ptr<const CallTrees>& trees, bool withTrees = false);

} // namespace stepscope
