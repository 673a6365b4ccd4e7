#pragma once

#include "model/reports/report.h"

// The parts of clusterReports(). Each is in the file of the same name.
namespace stepscope {

std::vector<Report> balanceReports();
std::vector<Report> collectiveReports();
std::vector<Report> linkReports();
std::vector<Report> idleReports();
std::vector<Report> memoryReports();

} // namespace stepscope
