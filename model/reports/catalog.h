#pragma once

#include "model/reports/report.h"

// The reports by subject. Each list is in the file of the same name.
namespace stepscope {

std::vector<Report> rankReports();
std::vector<Report> kernelReports();
std::vector<Report> overviewReports();
std::vector<Report> operatorReports();
std::vector<Report> clusterReports();
std::vector<Report> findingReports();

} // namespace stepscope
