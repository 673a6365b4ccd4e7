#include "model/operators/operators.h"

#include "model/core/parallel.h"
#include "model/operators/call_arguments.h"
#include "model/operators/calls.h"
#include "model/overview/reported_operators.h"

#include <stepscope/recorder.h>

#include <algorithm>
#include <mutex>
#include <tuple>

namespace stepscope {
namespace {

struct Tally {
    Operator figures;
    std::vector<Nanos> durations;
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
std::vector<Tally> statedTallies(const std::vector<Operator>& stated, const OperatorQuery& query)
{
    std::vector<Tally> tallies;
    for (const Operator& figures : stated) {
        if (query.step.value_or(kNoStep) == kNoStep &&
            query.kind.value_or(figures.key.kind) == figures.key.kind)
            tallies.push_back({figures});
    }
    return tallies;
}

std::vector<Tally> talliesOf(const Rank& rank, const OperatorQuery& query, const std::stop_token& stop)
{
    if (const auto stated = rank.result<StatedOperators>())
        return statedTallies(stated->all, query);
    if (rank.summary().kernels == 0 && rank.summary().slices == 0) {
        if (const auto tables = rank.result<ReportedOperators>())
            return statedTallies(fromTables(*tables, query.grouping), query);
    }

    RankCalls calls(rank, query);
    std::vector<SliceTotal> totals;
    std::vector<Tally> tallies;
    if (query.detail == OperatorDetail::Totals) {
        totals = calls.totals(stop);
    } else {
        CallArguments arguments(rank);
        calls.visit(stop, [&](const Call& call) {
            totals.resize(calls.keys().size());
            tallies.resize(totals.size());
            totals[call.row].add(call.slice);
            auto& [figures, durations] = tallies[call.row];
            durations.push_back(call.slice.duration);
            if (call.launched && (call.slice.flags & Recursive) == 0)
                figures.launched = saturatingSum(figures.launched.value_or(0), *call.launched);
            if (call.kernel && query.detail == OperatorDetail::Metrics) {
                throwIfStopped(stop);
                arguments.addMetrics(*call.kernel, figures.metrics);
            }
        });
    }
    tallies.resize(totals.size());
    for (std::size_t row = 0; row < totals.size(); ++row) {
        tallies[row].figures.key = calls.keys()[row];
        setTotals(tallies[row].figures, totals[row]);
    }
    std::erase_if(tallies, [](const Tally& tally) { return tally.figures.count == 0U; });
    return tallies;
}

/// A figure that one part lacks is not known for the whole.
template <typename T, typename Combine>
void combine(std::optional<T>& whole, const std::optional<T>& part, const Combine& combined)
{
    whole = whole && part ? std::optional<T>(combined(*whole, *part)) : std::nullopt;
}

void absorb(Tally& tally, const Tally& other)
{
    Operator& whole = tally.figures;
    const Operator& part = other.figures;
    combine(whole.count, part.count, std::plus());
    for (const auto figure : {&Operator::total, &Operator::sum, &Operator::self, &Operator::launched})
        combine(whole.*figure, part.*figure, saturatingSum);
    combine(whole.min, part.min, std::ranges::min);
    combine(whole.max, part.max, std::ranges::max);
    whole.mean = whole.median = whole.p99 = std::nullopt;
    for (const auto& [name, metric] : part.metrics) {
        OperatorMetric& merged = whole.metrics[name];
        merged.sum += metric.sum;
        merged.numbers += metric.numbers;
        if (metric.textDuration > merged.textDuration) {
            merged.text = metric.text;
            merged.textDuration = metric.textDuration;
        }
    }
    tally.durations.insert(tally.durations.end(), other.durations.begin(), other.durations.end());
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

std::vector<Operator> operatorsOf(std::span<const Rank* const> ranks, const OperatorQuery& query,
                                  const std::stop_token& stop)
{
    STEPSCOPE_TASK("total operators");
    std::vector<Tally> merged;
    StringPool identities;
    std::mutex mutex;
    parallelFor(ranks.size(), coreCount(), [&](std::size_t index, int) {
        throwIfStopped(stop);
        std::vector<Tally> tallies = talliesOf(*ranks[index], query, stop);
        const std::scoped_lock lock(mutex);
        for (Tally& tally : tallies) {
            const std::uint32_t row = identities.intern(tally.figures.key.identity());
            if (row == merged.size())
                merged.push_back(std::move(tally));
            else
                absorb(merged[row], tally);
        }
    });

    std::vector<Operator> all;
    all.reserve(merged.size());
    for (Tally& tally : merged) {
        Operator& figures = all.emplace_back(std::move(tally.figures));
        figures.setPercentiles(tally.durations);
        if (const auto count = Nanos(figures.count.value_or(0)); count > 0 && figures.sum && !figures.mean)
            figures.mean = saturatingSum(*figures.sum, count / 2) / count;
    }
    std::ranges::sort(all, {}, [](const Operator& each) {
        const OperatorKey& key = each.key;
        return std::tuple_cat(std::tuple(key.tree, key.parallel, -each.cost()),
                              std::tie(key.name, key.category, key.shapes, key.kind));
    });
    return all;
}

} // namespace stepscope
