#include "model/rank/reported/operator_types.h"
#include "model/rank/reported/timeline_figures.h"
#include "model/rank/steps/step_picture.h"
#include "model/reports/catalog.h"
#include "model/table/declare.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

struct StepRow {
    const StepTrace* trace;
    const TracedStep* step;

    std::optional<Place> place() const
    {
        if (trace->reported)
            return std::nullopt;
        return Place{.span = {step->start, step->start + step->total}};
    }
    Cell forward() const
    {
        const bool known = step->backward != kNoTime || trace->body == StepBody::Forward;
        return known ? numberCell(timeOf(*step, StepPart::Forward)) : Cell();
    }
};

template <Nanos TracedStep::* Time>
Cell stepTime(const StepRow& row)
{
    return numberCell(row.step->*Time);
}

Report stepTraceReport()
{
    return rankReport<StepRow>(
        "step-trace", QT_TRANSLATE_NOOP("Reports", "Each step's interval, forward and backward, and tail."),
        {{"step", QT_TRANSLATE_NOOP("Reports", "Step"), QT_TRANSLATE_NOOP("Reports", "The step's number."),
          Unit::Id, stepTime<&TracedStep::number>},
         {"total_us", QT_TRANSLATE_NOOP("Reports", "Total"),
          QT_TRANSLATE_NOOP("Reports", "From the end of the previous step to the end of this one."),
          Unit::Microseconds, stepTime<&TracedStep::total>},
         {"interval_us", QT_TRANSLATE_NOOP("Reports", "Interval"),
          QT_TRANSLATE_NOOP("Reports", "The wait for input, until forward begins."), Unit::Microseconds,
          stepTime<&TracedStep::interval>},
         {"forward_backward_us", QT_TRANSLATE_NOOP("Reports", "Forward and backward"),
          QT_TRANSLATE_NOOP("Reports", "The network's computation; in inference, forward alone."),
          Unit::Microseconds, stepTime<&TracedStep::body>},
         {"tail_us", QT_TRANSLATE_NOOP("Reports", "Tail"),
          QT_TRANSLATE_NOOP("Reports",
                            "The rest of the step: gradient aggregation and the parameter update."),
          Unit::Microseconds, stepTime<&TracedStep::tail>},
         {"forward_us", QT_TRANSLATE_NOOP("Reports", "Forward"),
          QT_TRANSLATE_NOOP("Reports", "From the end of the interval until backward begins."),
          Unit::Microseconds, [](const StepRow& row) { return row.forward(); }},
         {"backward_us", QT_TRANSLATE_NOOP("Reports", "Backward"),
          QT_TRANSLATE_NOOP("Reports", "From the work of the first autograd node to that of the last."),
          Unit::Microseconds, stepTime<&TracedStep::backward>},
         {"optimizer_us", QT_TRANSLATE_NOOP("Reports", "Optimizer"),
          QT_TRANSLATE_NOOP("Reports", "The part of the tail that the optimizer's work spans."),
          Unit::Microseconds, stepTime<&TracedStep::optimizer>},
         {"loader_us", QT_TRANSLATE_NOOP("Reports", "Data loader"),
          QT_TRANSLATE_NOOP("Reports",
                            "The host's time in the data loader, whether or not the device waited."),
          Unit::Microseconds, stepTime<&TracedStep::loading>},
         {"host_to_device_us", QT_TRANSLATE_NOOP("Reports", "Copies to device"),
          QT_TRANSLATE_NOOP("Reports", "The host-to-device copies that the step launched."),
          Unit::Microseconds, stepTime<&TracedStep::copying>}},
        [](const Rank& rank, const Scope& scope, const std::stop_token&) {
            const auto trace = rank.result<StepTrace>();
            RowSet<StepRow> set{{}, trace};
            for (std::size_t index = 0; trace && index < trace->steps.size(); ++index) {
                if (scope.hasStep(trace->steps[index].number))
                    set.rows.push_back({trace.get(), &trace->steps[index]});
            }
            return set;
        });
}

struct TypeRow {
    std::string unit;
    TypeTotal type;
    Nanos unitTotal;
};

Report operatorTypesReport()
{
    return rankReport<TypeRow>(
        "operator-types", QT_TRANSLATE_NOOP("Reports", "Time by operator type, on each unit."),
        {{"unit", QT_TRANSLATE_NOOP("Reports", "Unit"),
          QT_TRANSLATE_NOOP("Reports", "Where the operators ran."), Unit::Text,
          [](const TypeRow& row) { return textCell(row.unit); }},
         {"type", QT_TRANSLATE_NOOP("Reports", "Type"),
          QT_TRANSLATE_NOOP("Reports", "The operator's type, or its name if it has none."), Unit::Text,
          [](const TypeRow& row) { return textCell(row.type.type); }},
         {"count", QT_TRANSLATE_NOOP("Reports", "Count"),
          QT_TRANSLATE_NOOP("Reports", "How often operators of this type ran."), Unit::Count,
          [](const TypeRow& row) { return numberCell(row.type.count); }},
         {"total_us", QT_TRANSLATE_NOOP("Reports", "Total"),
          QT_TRANSLATE_NOOP("Reports", "The sum of their durations."), Unit::Microseconds,
          [](const TypeRow& row) { return numberCell(row.type.total); }},
         {"mean_us", QT_TRANSLATE_NOOP("Reports", "Mean"),
          QT_TRANSLATE_NOOP("Reports", "The total divided by the count."), Unit::Microseconds,
          [](const TypeRow& row) {
              return row.type.count == 0 ? Cell()
                                         : numberCell(std::uint64_t(row.type.total) / row.type.count);
          }},
         {"percent", QT_TRANSLATE_NOOP("Reports", "Share"),
          QT_TRANSLATE_NOOP("Reports", "Of the time of all types on the unit."), Unit::Percent,
          [](const TypeRow& row) {
              return row.unitTotal == 0 ? Cell() : Cell(100 * double(row.type.total) / double(row.unitTotal));
          }}},
        [](const Rank& rank, const Scope& scope, const std::stop_token&) {
            RowSet<TypeRow> set;
            for (const UnitTypes& unit : operatorTypes(rank, scope.step)) {
                const Nanos total = unit.total();
                for (const TypeTotal& type : unit.types)
                    set.rows.push_back({unit.unit, type, total});
            }
            return set;
        });
}

Report timelineSummaryReport()
{
    using Row = TimelineFigures;
    return rankReport<Row>(
        "timeline-summary", QT_TRANSLATE_NOOP("Reports", "How much each rank's timeline holds."),
        {{"total_ms", QT_TRANSLATE_NOOP("Reports", "Total time"),
          QT_TRANSLATE_NOOP("Reports", "The sum of the operators' durations, over all streams."),
          Unit::Milliseconds, [](const Row& row) { return numberCell(row.total); }},
         {"streams", QT_TRANSLATE_NOOP("Reports", "Streams"),
          QT_TRANSLATE_NOOP("Reports", "The streams or threads that ran an operator."), Unit::Count,
          [](const Row& row) { return numberCell(row.streams); }},
         {"operators", QT_TRANSLATE_NOOP("Reports", "Operators"),
          QT_TRANSLATE_NOOP("Reports", "The number of distinct operators."), Unit::Count,
          [](const Row& row) { return numberCell(row.operators); }},
         {"executions", QT_TRANSLATE_NOOP("Reports", "Executions"),
          QT_TRANSLATE_NOOP("Reports", "How often any operator ran."), Unit::Count,
          [](const Row& row) { return numberCell(row.executions); }}},
        [](const Rank& rank, const Scope&, const std::stop_token&) {
            RowSet<Row> set;
            if (const auto figures = timelineFigures(rank))
                set.rows.push_back(*figures);
            return set;
        });
}

} // namespace

std::vector<Report> overviewReports()
{
    return {stepTraceReport(), operatorTypesReport(), timelineSummaryReport()};
}

} // namespace stepscope
