#include "model/rank/pipeline/input_flow.h"
#include "model/rank/pipeline/rules.h"
#include "model/reports/catalog.h"
#include "model/table/declare.h"

#include <QCoreApplication>

#include <cmath>

namespace stepscope {
namespace {

Cell meanTimeCell(std::optional<double> nanos)
{
    return nanos ? numberCell(std::llround(*nanos)) : Cell();
}

struct QueueCountRow {
    const char* queue;
    QueueCounts counts;
    std::optional<double> meanWait;
    const char* warning;
};

Report queuesReport()
{
    using Row = QueueCountRow;
    return rankReport<Row>(
        "queues", QT_TRANSLATE_NOOP("Reports", "How often the host and device queues were empty or full."),
        {{"queue", QT_TRANSLATE_NOOP("Reports", "Queue"),
          QT_TRANSLATE_NOOP("Reports", "The host queue, or the device queue that it feeds."), Unit::Text,
          [](const Row& row) { return textCell(row.queue); }},
         {"empty", QT_TRANSLATE_NOOP("Reports", "Empty"),
          QT_TRANSLATE_NOOP("Reports", "The batches that found the queue empty."), Unit::Count,
          [](const Row& row) { return numberCell(row.counts.empty); }},
         {"full", QT_TRANSLATE_NOOP("Reports", "Full"),
          QT_TRANSLATE_NOOP("Reports", "The batches that found the queue at its capacity."), Unit::Count,
          [](const Row& row) { return numberCell(row.counts.full); }},
         {"total", QT_TRANSLATE_NOOP("Reports", "Batches"),
          QT_TRANSLATE_NOOP("Reports", "The batches for which the depth was recorded."), Unit::Count,
          [](const Row& row) { return numberCell(row.counts.total); }},
         {"capacity", QT_TRANSLATE_NOOP("Reports", "Capacity"),
          QT_TRANSLATE_NOOP("Reports", "How many entries the queue can hold."), Unit::Count,
          [](const Row& row) { return numberCell(row.counts.capacity); }},
         {"mean_depth", QT_TRANSLATE_NOOP("Reports", "Mean depth"),
          QT_TRANSLATE_NOOP("Reports", "How many entries the queue held on average."), Unit::Real,
          [](const Row& row) { return numberCell(row.counts.meanDepth); }},
         {"mean_wait_us", QT_TRANSLATE_NOOP("Reports", "Mean wait"),
          QT_TRANSLATE_NOOP("Reports", "The mean time to take a batch from the queue."), Unit::Microseconds,
          [](const Row& row) { return meanTimeCell(row.meanWait); }},
         {"warning", QT_TRANSLATE_NOOP("Reports", "Warning"),
          QT_TRANSLATE_NOOP("Reports", "The stage before this queue, if it is too slow."), Unit::Text,
          [](const Row& row) { return textCell(row.warning); }}},
        [](const Rank& rank, const Scope&, const std::stop_token&) {
            RowSet<Row> set;
            const auto queues = rank.result<Queues>();
            if (!queues)
                return set;
            const auto warning = [&](QueueWarning own) {
                return warningOf(*queues) == own ? warningKey(own) : "";
            };
            if (queues->host)
                set.rows.push_back(
                    {"host", *queues->host, queues->meanGet, warning(QueueWarning::DataProcessing)});
            if (queues->device)
                set.rows.push_back({"device", *queues->device, queues->meanGetNext,
                                    warning(QueueWarning::DataTransmission)});
            return set;
        });
}

struct OperatorRow {
    const Pipeline* pipeline;
    const PipelineOperator* op;
    std::optional<OperatorId> parent;
    std::string children;
    std::string name;
    std::string title;
};

Report pipelineReport()
{
    using Row = OperatorRow;
    return rankReport<Row>(
        "pipeline", QT_TRANSLATE_NOOP("Reports", "The input pipeline's operators that have a queue."),
        {{"op_id", QT_TRANSLATE_NOOP("Reports", "Id"),
          QT_TRANSLATE_NOOP("Reports", "The operator's number; the lowest is nearest the consumer."),
          Unit::Id, [](const Row& row) { return numberCell(row.op->id); }},
         {"op_type", QT_TRANSLATE_NOOP("Reports", "Operator"),
          QT_TRANSLATE_NOOP("Reports", "The operator's type, as recorded."), Unit::Text,
          [](const Row& row) { return textCell(row.op->type); }},
         {"num_workers", QT_TRANSLATE_NOOP("Reports", "Workers"),
          QT_TRANSLATE_NOOP("Reports", "How many threads or processes run the operator."), Unit::Count,
          [](const Row& row) { return numberCell(row.op->workers); }},
         {"output_queue_average_size", QT_TRANSLATE_NOOP("Reports", "Mean depth"),
          QT_TRANSLATE_NOOP("Reports", "How many entries the queue held on average."), Unit::Real,
          [](const Row& row) { return numberCell(row.op->meanDepth); }},
         {"output_queue_length", QT_TRANSLATE_NOOP("Reports", "Capacity"),
          QT_TRANSLATE_NOOP("Reports", "How many entries the queue can hold."), Unit::Count,
          [](const Row& row) { return numberCell(row.op->capacity); }},
         {"output_queue_usage_rate", QT_TRANSLATE_NOOP("Reports", "Usage rate"),
          QT_TRANSLATE_NOOP("Reports", "The mean depth as a fraction of the capacity."), Unit::Real,
          [](const Row& row) { return numberCell(row.op->usage); }},
         {"sample_interval", QT_TRANSLATE_NOOP("Reports", "Sampling interval (ms)"),
          QT_TRANSLATE_NOOP("Reports", "The time between two samples of a queue's depth."), Unit::Real,
          [](const Row& row) { return numberCell(row.pipeline->samplingInterval); }},
         {"parent_id", QT_TRANSLATE_NOOP("Reports", "Parent"),
          QT_TRANSLATE_NOOP("Reports", "The nearest listed operator that takes its output."), Unit::Id,
          [](const Row& row) { return numberCell(row.parent); }},
         {"children_id", QT_TRANSLATE_NOOP("Reports", "Children"),
          QT_TRANSLATE_NOOP("Reports", "The nearest listed operators that feed it."), Unit::Text,
          [](const Row& row) { return textCell(row.children); }}},
        [](const Rank& rank, const Scope&, const std::stop_token&) {
            const auto pipeline = rank.result<Pipeline>();
            RowSet<Row> set{{}, pipeline};
            for (const QueueRow& row : pipeline ? pipeline->queueRows() : std::vector<QueueRow>())
                set.rows.push_back(
                    {pipeline.get(), row.op, row.parent, row.children.empty() ? "" : listText(row.children)});
            return set;
        });
}

Report pipelineSummaryReport()
{
    using Row = OperatorRow;
    return rankReport<Row>(
        "pipeline-summary",
        QT_TRANSLATE_NOOP("Reports", "Queue and CPU use of every operator of the input pipeline."),
        {{"op_ids", QT_TRANSLATE_NOOP("Reports", "Id"),
          QT_TRANSLATE_NOOP("Reports", "The operator's number; the lowest is nearest the consumer."),
          Unit::Id, [](const Row& row) { return numberCell(row.op->id); }},
         {"op_names", QT_TRANSLATE_NOOP("Reports", "Name"),
          QT_TRANSLATE_NOOP("Reports", "The operator's type, without a trailing Op."), Unit::Text,
          [](const Row& row) { return textCell(row.name); }},
         {"pipeline_ops", QT_TRANSLATE_NOOP("Reports", "Operator"),
          QT_TRANSLATE_NOOP("Reports", "The operator's name and id."), Unit::Text,
          [](const Row& row) { return textCell(row.title); }},
         {"num_workers", QT_TRANSLATE_NOOP("Reports", "Workers"),
          QT_TRANSLATE_NOOP("Reports", "How many threads or processes run the operator."), Unit::Count,
          [](const Row& row) { return numberCell(row.op->workers); }},
         {"queue_average_size", QT_TRANSLATE_NOOP("Reports", "Mean depth"),
          QT_TRANSLATE_NOOP("Reports", "How many entries the queue held on average."), Unit::Real,
          [](const Row& row) { return numberCell(row.op->roundedDepth); }},
         {"queue_utilization_pct", QT_TRANSLATE_NOOP("Reports", "Queue use"),
          QT_TRANSLATE_NOOP("Reports", "The mean depth as a share of the capacity."), Unit::Percent,
          [](const Row& row) { return numberCell(row.op->usagePercent); }},
         {"queue_empty_freq_pct", QT_TRANSLATE_NOOP("Reports", "Queue empty"),
          QT_TRANSLATE_NOOP("Reports", "The share of samples in which the queue was empty."), Unit::Percent,
          [](const Row& row) { return numberCell(row.op->emptyPercent); }},
         {"children_ids", QT_TRANSLATE_NOOP("Reports", "Children"),
          QT_TRANSLATE_NOOP("Reports", "The operators that feed it."), Unit::Text,
          [](const Row& row) { return textCell(row.children); }},
         {"parent_id", QT_TRANSLATE_NOOP("Reports", "Parent"),
          QT_TRANSLATE_NOOP("Reports", "The operator that takes its output."), Unit::Id,
          [](const Row& row) { return numberCell(row.parent); }},
         {"avg_cpu_pct", QT_TRANSLATE_NOOP("Reports", "CPU (% of a core)"),
          QT_TRANSLATE_NOOP("Reports", "The mean user and system time of all its workers."), Unit::Real,
          [](const Row& row) { return numberCell(row.op->cpuPercent); }},
         {"avg_cpu_pct_per_worker", QT_TRANSLATE_NOOP("Reports", "CPU per worker"),
          QT_TRANSLATE_NOOP("Reports", "The CPU use divided by the number of workers."), Unit::Percent,
          [](const Row& row) { return numberCell(row.op->cpuPerWorker); }},
         {"per_pipeline_time", QT_TRANSLATE_NOOP("Reports", "Get (ms)"),
          QT_TRANSLATE_NOOP("Reports",
                            "The mean time to get a batch from the pipeline, without the first batch."),
          Unit::Real, [](const Row& row) { return numberCell(row.pipeline->batchTimes.get); }},
         {"per_push_queue_time", QT_TRANSLATE_NOOP("Reports", "Push (ms)"),
          QT_TRANSLATE_NOOP("Reports",
                            "The mean time to push a batch to the device, without the first batch."),
          Unit::Real, [](const Row& row) { return numberCell(row.pipeline->batchTimes.push); }},
         {"per_batch_time", QT_TRANSLATE_NOOP("Reports", "Batch (ms)"),
          QT_TRANSLATE_NOOP("Reports", "The mean time for a whole batch, without the first batch."),
          Unit::Real, [](const Row& row) { return numberCell(row.pipeline->batchTimes.batch); }}},
        [](const Rank& rank, const Scope&, const std::stop_token&) {
            const auto pipeline = rank.result<Pipeline>();
            RowSet<Row> set{{}, pipeline};
            if (!pipeline)
                return set;
            for (const PipelineOperator& op : pipeline->operators)
                set.rows.push_back(
                    {pipeline.get(), &op, op.parent, listText(op.children), op.name(), op.title()});
            return set;
        });
}

struct RuleRow {
    std::string rule;
    std::string subject;
    std::string evidence;
    std::string advice;
    bool verdict = false;
};

std::vector<Field<RuleRow>> ruleFields()
{
    using Row = RuleRow;
    return {{"rule", QT_TRANSLATE_NOOP("Reports", "Rule"),
             QT_TRANSLATE_NOOP("Reports", "The condition that is met."), Unit::Text,
             [](const Row& row) { return textCell(row.rule); }},
            {"operator", QT_TRANSLATE_NOOP("Reports", "Operator"),
             QT_TRANSLATE_NOOP("Reports", "The operator's name and id."), Unit::Text,
             [](const Row& row) { return textCell(row.subject); }},
            {"verdict", QT_TRANSLATE_NOOP("Reports", "Verdict"),
             QT_TRANSLATE_NOOP("Reports", "Whether this is the operator to fix first."), Unit::Flag,
             [](const Row& row) { return Cell(row.verdict); }},
            {"evidence", QT_TRANSLATE_NOOP("Reports", "Evidence"),
             QT_TRANSLATE_NOOP("Reports", "The numbers that triggered the rule."), Unit::Text,
             [](const Row& row) { return textCell(row.evidence); }},
            {"advice", QT_TRANSLATE_NOOP("Reports", "Advice"), QT_TRANSLATE_NOOP("Reports", "What to try."),
             Unit::Text, [](const Row& row) { return textCell(row.advice); }}};
}

Report bottlenecksReport()
{
    using Row = RuleRow;
    return rankReport<Row>(
        "bottlenecks",
        QT_TRANSLATE_NOOP("Reports", "The bottleneck rules that the input pipeline's operators meet."),
        ruleFields(), [](const Rank& rank, const Scope&, const std::stop_token&) {
            RowSet<Row> set;
            const auto pipeline = rank.result<Pipeline>();
            for (const Bottleneck& found : pipeline ? findBottlenecks(*pipeline) : std::vector<Bottleneck>())
                set.rows.push_back({ruleKey(found.rule), pipeline->find(found.op)->title(),
                                    found.evidence.toStdString(), found.advice.toStdString(), found.verdict});
            return set;
        });
}

Report inputAdviceReport()
{
    using Row = RuleRow;
    std::vector<Field<Row>> fields = ruleFields();
    std::erase_if(fields, [](const Field<Row>& field) { return field.unit == Unit::Flag; });
    return rankReport<Row>(
        "input-advice",
        QT_TRANSLATE_NOOP("Reports",
                          "What the step interval, the queues and the host's load say about the input."),
        fields, [](const Rank& rank, const Scope&, const std::stop_token&) {
            RowSet<Row> set;
            for (const InputAdvice& found : inputAdvice(rank))
                set.rows.push_back(
                    {found.rule, found.subject, found.evidence.toStdString(), found.advice.toStdString()});
            return set;
        });
}

Report datasetReport()
{
    using Row = DatasetStages::Stage;
    return rankReport<Row>(
        "dataset", QT_TRANSLATE_NOOP("Reports", "Time in each stage of each dataset operation."),
        {{"operation", QT_TRANSLATE_NOOP("Reports", "Operation"),
          QT_TRANSLATE_NOOP("Reports", "The dataset operation and its id."), Unit::Text,
          [](const Row& row) { return textCell(row.operation); }},
         {"stage", QT_TRANSLATE_NOOP("Reports", "Stage"),
          QT_TRANSLATE_NOOP("Reports", "What the operation was doing."), Unit::Text,
          [](const Row& row) { return textCell(row.stage); }},
         {"occurrences", QT_TRANSLATE_NOOP("Reports", "Occurrences"),
          QT_TRANSLATE_NOOP("Reports", "How often the stage ran."), Unit::Count,
          [](const Row& row) { return numberCell(row.count); }},
         {"avg_time_us", QT_TRANSLATE_NOOP("Reports", "Mean"),
          QT_TRANSLATE_NOOP("Reports", "The mean duration of the stage."), Unit::Microseconds,
          [](const Row& row) { return meanTimeCell(row.meanMicroseconds * 1000); }},
         {"total_us", QT_TRANSLATE_NOOP("Reports", "Total"),
          QT_TRANSLATE_NOOP("Reports", "The occurrences times the mean."), Unit::Microseconds,
          [](const Row& row) { return meanTimeCell(row.meanMicroseconds * 1000 * double(row.count)); }},
         {"custom_info", QT_TRANSLATE_NOOP("Reports", "Custom info"),
          QT_TRANSLATE_NOOP("Reports", "What the framework noted on the events."), Unit::Text,
          [](const Row& row) { return textCell(row.customInfo); }}},
        [](const Rank& rank, const Scope&, const std::stop_token&) {
            const auto stages = rank.result<DatasetStages>();
            return stages ? RowSet<Row>{stages->all} : RowSet<Row>();
        });
}

} // namespace

std::vector<Report> pipelineReports()
{
    return {queuesReport(),      pipelineReport(),    pipelineSummaryReport(),
            bottlenecksReport(), inputAdviceReport(), datasetReport()};
}

} // namespace stepscope
