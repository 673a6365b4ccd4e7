#pragma once

#include "model/core/text.h"

#include <vector>

// MindSpore's files on a rank's part in a cluster, its communication and its memory.
namespace stepscope {

class RankWriter;

bool isMindsporeClusterFile(std::string_view name);
/// All of one device's files; those of other kinds are passed over. A file that fails becomes a note.
void readMindsporeClusterFiles(const std::vector<Path>& files, RankWriter& writer);

} // namespace stepscope
