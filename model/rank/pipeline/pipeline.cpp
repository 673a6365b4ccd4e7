#include "model/rank/pipeline/pipeline.h"

#include "model/core/bad_content.h"

#include <QCoreApplication>

#include <algorithm>
#include <array>
#include <charconv>
#include <deque>

namespace stepscope {
namespace {

/// Far above any real pipeline. It bounds the recursion of the diagram and the rules' quadratic cases.
constexpr std::size_t kMostOperators = 2000;

std::optional<double> roundedMilliseconds(std::optional<double> nanos)
{
    return nanos ? std::optional(roundTo(*nanos / 1e6, 3)) : std::nullopt;
}

std::vector<BatchValue> steady(const std::vector<BatchValue>& series, std::int64_t firstBatch)
{
    std::vector<BatchValue> kept;
    std::ranges::copy_if(series, std::back_inserter(kept), [firstBatch](const BatchValue& entry) {
        return entry.batch >= firstBatch && entry.time != kNoTime;
    });
    return kept;
}

} // namespace

double roundTo(double value, int decimals)
{
    std::array<char, 340> digits{};
    const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                       std::chars_format::fixed, decimals);
    std::from_chars(digits.data(), written.ptr, value);
    return value;
}

std::string PipelineOperator::name() const
{
    return type.size() > 2 && type.ends_with("Op") ? type.substr(0, type.size() - 2) : type;
}

std::string PipelineOperator::title() const
{
    return name() + "(id=" + std::to_string(id) + ")";
}

void PipelineOperator::setDepths(const std::vector<std::int64_t>& samples)
{
    if (samples.empty())
        return;
    double sum = 0;
    for (const std::int64_t sample : samples)
        sum += double(sample);
    const auto count = double(samples.size());
    meanDepth = sum / count;
    roundedDepth = roundTo(*meanDepth, 2);
    emptyPercent = roundTo(100 * double(std::ranges::count(samples, 0)) / count, 2);
    if (capacity > 0) {
        usage = *meanDepth / double(*capacity);
        usagePercent = roundTo(100 * *roundedDepth / double(*capacity), 2);
    }
}

void PipelineOperator::setCpu(double meanPercent)
{
    cpuPercent = roundTo(meanPercent, 2);
    if (workers > 0)
        cpuPerWorker = roundTo(*cpuPercent / double(workers), 2);
}

SteadyBatchTimes steadyBatchTimes(const QueueSeries& series, FeedMode mode)
{
    const auto mean = [](const auto& times) { return roundedMilliseconds(meanValue(steady(times, 2))); };
    SteadyBatchTimes times{mean(series.get), mean(series.push), mean(series.batch)};
    if (mode == FeedMode::Feed) {
        const std::vector<BatchValue> taken = steady(series.hostDepth, 0);
        if (taken.size() > 1)
            times.batch = roundedMilliseconds((double(taken.back().time) - double(taken.front().time)) /
                                              double(taken.size() - 1));
    }
    return times;
}

void Pipeline::link()
{
    if (operators.size() > kMostOperators)
        throw BadContent(QCoreApplication::translate("Pipeline", "The pipeline has more than %1 operators.")
                             .arg(kMostOperators));
    std::ranges::stable_sort(operators, {}, &PipelineOperator::id);
    if (const auto twin = std::ranges::adjacent_find(operators, {}, &PipelineOperator::id);
        twin != operators.end())
        throw BadContent(
            QCoreApplication::translate("Pipeline", "Two pipeline operators have the id %1.").arg(twin->id));
    if (!find(0))
        throw BadContent(
            QCoreApplication::translate("Pipeline", "The pipeline has no operator with the id 0."));

    const auto notATree = [](OperatorId id) {
        return BadContent(
            QCoreApplication::translate(
                "Pipeline", "The pipeline is no tree: operator %1 is in a cycle or feeds two others.")
                .arg(id));
    };
    for (PipelineOperator& op : operators) {
        std::erase_if(op.children, [this](OperatorId child) { return find(child) == nullptr; });
        for (const OperatorId id : op.children) {
            PipelineOperator& child = operators[std::size_t(find(id) - operators.data())];
            if (child.parent)
                throw notATree(id);
            child.parent = op.id;
        }
    }
    for (const PipelineOperator& op : operators) {
        const PipelineOperator* above = &op;
        for (std::size_t hops = 0; above->parent; above = find(*above->parent)) {
            if (++hops > operators.size())
                throw notATree(above->id);
        }
    }
}

const PipelineOperator* Pipeline::find(OperatorId id) const
{
    const auto found = std::ranges::lower_bound(operators, id, {}, &PipelineOperator::id);
    return found != operators.end() && found->id == id ? &*found : nullptr;
}

const PipelineOperator* Pipeline::inputOf(const PipelineOperator& op) const
{
    for (const PipelineOperator* next = &op; !next->children.empty();) {
        next = find(next->children.front());
        if (next->roundedDepth)
            return next;
    }
    return nullptr;
}

std::vector<QueueRow> Pipeline::queueRows() const
{
    std::vector<QueueRow> rows{{find(0)}};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const PipelineOperator& op = *rows[row].op;
        std::deque<OperatorId> waiting(op.children.begin(), op.children.end());
        for (; !waiting.empty(); waiting.pop_front()) {
            const PipelineOperator* child = find(waiting.front());
            if (child->hasQueue) {
                rows[row].children.push_back(child->id);
                rows.push_back({child, op.id});
            } else {
                waiting.insert(waiting.end(), child->children.begin(), child->children.end());
            }
        }
    }
    return rows;
}

} // namespace stepscope
