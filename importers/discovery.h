#pragma once

#include "importers/format.h"

#include <stop_token>

namespace stepscope {

/// The sources in or below `paths`, in order of their names. Throws Error if a path holds none.
std::vector<Source> findSources(const std::vector<Path>& paths, const std::stop_token& stop);

} // namespace stepscope
