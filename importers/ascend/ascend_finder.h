#pragma once

#include "importers/support/format.h"

// Which of Ascend's files make which rank, in all its folder layouts.
namespace stepscope {

/// The rank of an msprof `device_N` folder: the one it states, or else N.
int msprofRankOf(const Path& deviceFolder);

void findAscendRanks(Folder& folder, std::vector<Source>& sources);

} // namespace stepscope
