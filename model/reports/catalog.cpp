#include "model/reports/catalog.h"

#include <QCoreApplication>

namespace stepscope {

const std::vector<Report>& allReports()
{
    static const std::vector<Report> reports = [] {
        std::vector<Report> all;
        for (const auto subject :
             {findingReports, replayReports, rankReports, kernelReports, flowReports, overviewReports,
              pipelineReports, operatorReports, efficiencyReports, balanceReports, collectiveReports,
              waitingReports, linkReports, idleReports, memoryReports, componentReports})
            std::ranges::move(subject(), std::back_inserter(all));
        return all;
    }();
    return reports;
}

const Report& reportNamed(std::string_view name)
{
    const auto found = std::ranges::find(allReports(), name, &Report::name);
    if (found == allReports().end())
        throw UsageError(
            QCoreApplication::translate("Reports", "There is no report named %1.").arg(toQString(name)));
    return *found;
}

} // namespace stepscope
