#include "model/reports/catalog.h"
#include "model/reports/cluster_rows.h"
#include "model/run/rank_measures.h"

#include <cmath>

namespace stepscope {
namespace {

constexpr std::array kGroupings{RankGrouping::Stage, RankGrouping::Tensor, RankGrouping::Pipeline,
                                RankGrouping::Data};
constexpr std::array kCompared{Measure::Computing, Measure::Free};

std::vector<Column> balanceColumns()
{
    std::vector<Column> columns{
        rankColumn(),
        {"host", QT_TRANSLATE_NOOP("Reports", "Host"),
         QT_TRANSLATE_NOOP("Reports", "The machine that it ran on.")},
        {"stage", QT_TRANSLATE_NOOP("Reports", "Stage"),
         QT_TRANSLATE_NOOP("Reports", "Its stage of the pipeline, from 0."), Unit::Id},
        {"tensor_group", QT_TRANSLATE_NOOP("Reports", "Tensor group"),
         QT_TRANSLATE_NOOP("Reports", "The lowest rank of its tensor-parallel group."), Unit::Id},
        {"pipeline_group", QT_TRANSLATE_NOOP("Reports", "Pipeline group"),
         QT_TRANSLATE_NOOP("Reports", "The lowest rank of its pipeline."), Unit::Id},
        {"data_group", QT_TRANSLATE_NOOP("Reports", "Data group"),
         QT_TRANSLATE_NOOP("Reports", "The lowest rank of its data-parallel group."), Unit::Id},
        {"computing_over_stage_us", QT_TRANSLATE_NOOP("Reports", "Computing over stage"),
         QT_TRANSLATE_NOOP("Reports",
                           "Its computing less the median of its pipeline stage, or of all ranks."),
         Unit::Microseconds},
        {"free_over_stage_us", QT_TRANSLATE_NOOP("Reports", "Free over stage"),
         QT_TRANSLATE_NOOP("Reports",
                           "Its free time less the median of its pipeline stage, or of all ranks."),
         Unit::Microseconds}};
    for (std::size_t measure = 0; measure < kMeasureCount; ++measure)
        columns.push_back(columnOf(Measure(measure)));
    return columns;
}

class BalanceTable final : public Table {
public:
    BalanceTable(std::shared_ptr<const RankMeasures> measures, const Scope& scope)
        : Table(balanceColumns()), m_measures(std::move(measures))
    {
        std::vector<std::vector<std::optional<double>>> figures;
        figures.reserve(kCompared.size() + kMeasureCount);
        for (const Measure measure : kCompared)
            figures.push_back(m_measures->values(measure, scope.step, true));
        for (std::size_t measure = 0; measure < kMeasureCount; ++measure)
            figures.push_back(m_measures->values(Measure(measure), scope.step));
        for (std::size_t index = 0; index < m_measures->ranks().size(); ++index) {
            const RankEntry& entry = *m_measures->ranks()[index].entry;
            if (!hasRank(scope, entry.number))
                continue;
            const RankSummary& summary = entry.rank->summary();
            std::vector<Cell>& row =
                m_rows.emplace_back(std::vector{numberCell(entry.number), textCell(summary.host)});
            for (const RankGrouping grouping : kGroupings)
                row.push_back(numberCell(m_measures->groupOf(index, grouping)));
            for (const auto& values : figures) {
                const bool isReal = columns()[row.size()].unit == Unit::Percent;
                row.push_back(values[index] && !isReal ? numberCell(std::llround(*values[index]))
                                                       : numberCell(values[index]));
            }
            const Step* step = scope.step ? summary.findStep(*scope.step) : nullptr;
            const std::optional<TimeSpan> span = step ? step->window : summary.extent;
            m_places.push_back(span ? std::optional(Place{entry.number, *span}) : std::nullopt);
        }
    }

    std::size_t rowCount() const override { return m_rows.size(); }
    Cell cell(std::size_t row, std::size_t column) const override { return m_rows[row][column]; }
    std::optional<Place> place(std::size_t row) const override { return m_places[row]; }

private:
    std::shared_ptr<const RankMeasures> m_measures;
    std::vector<std::vector<Cell>> m_rows;
    std::vector<std::optional<Place>> m_places;
};

} // namespace

TablePtr balanceTable(std::shared_ptr<const RankMeasures> measures, const Scope& scope)
{
    return std::make_shared<BalanceTable>(std::move(measures), scope);
}

std::vector<Report> balanceReports()
{
    return {{"balance",
             QT_TRANSLATE_NOOP("Reports",
                               "The ranks side by side, per step, with their place in the parallel layout."),
             balanceColumns(),
             [](const RunPtr& run, const Scope& scope, const std::stop_token& stop) {
                 const std::string_view sizes = scope.option("layout");
                 const auto typed = sizes.empty() ? std::nullopt : std::optional(parseSizes(sizes));
                 return balanceTable(std::make_shared<const RankMeasures>(run, typed, stop), scope);
             },
             {{"layout",
               QT_TRANSLATE_NOOP(
                   "Reports",
                   "The tensor, pipeline and data-parallel sizes, as in 8,4,32, if the files lack them.")}}}};
}

} // namespace stepscope
