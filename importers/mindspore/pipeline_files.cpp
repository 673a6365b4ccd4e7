#include "importers/mindspore/queue_files.h"
#include "importers/support/json_file.h"
#include "model/core/bad_content.h"

#include <QCoreApplication>

#include <algorithm>

namespace stepscope::mindspore {
namespace {

constexpr NoteKind kQueueWithoutUsage{
    "queue-without-usage",
    QT_TRANSLATE_NOOP("Notes", "Queues without a capacity or without samples have no usage rate.")};
constexpr NoteKind kUnmatchedCpu{
    "unmatched-cpu",
    QT_TRANSLATE_NOOP("Notes", "Some operators have no CPU samples, so the CPU rules skip them.")};

struct Text {
    Q_DECLARE_TR_FUNCTIONS(MindSpore)
};

struct SampledPipeline {
    Pipeline pipeline;
    PipelineDepths depths;

    void add(PipelineOperator op, std::vector<std::int64_t> samples)
    {
        op.setDepths(samples);
        if (!samples.empty())
            depths.byOperator[op.id] = std::move(samples);
        pipeline.operators.push_back(std::move(op));
    }
};

/// Null is an empty list.
std::vector<std::int64_t> integersOf(const Json& list)
{
    std::vector<std::int64_t> integers;
    for (const Json& entry : list) {
        const auto integer = integerOf(entry);
        if (!integer)
            throw BadContent(
                Text::tr("A list of queue depths or operator ids holds something other than integers."));
        integers.push_back(*integer);
    }
    return integers;
}

Json listInCell(std::string_view cell)
{
    if (cell.empty())
        return {};
    Json list = Json::parse(cell, nullptr, false);
    if (!list.is_array())
        throw BadContent(Text::tr("A cell should hold a list such as [1, 2], but holds %1.")
                             .arg(toQString(cell).left(40)));
    return list;
}

SampledPipeline readPipelineJson(const Path& file, RankWriter& writer)
{
    const Json json = readJson(file, &writer);
    SampledPipeline read{{realOf(member(json, "sampling_interval"))}};
    if (!read.pipeline.samplingInterval || member(json, "op_info").empty())
        throw BadContent(
            Text::tr("The file needs a sampling_interval and at least one operator in op_info."));
    for (const Json& entry : member(json, "op_info")) {
        const auto id = integerOf(member(entry, "op_id"));
        if (!id)
            throw BadContent(Text::tr("An operator has no op_id."));
        const Json& queue = member(member(entry, "metrics"), "output_queue");
        read.add({.id = *id,
                  .type = textOf(member(entry, "op_type")),
                  .workers = integerOf(member(entry, "num_workers")).value_or(0),
                  .children = integersOf(member(entry, "children")),
                  .hasQueue = !queue.empty(),
                  .capacity = integerOf(member(queue, "length"))},
                 integersOf(member(queue, "size")));
        if (!queue.empty() && !read.pipeline.operators.back().usage)
            writer.note(kQueueWithoutUsage, file);
    }
    read.pipeline.link();
    return read;
}

SampledPipeline readPipelineCsv(const Path& file, RankWriter& writer)
{
    TableReader table(file, writer, {.knownColumns = {"op_id"}});
    const std::size_t id = table.requiredColumn({"op_id"});
    const std::size_t type = table.requiredColumn({"op_type"});
    const std::size_t workers = table.requiredColumn({"num_workers"});
    const std::size_t samples = table.requiredColumn({"output_queue_size"});
    const std::size_t capacity = table.requiredColumn({"output_queue_length"});
    const std::size_t children = table.requiredColumn({"children_id"});
    const ColumnIndex interval = table.column({"sample_interval"});
    SampledPipeline read;
    table.forEachRow([&](const TableRow& row) {
        const auto number = row.integer(id);
        if (!number)
            return row.reject();
        if (const auto milliseconds = row.real(interval))
            read.pipeline.samplingInterval = milliseconds;
        // Of the inline operators, only the root has a row.
        read.add({.id = *number,
                  .type = std::string(row.text(type)),
                  .workers = row.integer(workers).value_or(0),
                  .children = integersOf(listInCell(row.value(children))),
                  .hasQueue = number != 0 || row.integer(capacity).has_value(),
                  .capacity = row.integer(capacity)},
                 integersOf(listInCell(row.value(samples))));
    });
    read.pipeline.link();
    return read;
}

/// The CSV form of the summary has a row per key.
Json summaryCsvAsJson(const Path& file, RankWriter& writer)
{
    Json summary = Json::object();
    TableReader(file, writer, {.hasHeader = false, .allowsRaggedRows = true})
        .forEachRow([&](const TableRow& row) {
            const std::string key = lowerCase(row.text(0));
            const bool isText = key == "op_names" || key == "pipeline_ops" || key.ends_with("details") ||
                                key.starts_with("bottleneck");
            for (std::size_t column = 1; column < row.size() && !row.text(column).empty(); ++column) {
                if (key == "children_ids")
                    summary[key].push_back(listInCell(row.text(column)));
                else if (isText)
                    summary[key].push_back(row.text(column));
                else
                    summary[key].push_back(row.real(column).value_or(-1));
            }
        });
    return summary;
}

Pipeline pipelineOfSummary(const Json& summary)
{
    if (member(summary, "op_ids").empty())
        throw BadContent(Text::tr("The summary has no op_ids."));
    const auto entry = [&summary](std::string_view key, std::size_t index) {
        const Json& list = member(summary, key);
        return list.is_array() && index < list.size() ? list[index] : Json();
    };
    const auto known = [&entry](std::string_view key, std::size_t index) {
        const auto value = realOf(entry(key, index));
        return value >= 0 ? value : std::nullopt;
    };
    Pipeline pipeline{.batchTimes = {known("per_pipeline_time", 0), known("per_push_queue_time", 0),
                                     known("per_batch_time", 0)}};
    for (const OperatorId id : integersOf(member(summary, "op_ids"))) {
        const std::size_t index = pipeline.operators.size();
        PipelineOperator op{id, textOf(entry("op_names", index)),
                            integerOf(entry("num_workers", index)).value_or(0),
                            integersOf(entry("children_ids", index))};
        op.meanDepth = op.roundedDepth = known("queue_average_size", index);
        op.hasQueue = op.meanDepth.has_value();
        op.usagePercent = known("queue_utilization_pct", index);
        if (op.usagePercent)
            op.usage = *op.usagePercent / 100;
        op.emptyPercent = known("queue_empty_freq_pct", index);
        op.cpuPercent = known("avg_cpu_pct", index);
        op.cpuPerWorker = known("avg_cpu_pct_per_worker", index);
        if (op.cpuPercent && !summary.contains("avg_cpu_pct_per_worker"))
            op.setCpu(*op.cpuPercent);
        pipeline.operators.push_back(std::move(op));
    }
    pipeline.link();
    return pipeline;
}

std::optional<Pipeline> readStoredSummary(ProfileFiles& files)
{
    std::optional<Pipeline> stored;
    if (!files.readJson(FileKind::SummaryJson, ProfilePart::Pipeline,
                        [&](const Json& json) { stored = pipelineOfSummary(json); }))
        files.read(FileKind::SummaryCsv, ProfilePart::Pipeline, [&](const Path& file) {
            stored = pipelineOfSummary(summaryCsvAsJson(file, files.writer()));
        });
    return stored;
}

/// The summary has the inline operators and their links; the CSV has the types and the exact queues.
Pipeline withQueuesOf(Pipeline summary, const Pipeline& sampled)
{
    summary.samplingInterval = sampled.samplingInterval;
    for (PipelineOperator& op : summary.operators) {
        const PipelineOperator* same = sampled.find(op.id);
        if (!same)
            continue;
        PipelineOperator merged = *same;
        merged.children = op.children;
        merged.parent = op.parent;
        merged.cpuPercent = op.cpuPercent;
        merged.cpuPerWorker = op.cpuPerWorker;
        op = std::move(merged);
    }
    return summary;
}

bool addCpu(Pipeline& pipeline, const std::map<OperatorId, double>& means)
{
    bool complete = true;
    for (PipelineOperator& op : pipeline.operators) {
        if (means.contains(op.id))
            op.setCpu(means.at(op.id));
        else
            complete = false;
    }
    return complete;
}

} // namespace

void readInputPipeline(ProfileFiles& files)
{
    RankWriter& writer = files.writer();
    const auto batchTimes = readQueues(files);
    const auto cpu = readCpuUse(files);

    // MindSpore's derived files fill in only for the raw ones that are missing.
    std::optional<SampledPipeline> read;
    const bool isRaw = files.read(FileKind::PipelineJson, ProfilePart::Pipeline,
                                  [&](const Path& file) { read = readPipelineJson(file, writer); });
    if (!isRaw)
        files.read(FileKind::PipelineCsv, ProfilePart::Pipeline,
                   [&](const Path& file) { read = readPipelineCsv(file, writer); });
    const auto stored = isRaw && batchTimes && !cpu.empty() ? std::nullopt : readStoredSummary(files);
    if (!read && !stored)
        return;
    if (!read) {
        read = {*stored};
    } else if (stored && !isRaw) {
        read->pipeline = withQueuesOf(*stored, read->pipeline);
    } else if (stored && cpu.empty()) {
        for (PipelineOperator& op : read->pipeline.operators) {
            if (const PipelineOperator* same = stored->find(op.id); same && same->cpuPercent)
                op.setCpu(*same->cpuPercent);
        }
    }
    Pipeline& pipeline = read->pipeline;
    pipeline.batchTimes = batchTimes.value_or(stored ? stored->batchTimes : SteadyBatchTimes());
    if (!cpu.empty() && !addCpu(pipeline, cpu))
        files.read(FileKind::CpuUse, {}, [&](const Path& file) { writer.note(kUnmatchedCpu, file); });
    files.store(pipeline);
    files.store(read->depths);
}

} // namespace stepscope::mindspore
