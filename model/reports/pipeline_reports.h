#pragma once

#include "model/reports/report.h"

namespace stepscope {

/// The part of overviewReports() that is about the input pipeline.
std::vector<Report> pipelineReports();

} // namespace stepscope
