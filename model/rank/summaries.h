#pragma once

#include "model/core/text.h"

namespace stepscope {

class RankWriter;

/// Runs the analyses of the import on what the importers have added, and stores their small results. Pages
/// and findings of a thousand ranks then read no events. This is the only part of the model that writes.
/// Notes on the whole rank name its `location`.
void summarise(RankWriter& writer, const Path& location);

} // namespace stepscope
