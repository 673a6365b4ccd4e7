#include "model/rank/pipeline/rules.h"

#include "model/core/text.h"

#include <QCoreApplication>
#include <QLocale>

#include <algorithm>
#include <array>

namespace stepscope {
namespace {

// A figure that is not known meets no condition.
bool above(std::optional<double> value, double limit)
{
    return value && *value > limit;
}
bool below(std::optional<double> value, double limit)
{
    return value && *value < limit;
}
/// Rounded, so that 80.1 less 30.1 is not above 50.
std::optional<double> difference(std::optional<double> left, std::optional<double> right)
{
    return left && right ? std::optional(roundTo(*left - *right, 9)) : std::nullopt;
}

QString number(std::optional<double> value)
{
    return value ? QLocale().toString(roundTo(*value, 2), 'f', QLocale::FloatingPointShortest)
                 : QStringLiteral("–");
}
QString titleOf(const PipelineOperator& op)
{
    return toQString(op.title());
}

bool isExempt(const PipelineOperator& op)
{
    return isOneOf(op.name(),
                   {"Barrier", "Concat", "EpochCtrl", "Rename", "Repeat", "Shuffle", "Skip", "Take", "Zip"});
}

/// The rules for one operator.
class OperatorCheck {
    Q_DECLARE_TR_FUNCTIONS(PipelineRules)

public:
    OperatorCheck(const Pipeline& pipeline, const PipelineOperator& op, std::vector<Bottleneck>& found)
        : m_op(op), m_input(pipeline.inputOf(op)), m_found(found), m_title(titleOf(op)),
          m_workers(QString::number(op.workers))
    {
    }

    bool isSink() const { return isOneOf(m_op.name(), {"DeviceQueue", "DataQueue"}); }

    void checkCpu()
    {
        const QString cpu = number(m_op.cpuPerWorker);
        if (above(m_op.cpuPerWorker, 75))
            add(PipelineRule::CpuHigh,
                tr("%1 uses %2% CPU per worker, which is over 75%, with num_parallel_workers at %3.")
                    .arg(m_title, cpu, m_workers),
                tr("Raise num_parallel_workers above %1.").arg(m_workers));
        if (below(m_op.cpuPerWorker, 20) && m_op.workers > 1)
            add(PipelineRule::CpuLow,
                tr("%1 uses %2% CPU per worker, which is under 20%, with num_parallel_workers at %3.")
                    .arg(m_title, cpu, m_workers),
                tr("The workers are mostly idle, so fewer than %1 would do.").arg(m_workers));
    }

    void checkQueues()
    {
        if (m_op.name() == "Batch")
            return;
        if (!m_input) {
            if (below(m_op.usagePercent, 50))
                add(PipelineRule::LeafQueueLow,
                    tr("%1 keeps its output queue %2% full, which is under 50%.")
                        .arg(m_title, number(m_op.usagePercent)),
                    tr("The source cannot keep up. Raising num_parallel_workers above %1 may speed up reading.")
                        .arg(m_workers));
        } else if (isSink()) {
            if (above(m_input->emptyPercent, 60))
                add(PipelineRule::SinkStarved,
                    tr("%1 finds the queue of %2 empty %3% of the time, which is over 60%.")
                        .arg(m_title, titleOf(*m_input), number(m_input->emptyPercent)),
                    tr("The device waits whenever the host has nothing to send, so the dataset limits training. Speed up the operators before this one."));
        } else if (above(difference(m_input->usagePercent, m_op.usagePercent), 50)) {
            add(PipelineRule::QueueDrop,
                tr("%1 keeps its output queue %2% full, while its input %3 keeps its own %4% full.")
                    .arg(m_title, number(m_op.usagePercent), titleOf(*m_input),
                         number(m_input->usagePercent)),
                tr("Its input produces faster than it consumes. If its CPU use is low, raise prefetch_size, or num_parallel_workers above %1.")
                    .arg(m_workers));
        }
    }

    void checkIdleness()
    {
        if (isSink() || !m_input || !below(m_op.cpuPerWorker, 20))
            return;
        if (below(m_input->usagePercent, 10) ||
            above(difference(m_op.usagePercent, m_input->usagePercent), 50))
            add(PipelineRule::IdleAbnormalQueue,
                tr("%1 uses only %2% CPU per worker, with the queue of its input %3 at %4% and its own at %5%.")
                    .arg(m_title, number(m_op.cpuPerWorker), titleOf(*m_input), number(m_input->usagePercent),
                         number(m_op.usagePercent)),
                tr("Try a larger prefetch_size."));
    }

    static QString usageAdvice(const PipelineOperator& op, bool isLeaf)
    {
        const std::string name = op.name();
        if (name == "Generator")
            return tr("Tune num_parallel_workers, speed up the Python code, or move the data to MindRecord.");
        if (isLeaf)
            return tr("Tune num_parallel_workers of this source.");
        if (name == "Map")
            return tr("Tune num_parallel_workers, or speed up transforms written in Python.");
        return name == "Batch" ? tr("Raise prefetch_size.") : tr("This operator may hold the pipeline back.");
    }

private:
    void add(PipelineRule rule, QString evidence, QString advice)
    {
        m_found.push_back({rule, m_op.id, false, std::move(evidence), std::move(advice)});
    }

    const PipelineOperator& m_op;
    const PipelineOperator* m_input;
    std::vector<Bottleneck>& m_found;
    QString m_title;
    QString m_workers;
};

/// Empty if the row's queue is as full as it should be.
QString usageEvidence(const Pipeline& pipeline, const QueueRow& row)
{
    const PipelineOperator& op = *row.op;
    if (!op.usage)
        return {};
    if (row.children.empty() && *op.usage < 0.6)
        return OperatorCheck::tr("%1 keeps its output queue %2% full, which is under 60%.")
            .arg(titleOf(op), number(op.usagePercent));
    for (const OperatorId id : row.children) {
        const PipelineOperator& child = *pipeline.find(id);
        if (above(difference(child.usage, op.usage), 0.1))
            return OperatorCheck::tr(
                       "%1 keeps its output queue %2% full, while its input %3 keeps its own %4% full.")
                .arg(titleOf(op), number(op.usagePercent), titleOf(child), number(child.usagePercent));
    }
    return {};
}

} // namespace

const char* ruleKey(PipelineRule rule)
{
    constexpr std::array keys{"cpu_high",     "cpu_low",    "leaf_queue_low",
                              "sink_starved", "queue_drop", "idle_abnormal_queue",
                              "queue_usage"};
    return keys[std::size_t(rule)];
}

std::vector<Bottleneck> findBottlenecks(const Pipeline& pipeline)
{
    std::vector<Bottleneck> found;
    bool hasVerdict = false;
    for (const PipelineOperator& op : pipeline.operators) {
        if (isExempt(op))
            continue;
        const std::size_t first = found.size();
        OperatorCheck check(pipeline, op, found);
        check.checkCpu();
        check.checkQueues();
        check.checkIdleness();
        for (std::size_t index = first; index < found.size() && !hasVerdict && !check.isSink(); ++index) {
            const PipelineRule rule = found[index].rule;
            hasVerdict = rule == PipelineRule::CpuHigh || rule == PipelineRule::IdleAbnormalQueue;
            found[index].verdict = hasVerdict;
        }
    }
    return found;
}

std::optional<Bottleneck> verdictOf(const Pipeline& pipeline)
{
    const std::vector<Bottleneck> found = findBottlenecks(pipeline);
    const auto verdict = std::ranges::find(found, true, &Bottleneck::verdict);
    return verdict == found.end() ? std::nullopt : std::optional(*verdict);
}

std::vector<Bottleneck> queueUsageAdvice(const Pipeline& pipeline)
{
    std::vector<QueueRow> rows = pipeline.queueRows();
    rows.erase(rows.begin());
    std::vector<Bottleneck> found;
    if (std::ranges::none_of(rows, [](const QueueRow& row) { return below(row.op->usage, 0.8); }))
        return found;
    std::ranges::reverse(rows);
    for (const QueueRow& row : rows) {
        if (const QString evidence = usageEvidence(pipeline, row); !evidence.isEmpty())
            found.push_back({PipelineRule::QueueUsage, row.op->id, false, evidence,
                             OperatorCheck::usageAdvice(*row.op, row.children.empty())});
    }
    return found;
}

std::optional<Bottleneck> suspectOf(const Pipeline& pipeline)
{
    if (auto verdict = verdictOf(pipeline))
        return verdict;
    for (const Bottleneck& each : findBottlenecks(pipeline)) {
        if (each.rule == PipelineRule::QueueDrop || each.rule == PipelineRule::LeafQueueLow)
            return each;
    }
    const std::vector<Bottleneck> low = queueUsageAdvice(pipeline);
    if (low.empty())
        return std::nullopt;
    return std::ranges::min(low, {}, [&](const Bottleneck& each) { return pipeline.find(each.op)->usage; });
}

} // namespace stepscope
