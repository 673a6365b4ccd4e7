#pragma once

#include "importers/support/format.h"

#include <set>

// cluster_analysis_output: a few files that sum up every rank.
namespace stepscope {

std::set<int> ranksOfCluster(const Source& source);
std::unique_ptr<SourceReader> openClusterRank(const Source& source);

} // namespace stepscope
