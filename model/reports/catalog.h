#pragma once

#include "model/reports/report.h"

// The reports by subject. Each list is in the file of the same name.
namespace stepscope {

std::vector<Report> findingReports();
std::vector<Report> rankReports();
std::vector<Report> kernelReports();
std::vector<Report> overviewReports();
std::vector<Report> pipelineReports();
std::vector<Report> operatorReports();
std::vector<Report> balanceReports();
std::vector<Report> collectiveReports();
std::vector<Report> waitingReports();
std::vector<Report> linkReports();
std::vector<Report> idleReports();
std::vector<Report> memoryReports();
std::vector<Report> componentReports();

} // namespace stepscope
