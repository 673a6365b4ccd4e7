#pragma once

#include "model/core/text.h"

namespace stepscope {

/// One sentence on what a file that is no profile seems to be.
QString describeFile(const Path& file);

/// Whether a file that should hold JSON is unreadable, empty, cut short or something else.
bool isBrokenJson(const Path& file);

} // namespace stepscope
