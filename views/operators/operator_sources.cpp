#include "views/operators/operator_sources.h"

#include "model/core/quantities.h"

#include <QCoreApplication>
#include <QLocale>

#include <algorithm>
#include <climits>
#include <set>

namespace stepscope {
namespace {

using Form = OperatorSource::Form;

class SourceList {
    Q_DECLARE_TR_FUNCTIONS(SourceList)

public:
    std::vector<OperatorSource> all;

    void addCalls(WorkKind kind, const std::vector<Operator>& types, bool isOnlyKind)
    {
        const std::array titles = {tr("Device kernels"), tr("Host operators"),
                                   tr("Runtime calls"),  tr("Python frames"),
                                   tr("Annotations"),    isOnlyKind ? tr("Calls") : tr("Other")};
        OperatorSource source{Form::Calls, titles[std::size_t(kind)], kind};
        std::vector<const Operator*> shown;
        Nanos whole = 0;
        std::uint64_t calls = 0;
        for (const Operator& type : types) {
            if (type.key.kind != kind)
                continue;
            if (type.key.parallel) {
                source.remark = tr("Only the longest call of a parallel row is timed, so it is in no total.");
            } else if (shown.empty() || shown.front()->key.tree == type.key.tree) {
                shown.push_back(&type);
                whole = saturatingSum(whole, type.cost());
                calls += type.count.value_or(0);
            }
        }
        const bool hasSelf =
            std::ranges::any_of(shown, [](const Operator* type) { return type->self.has_value(); });
        for (const Operator* type : shown) {
            if (type->cost() > 0 && source.bars.size() < RankedBars::kMost)
                source.bars.push_back({toQString(type->key.name), double(type->cost()),
                                       formatDuration(type->cost()),
                                       hasSelf ? formatShare(double(type->cost()), double(whole)) : QString(),
                                       type->key.role, type->key.phase});
        }
        source.chartTitle = kind == WorkKind::Device ? tr("Top types")
                            : hasSelf                ? tr("Most self time")
                                                     : tr("Most time");
        if (hasSelf)
            source.summary = tr("%1 in %Ln calls", nullptr, int(std::min<std::uint64_t>(calls, INT_MAX)))
                                 .arg(formatDuration(whole));
        if (!shown.empty() && shown.front()->key.tree)
            source.chartTitle = tr("Most time in tree %1").arg(*shown.front()->key.tree);
        if (!shown.empty() && !hasSelf)
            source.remark =
                whole > 0 ? tr("The profile does not record how calls nest, so one total may hold another.")
                          : tr("The profile names these calls but has no times.");
        all.push_back(std::move(source));
    }

    void addReported(const UnitTypes& unit)
    {
        const std::map<std::string, QString> titles = {
            {"ai_core", tr("AI Core")},   {"ai_cpu", tr("AI CPU")},          {"pynative", tr("PyNative")},
            {"gpu", tr("GPU operators")}, {"gpu_kernel", tr("GPU kernels")}, {"cpu", tr("Host CPU")}};
        OperatorSource source{.form = Form::Reported,
                              .title = titles.at(unit.unit),
                              .unit = unit,
                              .chartTitle = tr("Top types"),
                              .summary = formatDuration(unit.total()),
                              .remark = tr("The profiler totalled these itself, over all steps.")};
        for (const TypeTotal& type :
             std::span(unit.types).first(std::min(unit.types.size(), RankedBars::kMost)))
            source.bars.push_back({toQString(type.type), double(type.total), formatDuration(type.total),
                                   formatShare(double(type.total), double(unit.total())), Role::Compute});
        all.push_back(std::move(source));
    }

    void addFlops(const FlopsSummary* summary, const FlopsScopes* scopes)
    {
        const auto megaFlop = [](double value) {
            return tr("%1 MFLOP").arg(QLocale().toString(value, 'f', 1));
        };
        OperatorSource source{.form = Form::Flops, .title = tr("FLOPs"), .chartTitle = tr("Largest scopes")};
        if (summary && summary->total.megaFlop)
            source.summary = tr("%1 a step").arg(megaFlop(*summary->total.megaFlop));
        for (const FlopsScopes::Link& link : scopes ? scopes->links : std::vector<FlopsScopes::Link>())
            source.bars.push_back(
                {toQString(link.target), link.megaFlop, megaFlop(link.megaFlop), {}, Role::Compute});
        std::ranges::stable_sort(source.bars, std::greater(), &RankedBar::value);
        source.bars.resize(std::min(source.bars.size(), RankedBars::kMost));
        all.push_back(std::move(source));
    }

    void addCounters() { all.push_back({Form::Counters, tr("Counters")}); }
    void addAggregate() { all.push_back({Form::Aggregate, tr("All by category")}); }
};

/// The units that have a table of types or of operators.
std::vector<UnitTypes> reportedUnits(const Rank& rank)
{
    std::vector<UnitTypes> units =
        rank.result<ReportedTypes>() ? operatorTypes(rank) : std::vector<UnitTypes>();
    std::map<OperatorUnit, TypeTally> others;
    if (const auto reported = rank.result<ReportedOperators>()) {
        for (const ReportedOperator& row : reported->all) {
            if (std::ranges::find(units, unitKey(row.unit), &UnitTypes::unit) == units.end())
                others[row.unit].add(row.type, row.count.value_or(0),
                                     row.total.value_or(row.mean.value_or(0)));
        }
    }
    for (const auto& [unit, tally] : others)
        units.push_back({unitKey(unit), true, tally.longestFirst()});
    return units;
}

} // namespace

OperatorSources sourcesOf(const Rank& rank, std::optional<StepNumber> step, bool compares,
                          const std::stop_token& stop)
{
    SourceList list;
    const std::vector<UnitTypes> units = reportedUnits(rank);
    for (const UnitTypes& unit : units)
        list.addReported(unit);

    std::vector<Operator> operators = operatorsOf(rank, {}, stop);
    // Without events the operators repeat the reported tables, and add only the comparison.
    const bool hasEvents = rank.summary().slices > 0 || rank.summary().kernels > 0;
    if (hasEvents || units.empty() || compares) {
        std::set<WorkKind> kinds;
        for (const Operator& each : operators)
            kinds.insert(each.key.kind);
        const std::vector<Operator> types = operatorsOf(rank, {step, Grouping::Type}, stop);
        for (const WorkKind kind : kinds)
            list.addCalls(kind, types, kinds.size() == 1);
    }
    const auto flops = rank.result<FlopsSummary>();
    if (const auto scopes = rank.result<FlopsScopes>(); flops || scopes)
        list.addFlops(flops.get(), scopes.get());
    if (rank.summary().counterSamples > 0)
        list.addCounters();
    if (hasEvents && list.all.size() > 1)
        list.addAggregate();
    return {std::move(list.all), std::move(operators)};
}

} // namespace stepscope
