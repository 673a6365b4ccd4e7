#include "model/rank/reported/operator_types.h"
#include "model/reports/profiler_tables.h"
#include "model/table/declare.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

struct ReportedRow {
    const ReportedOperator* figures;
    std::optional<double> share;
};

template <auto Member>
Cell text(const ReportedRow& row)
{
    return textCell(row.figures->*Member);
}

template <auto Member>
Cell number(const ReportedRow& row)
{
    return numberCell(row.figures->*Member);
}

template <auto Member, auto Figure>
Cell flops(const ReportedRow& row)
{
    return numberCell(row.figures->*Member.*Figure);
}

/// Old files have only the mean.
Nanos costOf(const ReportedOperator& figures)
{
    return figures.total.value_or(figures.mean.value_or(0));
}

RowSet<ReportedRow> operatorRows(const Rank& rank, const Scope& scope, const std::stop_token& /*stop*/)
{
    const auto reported = rank.result<ReportedOperators>();
    RowSet<ReportedRow> set{.owner = reported};
    if (!reported)
        return set;
    std::map<OperatorUnit, double> wholes;
    for (const ReportedOperator& figures : reported->all)
        wholes[figures.unit] += double(costOf(figures));
    for (const ReportedOperator& figures : reported->all) {
        const std::string_view unit = unitKey(figures.unit);
        const double whole = wholes[figures.unit];
        if (scope.option("unit", unit) == unit && scope.option("type", figures.type) == figures.type)
            set.rows.push_back(
                {&figures, whole > 0 ? std::optional(100 * double(costOf(figures)) / whole) : std::nullopt});
    }
    std::ranges::stable_sort(set.rows, {}, [](const ReportedRow& row) {
        return std::pair(row.figures->unit, -costOf(*row.figures));
    });
    return set;
}

struct FlopsRow {
    std::string scope;
    std::string parent;
    Flops flops;
};

RowSet<FlopsRow> flopsRows(const Rank& rank, const Scope& /*scope*/, const std::stop_token& /*stop*/)
{
    RowSet<FlopsRow> set;
    if (const auto summary = rank.result<FlopsSummary>())
        set.rows = {
            {"total", {}, summary->total}, {"cube", {}, summary->cube}, {"vector", {}, summary->vector}};
    std::erase_if(set.rows, [](const FlopsRow& row) { return !row.flops.megaFlop; });
    if (const auto scopes = rank.result<FlopsScopes>()) {
        for (const FlopsScopes::Link& link : scopes->links)
            set.rows.push_back({link.target, link.source, {link.megaFlop}});
    }
    return set;
}

} // namespace

Report reportedOperatorsReport()
{
    Report report = rankReport<ReportedRow>(
        "reported-operators",
        QT_TRANSLATE_NOOP("Reports",
                          "The profiler's own operator tables, with FLOPs. They cover the whole capture."),
        {
            {"unit", QT_TRANSLATE_NOOP("Reports", "Unit"),
             QT_TRANSLATE_NOOP("Reports", "One of ai_core, ai_cpu, pynative, gpu, gpu_kernel and cpu."),
             Unit::Text, [](const ReportedRow& row) { return textCell(unitKey(row.figures->unit)); }},
            {"name", QT_TRANSLATE_NOOP("Reports", "Name"),
             QT_TRANSLATE_NOOP("Reports", "The operator's or kernel's short name."), Unit::Text,
             text<&ReportedOperator::name>},
            {"type", QT_TRANSLATE_NOOP("Reports", "Type"),
             QT_TRANSLATE_NOOP("Reports", "The operator's type."), Unit::Text, text<&ReportedOperator::type>},
            {"count", QT_TRANSLATE_NOOP("Reports", "Calls"),
             QT_TRANSLATE_NOOP("Reports", "How often it ran."), Unit::Count,
             number<&ReportedOperator::count>},
            {"total_us", QT_TRANSLATE_NOOP("Reports", "Total"),
             QT_TRANSLATE_NOOP("Reports", "The sum of the durations of all calls."), Unit::Microseconds,
             number<&ReportedOperator::total>},
            {"percent", QT_TRANSLATE_NOOP("Reports", "Share"),
             QT_TRANSLATE_NOOP("Reports", "Its part of its unit's time."), Unit::Percent,
             [](const ReportedRow& row) { return numberCell(row.share); }},
            {"mean_us", QT_TRANSLATE_NOOP("Reports", "Mean"),
             QT_TRANSLATE_NOOP("Reports", "The mean duration of its calls."), Unit::Microseconds,
             number<&ReportedOperator::mean>},
            {"min_us", QT_TRANSLATE_NOOP("Reports", "Min"),
             QT_TRANSLATE_NOOP("Reports", "Its shortest call."), Unit::Microseconds,
             number<&ReportedOperator::min>},
            {"max_us", QT_TRANSLATE_NOOP("Reports", "Max"), QT_TRANSLATE_NOOP("Reports", "Its longest call."),
             Unit::Microseconds, number<&ReportedOperator::max>},
            {"dispatch_us", QT_TRANSLATE_NOOP("Reports", "Dispatch"),
             QT_TRANSLATE_NOOP("Reports", "The mean time to hand a call to the AI CPU."), Unit::Microseconds,
             number<&ReportedOperator::meanDispatch>},
            {"kernel_us", QT_TRANSLATE_NOOP("Reports", "CUDA time"),
             QT_TRANSLATE_NOOP("Reports", "The time of a GPU operator's CUDA activities."),
             Unit::Microseconds, number<&ReportedOperator::kernelTime>},
            {"kernel_count", QT_TRANSLATE_NOOP("Reports", "CUDA calls"),
             QT_TRANSLATE_NOOP("Reports", "The number of those activities."), Unit::Count,
             number<&ReportedOperator::kernelCount>},
            {"mflop", QT_TRANSLATE_NOOP("Reports", "MFLOP"),
             QT_TRANSLATE_NOOP("Reports", "Millions of floating-point operations."), Unit::Real,
             flops<&ReportedOperator::flops, &Flops::megaFlop>},
            {"gflop_per_s", QT_TRANSLATE_NOOP("Reports", "GFLOP/s"),
             QT_TRANSLATE_NOOP("Reports", "Billions of floating-point operations a second."), Unit::Real,
             flops<&ReportedOperator::flops, &Flops::gigaFlopPerSecond>},
            {"utilization", QT_TRANSLATE_NOOP("Reports", "Utilization"),
             QT_TRANSLATE_NOOP("Reports", "That rate as a part of the peak rate."), Unit::Percent,
             flops<&ReportedOperator::flops, &Flops::utilizationPercent>},
            {"cube_mflop", QT_TRANSLATE_NOOP("Reports", "Cube MFLOP"),
             QT_TRANSLATE_NOOP("Reports", "Millions of floating-point operations on the cube unit."),
             Unit::Real, flops<&ReportedOperator::cubeFlops, &Flops::megaFlop>},
            {"cube_gflop_per_s", QT_TRANSLATE_NOOP("Reports", "Cube GFLOP/s"),
             QT_TRANSLATE_NOOP("Reports", "Billions of floating-point operations a second on the cube unit."),
             Unit::Real, flops<&ReportedOperator::cubeFlops, &Flops::gigaFlopPerSecond>},
            {"cube_utilization", QT_TRANSLATE_NOOP("Reports", "Cube utilization"),
             QT_TRANSLATE_NOOP("Reports", "That rate as a part of the peak rate."), Unit::Percent,
             flops<&ReportedOperator::cubeFlops, &Flops::utilizationPercent>},
            {"vector_mflop", QT_TRANSLATE_NOOP("Reports", "Vector MFLOP"),
             QT_TRANSLATE_NOOP("Reports", "Millions of floating-point operations on the vector unit."),
             Unit::Real, flops<&ReportedOperator::vectorFlops, &Flops::megaFlop>},
            {"vector_gflop_per_s", QT_TRANSLATE_NOOP("Reports", "Vector GFLOP/s"),
             QT_TRANSLATE_NOOP("Reports",
                               "Billions of floating-point operations a second on the vector unit."),
             Unit::Real, flops<&ReportedOperator::vectorFlops, &Flops::gigaFlopPerSecond>},
            {"vector_utilization", QT_TRANSLATE_NOOP("Reports", "Vector utilization"),
             QT_TRANSLATE_NOOP("Reports", "That rate as a part of the peak rate."), Unit::Percent,
             flops<&ReportedOperator::vectorFlops, &Flops::utilizationPercent>},
            {"full_name", QT_TRANSLATE_NOOP("Reports", "Full name"),
             QT_TRANSLATE_NOOP("Reports", "The name with its scope; of a GPU kernel, that of its operator."),
             Unit::Text, text<&ReportedOperator::fullName>},
            {"subgraph", QT_TRANSLATE_NOOP("Reports", "Subgraph"),
             QT_TRANSLATE_NOOP("Reports", "The part of the graph that it is in."), Unit::Text,
             text<&ReportedOperator::subgraph>},
            {"task_type", QT_TRANSLATE_NOOP("Reports", "Task type"),
             QT_TRANSLATE_NOOP("Reports", "The kind of task, or the side that ran it."), Unit::Text,
             text<&ReportedOperator::taskType>},
            {"stream", QT_TRANSLATE_NOOP("Reports", "Stream"),
             QT_TRANSLATE_NOOP("Reports", "The stream that it ran on."), Unit::Text,
             text<&ReportedOperator::stream>},
            {"block_dim", QT_TRANSLATE_NOOP("Reports", "Block"),
             QT_TRANSLATE_NOOP("Reports", "The block dimensions of its launch."), Unit::Text,
             text<&ReportedOperator::blockDim>},
            {"grid_dim", QT_TRANSLATE_NOOP("Reports", "Grid"),
             QT_TRANSLATE_NOOP("Reports", "The grid dimensions of its launch."), Unit::Text,
             text<&ReportedOperator::gridDim>},
            {"inputs", QT_TRANSLATE_NOOP("Reports", "Inputs"),
             QT_TRANSLATE_NOOP("Reports", "Type, shape and format of each input."), Unit::Text,
             text<&ReportedOperator::inputs>},
            {"outputs", QT_TRANSLATE_NOOP("Reports", "Outputs"),
             QT_TRANSLATE_NOOP("Reports", "Type, shape and format of each output."), Unit::Text,
             text<&ReportedOperator::outputs>},
        },
        operatorRows);
    report.options = {{"unit",
                       QT_TRANSLATE_NOOP("Reports", "Only the operators of this unit."),
                       {"ai_core", "ai_cpu", "pynative", "gpu", "gpu_kernel", "cpu"}},
                      {"type", QT_TRANSLATE_NOOP("Reports", "Only the operators of this type."), {}}};
    return report;
}

TablePtr typesTable(const UnitTypes& unit)
{
    using TypeRow = std::pair<TypeTotal, double>;
    RowSet<TypeRow> set;
    const auto whole = double(std::max<Nanos>(1, unit.total()));
    for (const TypeTotal& type : unit.types)
        set.rows.emplace_back(type, 100 * double(type.total) / whole);
    return makeTable<TypeRow>(
        {
            {"type", QT_TRANSLATE_NOOP("Reports", "Type"),
             QT_TRANSLATE_NOOP("Reports", "The operator's type."), Unit::Text,
             [](const TypeRow& row) { return textCell(row.first.type); }},
            {"count", QT_TRANSLATE_NOOP("Reports", "Calls"),
             QT_TRANSLATE_NOOP("Reports", "How often it ran."), Unit::Count,
             [](const TypeRow& row) { return numberCell(row.first.count); }},
            {"total_us", QT_TRANSLATE_NOOP("Reports", "Total"),
             QT_TRANSLATE_NOOP("Reports", "The sum of the durations of all calls."), Unit::Microseconds,
             [](const TypeRow& row) { return numberCell(row.first.total); }},
            {"percent", QT_TRANSLATE_NOOP("Reports", "Share"),
             QT_TRANSLATE_NOOP("Reports", "Its part of its unit's time."), Unit::Percent,
             [](const TypeRow& row) { return numberCell(row.second); }},
            {"mean_us", QT_TRANSLATE_NOOP("Reports", "Mean"),
             QT_TRANSLATE_NOOP("Reports", "The mean duration of its calls."), Unit::Microseconds,
             [](const TypeRow& row) {
                 return row.first.count == 0 ? Cell() : numberCell(row.first.total / Nanos(row.first.count));
             }},
        },
        std::move(set));
}

Report flopsReport()
{
    return rankReport<FlopsRow>(
        "flops", QT_TRANSLATE_NOOP("Reports", "Floating-point work of the network and of its name scopes."),
        {
            {"scope", QT_TRANSLATE_NOOP("Reports", "Scope"),
             QT_TRANSLATE_NOOP("Reports",
                               "A name scope, or total, cube or vector for one step of the whole network."),
             Unit::Text, [](const FlopsRow& row) { return textCell(row.scope); }},
            {"parent", QT_TRANSLATE_NOOP("Reports", "Within"),
             QT_TRANSLATE_NOOP("Reports", "The scope that holds it."), Unit::Text,
             [](const FlopsRow& row) { return textCell(row.parent); }},
            {"mflop", QT_TRANSLATE_NOOP("Reports", "MFLOP"),
             QT_TRANSLATE_NOOP("Reports", "Millions of floating-point operations."), Unit::Real,
             [](const FlopsRow& row) { return numberCell(row.flops.megaFlop); }},
            {"gflop_per_s", QT_TRANSLATE_NOOP("Reports", "GFLOP/s"),
             QT_TRANSLATE_NOOP("Reports", "Billions of floating-point operations a second."), Unit::Real,
             [](const FlopsRow& row) { return numberCell(row.flops.gigaFlopPerSecond); }},
            {"utilization", QT_TRANSLATE_NOOP("Reports", "Utilization"),
             QT_TRANSLATE_NOOP("Reports", "That rate as a part of the peak rate."), Unit::Percent,
             [](const FlopsRow& row) { return numberCell(row.flops.utilizationPercent); }},
        },
        flopsRows);
}

} // namespace stepscope
