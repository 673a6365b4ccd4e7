#pragma once

#include "model/store/run.h"

namespace stepscope {

/// The OutputCheck of both programs. Null runs are skipped.
void checkOutput(const Path& target, const std::vector<RunPtr>& runs);

} // namespace stepscope
