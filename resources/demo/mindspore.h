#pragma once

#include "resources/demo/trace_events.h"

// MindSpore's view of the data loader. Whenever the loader keeps a rank waiting, its Map operator is why.
namespace stepscope::demo {

/// The raw files of the pipeline's operators, their CPU use, and the host and device queues.
void writePipelineFiles(const Job& job, const Capture& capture, const std::filesystem::path& folder);
/// The `Dataset::` slices of the pipeline's threads.
void writeDatasetEvents(const Capture& capture, TraceEvents& events);

} // namespace stepscope::demo
