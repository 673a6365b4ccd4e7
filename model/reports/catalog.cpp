#include "model/reports/catalog.h"

namespace stepscope {

const std::vector<Report>& allReports()
{
    static const std::vector<Report> reports = [] {
        std::vector<Report> all;
        for (const auto subject : {findingReports, rankReports, kernelReports, overviewReports,
                                   pipelineReports, operatorReports, balanceReports, collectiveReports,
                                   waitingReports, linkReports, idleReports, memoryReports, componentReports})
            std::ranges::move(subject(), std::back_inserter(all));
        return all;
    }();
    return reports;
}

} // namespace stepscope
