#pragma once

#include "model/export/earlier_exports.h"
#include "model/table/report.h"

#include <span>
#include <string>
#include <vector>

// Export in the formats of MindSpore's dataset profiler, for scripts that read those.
namespace stepscope {

/// Writes dataset.csv, minddata_pipeline_raw_N.csv and minddata_pipeline_summary_N.json and .csv for the
/// ranks in scope, as far as each has the data, and returns the files. If several ranks have a dataset.csv,
/// each goes into a subfolder rank_N.
std::vector<Path> exportMindsporeFiles(const Run& run, const Scope& scope, ExportFolder& folder,
                                       const std::stop_token& stop = {});

} // namespace stepscope
