#pragma once

#include "model/rank/operators/selection.h"
#include "model/run/comparison.h"

namespace stepscope {

enum class DeviceKey : std::uint8_t { Operator, Module, ModuleName, Class };

/// Device time by what was computed, whichever kernels did it. The largest changes come first. A module
/// counts with those within it, and by its name alone without them.
std::vector<OperatorChange> deviceChanges(const RankSelection& baseline, const RankSelection& current,
                                          DeviceKey key, const std::stop_token& stop = {});

} // namespace stepscope
