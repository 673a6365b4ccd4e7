#pragma once

#include "model/table/report.h"

// The reports by subject. Each list is in the file of the same name.
namespace stepscope {

std::vector<Report> findingReports();
std::vector<Report> replayReports();
std::vector<Report> efficiencyReports();
std::vector<Report> rankReports();
std::vector<Report> kernelReports();
std::vector<Report> flowReports();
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

/// Every report, in the order of the command line's help.
const std::vector<Report>& allReports();

/// Throws UsageError if there is none of that name.
const Report& reportNamed(std::string_view name);

} // namespace stepscope
