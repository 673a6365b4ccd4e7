#pragma once

#include "model/store/rank_writer.h"

namespace stepscope {

/// Adds the steps of step_trace_time.csv with the exporter's own figures, for a rank without kernels.
void readReportedSteps(const Path& file, RankWriter& writer);

} // namespace stepscope
