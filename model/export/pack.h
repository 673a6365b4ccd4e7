#pragma once

#include "model/store/run.h"

namespace stepscope {

/// Writes the sources of these ranks, or of all, and the user's marks on them as one .tar.zst.
void savePack(const Run& run, const std::vector<int>& ranks, const Path& file,
              const std::stop_token& stop = {});

} // namespace stepscope
