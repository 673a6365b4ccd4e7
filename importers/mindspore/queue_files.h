#pragma once

#include "importers/mindspore/profile_files.h"
#include "model/rank/pipeline/cpu_use.h"

namespace stepscope::mindspore {

/// Stores the host and device queues. Nothing without a host queue.
std::optional<SteadyBatchTimes> readQueues(ProfileFiles& files);

/// Stores the CPU samples, and returns the mean of each operator that has some.
std::map<OperatorId, double> readCpuUse(ProfileFiles& files);

} // namespace stepscope::mindspore
