#include "model/reports/catalog.h"
#include "model/store/far_side.h"
#include "model/table/packed_table.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

struct ReportQuestion {
    std::string name;
    std::vector<int> ranks;
    std::optional<StepNumber> step;
    decltype(Scope::options) options;

    Scope scope() const { return {ranks, step, options}; }
};

const FarWork<ReportQuestion, PackedTable>
    kFarRows("report", [](const RunPtr& run, const ReportQuestion& asked, const std::stop_token& stop) {
        return packTable(*reportNamed(asked.name).rows(run, asked.scope(), stop), stop);
    });
const FarWork<ReportQuestion, QString> kFarRemark("remark", [](const RunPtr& run, const ReportQuestion& asked,
                                                               const std::stop_token&) {
    return reportNamed(asked.name).remark(run, asked.scope());
});

/// A baseline may lie elsewhere, so a comparison is made here, from far answers about each side.
void answerWhereTheRunLies(Report& report)
{
    const auto comparesHere = [use = report.baseline](const Scope& scope) {
        return scope.baseline && use != BaselineUse::None;
    };
    report.rows = [comparesHere, name = report.name,
                   here = report.rows](const RunPtr& run, const Scope& scope, const std::stop_token& stop) {
        const Far far(*run);
        return far && !comparesHere(scope)
                   ? unpackTable(kFarRows.ask(far, {name, scope.ranks, scope.step, scope.options}, stop))
                   : here(run, scope, stop);
    };
    if (!report.remark)
        return;
    report.remark = [comparesHere, name = report.name, here = report.remark](const RunPtr& run,
                                                                             const Scope& scope) {
        const Far far(*run);
        return far && !comparesHere(scope)
                   ? kFarRemark.ask(far, {name, scope.ranks, scope.step, scope.options})
                   : here(run, scope);
    };
}

} // namespace

const std::vector<Report>& allReports()
{
    static const std::vector<Report> reports = [] {
        std::vector<Report> all;
        for (const auto subject :
             {findingReports, replayReports, rankReports, kernelReports, flowReports, overviewReports,
              pipelineReports, operatorReports, efficiencyReports, balanceReports, collectiveReports,
              waitingReports, linkReports, idleReports, memoryReports, componentReports})
            std::ranges::move(subject(), std::back_inserter(all));
        std::ranges::for_each(all, answerWhereTheRunLies);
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
