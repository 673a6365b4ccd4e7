#pragma once

#include "model/run/collectives.h"

namespace stepscope {

/// By rank: its place in a chain of ranks that pass data on, each receiving before it sends. Empty unless
/// every rank that communicates is in such a chain.
std::map<int, int> stagesFromTransfers(const Collectives& all);

} // namespace stepscope
