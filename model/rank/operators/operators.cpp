#include "model/rank/operators/operators.h"

#include "model/core/large_vector.h"
#include "model/core/parallel.h"
#include "model/rank/operators/call_arguments.h"
#include "model/rank/operators/calls.h"
#include "model/rank/operators/selection.h"
#include "model/rank/reported/reported_operators.h"
#include "model/store/far_side.h"

#include <stepscope/recorder.h>

#include <boost/algorithm/apply_permutation.hpp>

#include <algorithm>
#include <mutex>
#include <tuple>

namespace stepscope {
namespace {

/// Rows, and from OperatorDetail::Calls on the durations of each row's calls.
struct Tallies {
    std::vector<Operator> rows;
    std::vector<std::vector<Nanos>> durations;
};

void setTotals(Operator& figures, const SliceTotal& total)
{
    figures.count = total.count;
    figures.total = total.total;
    figures.sum = total.sum;
    figures.self = total.self;
    figures.min = total.min;
    figures.max = total.max;
}

/// A profiler's own tables, as rows of a query.
std::vector<Operator> fromTables(const ReportedOperators& tables, Grouping grouping)
{
    std::vector<Operator> all;
    for (const ReportedOperator& row : tables.all) {
        const std::string& type = row.type.empty() ? row.name : row.type;
        const bool onHost = row.unit == OperatorUnit::Cpu;
        OperatorKey key{.kind = onHost ? WorkKind::Host : WorkKind::Device,
                        .category = unitKey(row.unit),
                        .name = grouping == Grouping::Type ? type : row.name,
                        .type = grouping == Grouping::Type ? std::string() : row.type,
                        .shapes = grouping == Grouping::Shapes ? row.inputs : std::string(),
                        .role = onHost ? Role::HostOperator : Role::Compute};
        if (row.unit == OperatorUnit::GpuKernel) // Their time is in that of the GPU operators already.
            key.kind = WorkKind::Other;
        all.push_back(
            {std::move(key), row.count, row.total, row.total, row.total, row.min, row.mean, row.max});
    }
    return all;
}

/// Stated figures cover the whole capture, so no single step has any.
Tallies statedTallies(const std::vector<Operator>& stated, const OperatorQuery& query)
{
    Tallies tallies;
    std::ranges::copy_if(stated, std::back_inserter(tallies.rows), [&](const Operator& figures) {
        return query.step.value_or(kNoStep) == kNoStep &&
               query.kind.value_or(figures.key.kind) == figures.key.kind;
    });
    return tallies;
}

Tallies talliesOfCalls(const Rank& rank, const OperatorQuery& query, const std::stop_token& stop)
{
    RankCalls calls(rank, query);
    std::vector<SliceTotal> totals;
    Tallies tallies;
    reserveLarge(tallies.rows, calls.keys().size());
    if (query.detail == OperatorDetail::Totals) {
        totals = calls.totals(stop);
    } else {
        CallArguments arguments(rank);
        calls.visit(stop, [&](const Call& call) {
            totals.resize(calls.keys().size());
            tallies.rows.resize(totals.size());
            tallies.durations.resize(totals.size());
            totals[call.row].add(call.slice);
            tallies.durations[call.row].push_back(call.slice.duration);
            Operator& figures = tallies.rows[call.row];
            if (call.launched && (call.slice.flags & Recursive) == 0)
                figures.launched = saturatingSum(figures.launched.value_or(0), *call.launched);
            if (call.kernel && query.detail == OperatorDetail::Metrics) {
                throwIfStopped(stop);
                arguments.addMetrics(*call.kernel, figures.metrics);
            }
        });
    }
    tallies.rows.resize(totals.size());
    std::vector<OperatorKey> keys = std::move(calls).takeKeys();
    for (std::size_t row = 0; row < totals.size(); ++row) {
        tallies.rows[row].key = std::move(keys[row]);
        setTotals(tallies.rows[row], totals[row]);
    }
    return tallies;
}

/// A figure that one part lacks is not known for the whole.
template <typename T, typename Combine>
void combine(std::optional<T>& whole, const std::optional<T>& part, const Combine& combined)
{
    whole = whole && part ? std::optional<T>(combined(*whole, *part)) : std::nullopt;
}

void absorb(Operator& whole, const Operator& part)
{
    combine(whole.count, part.count, std::plus());
    for (const auto figure : {&Operator::total, &Operator::sum, &Operator::self, &Operator::launched})
        combine(whole.*figure, part.*figure, saturatingSum);
    combine(whole.min, part.min, std::ranges::min);
    combine(whole.max, part.max, std::ranges::max);
    whole.mean = whole.median = whole.p99 = std::nullopt;
    for (const auto& [name, metric] : part.metrics) {
        OperatorMetric& merged = whole.metrics[name];
        merged.sum += metric.sum;
        merged.weight += metric.weight;
        if (metric.textDuration > merged.textDuration) {
            merged.text = metric.text;
            merged.textDuration = metric.textDuration;
        }
    }
}

/// Joins rows that are the same operator.
class Merger {
public:
    void add(Tallies part)
    {
        for (std::size_t index = 0; index < part.rows.size(); ++index) {
            if (part.rows[index].count == 0U)
                continue;
            const std::uint32_t row = m_identities.intern(part.rows[index].key.identity());
            if (row == merged.rows.size())
                merged.rows.push_back(std::move(part.rows[index]));
            else
                absorb(merged.rows[row], part.rows[index]);
            if (index < part.durations.size()) {
                merged.durations.resize(merged.rows.size());
                std::ranges::copy(part.durations[index], std::back_inserter(merged.durations[row]));
            }
        }
    }

    Tallies merged;

private:
    StringPool m_identities;
};

Tallies talliesOf(const Rank& rank, const OperatorQuery& query, const std::stop_token& stop)
{
    Merger stated;
    const bool hasEvents = rank.summary().kernels > 0 || rank.summary().slices > 0;
    if (const auto totals = rank.result<StatedOperators>())
        stated.add(statedTallies(totals->all, query));
    else if (const auto tables = hasEvents ? nullptr : rank.result<ReportedOperators>())
        stated.add(statedTallies(fromTables(*tables, query.grouping), query));
    else
        return talliesOfCalls(rank, query, stop);
    return std::move(stated.merged);
}

/// Sorts small keys and then moves each row once, because rows are large and there may be millions.
void sortCostliestFirst(std::vector<Operator>& all)
{
    struct Place {
        std::tuple<std::optional<std::uint32_t>, bool, Nanos> rank;
        std::string_view name;
        std::size_t from;
    };
    std::vector<Place> order;
    order.reserve(all.size());
    for (const Operator& each : all)
        order.push_back({{each.key.tree, each.key.parallel, -each.cost()}, each.key.name, order.size()});
    const auto restOf = [&](const Place& place) {
        const OperatorKey& key = all[place.from].key;
        return std::tie(key.category, key.shapes, key.kind);
    };
    std::ranges::sort(order, [&](const Place& left, const Place& right) {
        const auto first = std::tie(left.rank, left.name) <=> std::tie(right.rank, right.name);
        return std::is_eq(first) ? restOf(left) < restOf(right) : std::is_lt(first);
    });
    std::vector<std::size_t> sources(order.size());
    std::ranges::transform(order, sources.begin(), &Place::from);
    boost::algorithm::apply_permutation(all, sources);
}

} // namespace

std::string_view kindKey(WorkKind kind)
{
    constexpr std::array keys = {"device", "host", "runtime", "python", "annotation", "other"};
    return keys[std::size_t(kind)];
}

WorkKind kindOf(Role role)
{
    switch (role) {
    case Role::Compute:
    case Role::Communication:
    case Role::Copy:
        return WorkKind::Device;
    case Role::HostOperator:
    case Role::HostCommunication:
        return WorkKind::Host;
    case Role::RuntimeCall:
    case Role::HostWait:
        return WorkKind::Runtime;
    case Role::PythonFrame:
        return WorkKind::Python;
    case Role::Annotation:
        return WorkKind::Annotation;
    default:
        return WorkKind::Other;
    }
}

std::string OperatorKey::identity() const
{
    std::string text{char(kind), char(parallel)};
    if (tree)
        text += std::to_string(*tree);
    for (const std::string* part : {&category, &name, &shapes})
        (text += '\xFF') += *part;
    return text;
}

void Operator::setPercentiles(std::vector<Nanos>& durations)
{
    const auto nearestRank = [&](std::size_t percent) {
        const auto nth = durations.begin() + std::ptrdiff_t((durations.size() * percent + 99) / 100 - 1);
        std::ranges::nth_element(durations, nth);
        return *nth;
    };
    if (!durations.empty()) {
        median = nearestRank(50);
        p99 = nearestRank(99);
    }
}

namespace {

const FarWork<OperatorQuery, std::vector<Operator>>
    kFarOperators("operators",
                  [](const RunPtr& run, const OperatorQuery& query, const std::stop_token& stop) {
                      return operatorsOf(RankSelection::of(*run, {}).ranks, query, stop);
                  });

} // namespace

std::vector<Operator> operatorsOf(std::span<const Rank* const> ranks, const OperatorQuery& query,
                                  const std::stop_token& stop)
{
    if (const Far far{ranks})
        return kFarOperators.ask(far, query, stop);
    STEPSCOPE_TASK("total operators");
    Merger merger;
    std::mutex mutex;
    parallelFor(ranks.size(), coreCount(), [&](std::size_t index, int) {
        throwIfStopped(stop);
        Tallies tallies = talliesOf(*ranks[index], query, stop);
        const std::scoped_lock lock(mutex);
        if (ranks.size() == 1)
            merger.merged = std::move(tallies);
        else
            merger.add(std::move(tallies));
    });

    std::vector<Operator> all = std::move(merger.merged.rows);
    std::vector<std::vector<Nanos>>& durations = merger.merged.durations;
    for (std::size_t row = 0; row < durations.size(); ++row)
        all[row].setPercentiles(durations[row]);
    std::erase_if(all, [](const Operator& figures) { return figures.count == 0U; });
    for (Operator& figures : all) {
        if (const auto count = Nanos(figures.count.value_or(0)); count > 0 && figures.sum && !figures.mean)
            figures.mean = saturatingSum(*figures.sum, count / 2) / count;
    }
    throwIfStopped(stop);
    sortCostliestFirst(all);
    return all;
}

} // namespace stepscope
