#pragma once

#include "importers/support/format.h"

namespace stepscope::mindspore {

/// Format::find for classic folders, with all devices side by side, and for rank folders.
void findProfiles(Folder& folder, std::vector<Source>& sources);

/// Whether it has the layout of MindSpore 2.5 on, whose device data the Ascend format reads.
bool isRankFolder(const Path& folder);

} // namespace stepscope::mindspore
