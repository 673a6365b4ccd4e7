#include "model/reports/cluster_reports.h"

#include "model/reports/catalog.h"

namespace stepscope {

std::vector<Report> clusterReports()
{
    std::vector<Report> all;
    for (const auto subject : {balanceReports, collectiveReports, linkReports, idleReports, memoryReports})
        std::ranges::move(subject(), std::back_inserter(all));
    return all;
}

} // namespace stepscope
