#pragma once

#include "importers/nsight/nsight_export.h"
#include "importers/typed/device_timeline.h"

namespace stepscope {

/// Kernels, graphs, copies, runtime calls and waits.
void readCudaEvents(NsightExport& file, const ProcessPart& part, DeviceTimeline& timeline);
/// NVTX ranges, system calls and the names of threads.
void readHostEvents(NsightExport& file, const ProcessPart& part, DeviceTimeline& timeline);
/// The metrics of the GPUs that the rank's work ran on, and their properties.
void readGpus(NsightExport& file, const ProcessPart& part, DeviceTimeline& timeline);

} // namespace stepscope
