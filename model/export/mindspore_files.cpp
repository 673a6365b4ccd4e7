#include "model/export/mindspore_files.h"

#include "model/rank/pipeline/rules.h"
#include "model/table/table_writers.h"

#include <array>
#include <charconv>

namespace stepscope {
namespace {

/// A value as Python prints it.
struct Value {
    std::string text;
    bool isString = false;
};

using Values = std::vector<Value>;

Value valueOf(std::string text)
{
    return {std::move(text), true};
}

Value valueOf(std::int64_t number)
{
    return {std::to_string(number)};
}

Value wholeOrReal(double number)
{
    std::array<char, 400> digits{};
    char* const first = digits.data();
    return {std::string(first,
                        std::to_chars(first, first + digits.size(), number, std::chars_format::fixed).ptr)};
}

Value valueOf(double number)
{
    Value value = wholeOrReal(number);
    if (!value.text.contains('.'))
        value.text += ".0";
    return value;
}

template <typename T>
Value valueOr(const std::optional<T>& value, const char* otherwise)
{
    return value ? valueOf(*value) : Value{otherwise};
}

void appendRow(std::string& csv, const Values& values)
{
    for (const Value& value : values) {
        if (&value != values.data())
            csv += ',';
        if (value.isString || value.text.contains(','))
            appendCsvText(csv, value.text);
        else
            csv += value.text;
    }
    csv += "\r\n";
}

std::string datasetCsv(const DatasetStages& stages)
{
    std::string csv = "Operation,Stage,Occurrences,Avg. time (us),Custom Info\r\n";
    for (const DatasetStages::Stage& stage : stages.all)
        appendRow(csv, {valueOf(stage.operation), valueOf(stage.stage), valueOf(stage.count),
                        valueOf(stage.meanMicroseconds), valueOf(stage.customInfo)});
    return csv;
}

std::string rawCsv(const Pipeline& pipeline, const PipelineDepths* depths)
{
    std::string csv = "op_id,op_type,num_workers,output_queue_size,output_queue_average_size,"
                      "output_queue_length,output_queue_usage_rate,sample_interval,parent_id,children_id\r\n";
    const auto listOrBlank = [](const auto& list) { return Value{list.empty() ? "" : listText(list)}; };
    const Value interval = pipeline.samplingInterval ? wholeOrReal(*pipeline.samplingInterval) : Value();
    for (const QueueRow& row : pipeline.queueRows()) {
        const PipelineOperator& op = *row.op;
        const bool sampled = depths && depths->byOperator.contains(op.id);
        appendRow(csv, {valueOf(op.id), valueOf(op.type), valueOf(op.workers),
                        sampled ? listOrBlank(depths->byOperator.at(op.id)) : Value(),
                        valueOr(op.meanDepth, ""), valueOr(op.capacity, ""), valueOr(op.usage, ""), interval,
                        valueOr(row.parent, ""), listOrBlank(row.children)});
    }
    return csv;
}

using Summary = std::vector<std::pair<std::string, Values>>;

void addFindings(Summary& summary, const Pipeline& pipeline)
{
    const auto sentence = [](const Bottleneck& found) {
        return valueOf((found.evidence + u' ' + found.advice).toStdString());
    };
    Values cpu;
    Values queue;
    for (const Bottleneck& found : findBottlenecks(pipeline)) {
        if (found.rule == PipelineRule::CpuHigh || found.rule == PipelineRule::CpuLow)
            cpu.push_back(sentence(found));
        else if (found.rule != PipelineRule::IdleAbnormalQueue)
            queue.push_back(sentence(found));
    }
    if (!cpu.empty())
        summary.emplace_back("cpu_analysis_details", cpu);
    if (!queue.empty())
        summary.emplace_back("queue_analysis_details", queue);
    if (const auto verdict = verdictOf(pipeline)) {
        summary.emplace_back("bottleneck_warning", Values{valueOf(pipeline.find(verdict->op)->title())});
        summary.emplace_back("bottleneck_suggestion", Values{sentence(*verdict)});
    }
}

Summary summaryOf(const Pipeline& pipeline)
{
    using Op = const PipelineOperator&;
    Summary summary;
    const auto add = [&](const char* key, const std::function<Value(Op)>& value) {
        Values& values = summary.emplace_back(key, Values()).second;
        for (Op op : pipeline.operators)
            values.push_back(value(op));
    };
    add("op_ids", [](Op op) { return valueOf(op.id); });
    add("op_names", [](Op op) { return valueOf(op.name()); });
    add("pipeline_ops", [](Op op) { return valueOf(op.title()); });
    add("num_workers", [](Op op) { return valueOf(op.workers); });
    add("queue_average_size", [](Op op) { return valueOr(op.roundedDepth, "-1"); });
    add("queue_utilization_pct", [](Op op) { return valueOr(op.usagePercent, "-1"); });
    add("queue_empty_freq_pct", [](Op op) { return valueOr(op.emptyPercent, "-1"); });
    add("children_ids", [](Op op) { return Value{listText(op.children)}; });
    add("parent_id", [](Op op) { return valueOr(op.parent, "-1"); });
    add("avg_cpu_pct", [](Op op) { return valueOr(op.cpuPercent, "-1"); });
    summary.emplace_back("per_pipeline_time", Values{valueOr(pipeline.batchTimes.get, "-1")});
    summary.emplace_back("per_push_queue_time", Values{valueOr(pipeline.batchTimes.push, "-1")});
    summary.emplace_back("per_batch_time", Values{valueOr(pipeline.batchTimes.batch, "-1")});
    add("avg_cpu_pct_per_worker", [](Op op) { return valueOr(op.cpuPerWorker, "-1"); });
    addFindings(summary, pipeline);
    return summary;
}

std::string summaryCsv(Summary summary)
{
    std::string csv;
    for (auto& [key, values] : summary) {
        values.insert(values.begin(), Value{key});
        appendRow(csv, values);
    }
    return csv;
}

std::string summaryJson(const Summary& summary)
{
    std::string json;
    for (const auto& [key, values] : summary) {
        json += json.empty() ? "{" : ", ";
        appendJsonString(json, key);
        json += ": [";
        for (const Value& value : values) {
            if (&value != values.data())
                json += ", ";
            if (value.isString)
                appendJsonString(json, value.text);
            else
                json += value.text;
        }
        json += ']';
    }
    return json + '}';
}

} // namespace

std::vector<Path> exportMindsporeFiles(const Run& run, const Scope& scope, ExportFolder& folder,
                                       const std::stop_token& stop)
{
    std::vector<Path> files;
    const auto save = [&](const Path& name, const std::string& text) {
        files.push_back(folder.save(name, text));
    };
    const std::vector<const RankEntry*> entries = scope.ranksOf(run);
    const auto withStages = std::ranges::count_if(
        entries, [](const RankEntry* entry) { return entry->rank->result<DatasetStages>() != nullptr; });
    for (const RankEntry* entry : entries) {
        throwIfStopped(stop);
        const Rank& rank = *entry->rank;
        const std::string number = std::to_string(entry->number);
        if (const auto stages = rank.result<DatasetStages>())
            save(Path(withStages > 1 ? "rank_" + number : "") / "dataset.csv", datasetCsv(*stages));
        if (const auto pipeline = rank.result<Pipeline>()) {
            const Summary summary = summaryOf(*pipeline);
            save("minddata_pipeline_raw_" + number + ".csv",
                 rawCsv(*pipeline, rank.result<PipelineDepths>().get()));
            save("minddata_pipeline_summary_" + number + ".json", summaryJson(summary));
            save("minddata_pipeline_summary_" + number + ".csv", summaryCsv(summary));
        }
    }
    folder.removeEarlier();
    return files;
}

} // namespace stepscope
