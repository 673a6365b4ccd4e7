#include "importers/mindspore/queue_files.h"

#include "importers/support/json_file.h"
#include "importers/support/lines.h"
#include "model/core/bad_content.h"
#include "model/core/decimal.h"

#include <QCoreApplication>

#include <algorithm>

namespace stepscope::mindspore {
namespace {

constexpr NoteKind kBadLine{"bad-line",
                            QT_TRANSLATE_NOOP("Notes", "Lines that could not be read were left out.")};
constexpr NoteKind kNoOperatorCpu{
    "no-operator-cpu",
    QT_TRANSLATE_NOOP(
        "Notes",
        "The core count or the operators' samples are missing, so the operators' CPU use is unknown.")};

using Words = std::vector<std::string_view>;

/// `read` returns false for a line that it cannot use. A file with no other lines is an Error.
void forEachRecord(const Path& file, RankWriter& writer, const std::function<bool(const Words&)>& read)
{
    TextStream stream(file, &writer.context());
    Words words;
    std::vector<std::uint64_t> badOffsets;
    bool anyGood = false;
    forEachLine(stream, kWholeText, [&](std::string_view line, std::uint64_t offset) {
        words.clear();
        for (std::size_t at = 0; (at = line.find_first_not_of(" \t", at)) != line.npos;) {
            words.push_back(line.substr(at, line.find_first_of(" \t", at) - at));
            at += words.back().size();
        }
        if (read(words))
            anyGood = true;
        else
            badOffsets.push_back(offset);
        return true;
    });
    stream.noteDamage(writer);
    if (badOffsets.empty())
        return;
    if (!anyGood)
        throw BadContent(QCoreApplication::translate(
            "MindSpore", "No line is a queue record: four or five values apart by spaces."));
    writer.note(kBadLine, file, badOffsets.front(), badOffsets.size());
}

/// Lines are `type extra batch value [milliseconds]`.
void readHostQueue(const Path& file, RankWriter& writer, Queues& queues, QueueSeries& series)
{
    std::uint64_t full = 0;
    std::optional<std::int64_t> capacity;
    const std::array timings{&series.get, &series.push, &series.batch};
    forEachRecord(file, writer, [&](const Words& words) {
        if (words.size() != 4 && words.size() != 5)
            return false;
        const bool isDepth = words[0] == "1";
        const auto extra = parseInteger(words[1]);
        const auto batch = parseInteger(words[2]);
        const auto value = parseScaled(words[3], isDepth ? 0 : 6);
        const auto time = words.size() == 5 ? parseScaled(words[4], 6) : kNoTime;
        if (extra < 0 || !batch || value < 0 || !time || !(isDepth || (words[0] == "0" && extra <= 2)))
            return false;
        (isDepth ? series.hostDepth : *timings[std::size_t(*extra)]).push_back({*batch, *value, *time});
        if (isDepth) {
            full += value == extra ? 1 : 0;
            capacity = std::max(capacity, extra);
        }
        return true;
    });
    for (auto* each : {&series.hostDepth, &series.get, &series.push, &series.batch})
        std::ranges::stable_sort(*each, {}, &BatchValue::batch);
    queues.host = countDepths(series.hostDepth);
    queues.host->full = full;
    queues.host->capacity = capacity;
    queues.meanGet = meanValue(series.get);
    queues.meanPush = meanValue(series.push);
    queues.meanBatch = meanValue(series.batch);
}

/// Lines are `name start end [depth]`. The times are nanoseconds once multiplied by 10^decimals.
void readDeviceQueue(const Path& file, int decimals, RankWriter& writer, Queues& queues, QueueSeries& series)
{
    forEachRecord(file, writer, [&](const Words& words) {
        if (words.size() < 3)
            return false;
        const auto start = parseScaled(words[1], decimals);
        const auto end = parseScaled(words[2], decimals);
        if (!words[0].starts_with("GetNext"))
            return start.has_value();
        const auto depth = words.size() > 3 ? parseInteger(words[3]) : std::nullopt;
        if (start < 0 || end < start || (words.size() > 3 && depth < 0))
            return false;
        const std::int64_t batch = std::ssize(series.getNext) + 1;
        series.getNext.push_back({batch, *end - *start});
        if (depth)
            series.deviceDepth.push_back({batch, *depth});
        return true;
    });
    if (!series.getNext.empty())
        queues.device = countDepths(series.deviceDepth);
    queues.meanGetNext = meanValue(series.getNext);
}

CpuSeries seriesOf(const Json& samples)
{
    CpuSeries series;
    for (const Json& sample : samples) {
        const auto value = realOf(sample);
        if (!value || std::abs(*value) > 9e12)
            throw BadContent(
                QCoreApplication::translate("MindSpore", "A CPU sample is not a usable number."));
        series.push_back(*value);
    }
    return series;
}

CpuUse::Split splitOf(const Json& metrics)
{
    return {seriesOf(member(metrics, "user_utilization")), seriesOf(member(metrics, "sys_utilization"))};
}

CpuUse parseCpuUse(const Path& file, RankWriter& writer)
{
    const Json json = readJson(file, &writer);
    CpuUse use{integerOf(member(json, "cpu_processor_num")), realOf(member(json, "sampling_interval"))};
    for (const double milliseconds : seriesOf(member(json, "time_stamp")))
        use.times.push_back(Nanos(milliseconds) * 1'000'000);
    const Json& host = member(json, "device_info");
    use.host = splitOf(host);
    use.io = seriesOf(member(host, "io_utilization"));
    use.idle = seriesOf(member(host, "idle_utilization"));
    use.contextSwitches = seriesOf(member(host, "context_switch_count"));
    use.runnable =
        seriesOf(member(host, host.contains("runnable_process") ? "runnable_process" : "runable_processes"));
    use.process = splitOf(member(json, "process_info"));

    const Json& operators = member(json, "op_info");
    if (!use.cores || operators.empty() || std::ranges::any_of(operators, &Json::empty)) {
        writer.note(kNoOperatorCpu, file);
        return use;
    }
    for (const Json& op : operators) {
        const auto id = integerOf(member(op, "op_id"));
        if (id >= 0 && member(op, "metrics").is_object())
            use.operators[*id] = splitOf(member(op, "metrics"));
    }
    return use;
}

} // namespace

std::optional<SteadyBatchTimes> readQueues(ProfileFiles& files)
{
    RankWriter& writer = files.writer();
    const bool feeds = files.has(FileKind::FeedQueue) && !files.has(FileKind::SinkQueue);
    const bool onAscend = files.has(FileKind::AscendGetNext);
    Queues queues{feeds ? FeedMode::Feed : FeedMode::Sink};
    QueueSeries series;
    files.read(feeds ? FileKind::FeedQueue : FileKind::SinkQueue, ProfilePart::Queues,
               [&](const Path& file) { readHostQueue(file, writer, queues, series); });
    files.read(onAscend ? FileKind::AscendGetNext : FileKind::GpuGetNext, ProfilePart::Queues,
               [&](const Path& file) { readDeviceQueue(file, onAscend ? 3 : 0, writer, queues, series); });
    if (queues.host || queues.device) {
        files.store(queues);
        files.store(series);
    }
    return queues.host ? std::optional(steadyBatchTimes(series, queues.mode)) : std::nullopt;
}

std::map<OperatorId, double> readCpuUse(ProfileFiles& files)
{
    std::map<OperatorId, double> means;
    files.read(FileKind::CpuUse, {}, [&](const Path& file) {
        const CpuUse use = parseCpuUse(file, files.writer());
        files.store(use);
        if (const auto load = hostLoadOf(use))
            files.store(*load);
        for (const auto& [id, split] : use.operators)
            means[id] = meanOf(split.sum()).value_or(0);
    });
    return means;
}

} // namespace stepscope::mindspore
