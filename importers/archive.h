#pragma once

#include "model/store/index_folder.h"

#include <stop_token>

namespace stepscope {

/// Whether its content is zip or tar, perhaps gzipped.
bool isArchive(const Path& file);

/// Unpacks the archive's plain files into the index folder, unless they are there already, and returns their
/// folder. Links and names that lead outside are left out.
Path unpack(const Path& file, const IndexFolder& folder, const std::stop_token& stop);

} // namespace stepscope
