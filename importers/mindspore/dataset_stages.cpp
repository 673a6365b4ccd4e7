#include "importers/mindspore/profile_files.h"
#include "model/rank/pipeline/pipeline.h"
#include "model/store/arguments.h"
#include "model/store/scan.h"

#include <QCoreApplication>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace stepscope::mindspore {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr NoteKind kOddDatasetEvent{
    "odd-dataset-event",
    QT_TRANSLATE_NOOP(
        "Notes", "Events that are not named Dataset::operation::stage are not among the dataset stages.")};

DatasetStages readDatasetCsv(const Path& file, RankWriter& writer)
{
    TableReader table(file, writer, {.knownColumns = {"Occurrences"}});
    const std::size_t operation = table.requiredColumn({"Operation"});
    const std::size_t stage = table.requiredColumn({"Stage"});
    const std::size_t occurrences = table.requiredColumn({"Occurrences"});
    const std::size_t mean = table.requiredColumn({"Avg. time (us)"});
    const ColumnIndex customInfo = table.column({"Custom Info"});
    DatasetStages stages;
    table.forEachRow([&](const TableRow& row) {
        const auto count = row.integer(occurrences);
        const auto nanos = row.microseconds(mean);
        if (count < 0 || nanos < 0 || double(*count) * double(*nanos) > double(kLatestTime) / 2)
            return row.reject();
        stages.all.push_back({std::string(row.text(operation)), std::string(row.text(stage)),
                              std::string(row.text(customInfo)), *count, double(*nanos) / 1000});
    });
    return stages;
}

/// A plain value as Python prints it.
std::string pythonText(const OrderedJson& value)
{
    if (value.is_null())
        return "None";
    if (value.is_boolean())
        return value.get<bool>() ? "True" : "False";
    if (!value.is_string())
        return value.dump();
    const auto& text = value.get_ref<const std::string&>();
    const char quote = text.contains("'") && !text.contains("\"") ? '"' : '\'';
    std::string quoted(1, quote);
    for (const char character : text) {
        if (character == quote || character == '\\')
            quoted += '\\';
        quoted += character;
    }
    return quoted + quote;
}

std::string customInfoOf(const std::string& arguments)
{
    const auto json = OrderedJson::parse(arguments, nullptr, false);
    const auto info = json.find("custom_info");
    if (info == json.end())
        return {};
    if (!info->is_object())
        return info->is_string() ? info->get<std::string>() : pythonText(*info);
    std::string text = "{";
    for (const auto& [key, value] : info->items())
        text += (text.size() > 1 ? ", " : "") + pythonText(key) + ": " + pythonText(value);
    return text + '}';
}

/// In file order.
std::vector<Slice> datasetSlices(RankWriter& writer)
{
    std::vector<char> wanted;
    for (LabelId id = 0; id < writer.labels().size(); ++id) {
        const std::string_view name = writer.labels().names[id];
        wanted.push_back(name == "Dataset" || name.starts_with("Dataset::") ? 1 : 0);
    }
    std::vector<Slice> slices;
    if (!std::ranges::contains(wanted, 1))
        return slices;
    for (const Track& track : writer.tracks().all) {
        if (track.kind != TrackKind::Thread)
            continue;
        scanBlocks(writer.rank(), track, kAllTime, writer.context().stop, [&](std::span<const Slice> block) {
            std::ranges::copy_if(block, std::back_inserter(slices), [&wanted](const Slice& slice) {
                return wanted[slice.label] != 0 && slice.duration > 0;
            });
        });
    }
    std::ranges::sort(slices, {}, &Slice::id);
    return slices;
}

DatasetStages stagesOfTrace(RankWriter& writer)
{
    DatasetStages stages;
    std::vector<double> totals;
    std::map<std::pair<std::string, std::string>, std::size_t> indexByNameAndInfo;
    std::map<std::string, std::string> infoByArguments;
    ArgumentReader arguments(writer.rank());
    for (const Slice& slice : datasetSlices(writer)) {
        const std::string name(writer.labels().names[slice.label]);
        const QStringList parts = toQString(name).split(QStringLiteral("::"));
        if (parts.size() != 3) {
            writer.note(kOddDatasetEvent, "trace_view.json");
            continue;
        }
        const auto [info, isNewInfo] = infoByArguments.try_emplace(arguments.json(slice.id));
        if (isNewInfo)
            info->second = customInfoOf(info->first);
        const auto [entry, isNew] = indexByNameAndInfo.try_emplace({name, info->second}, totals.size());
        if (isNew) {
            stages.all.push_back({parts[1].toStdString(), parts[2].toStdString(), info->second});
            totals.push_back(0);
        }
        ++stages.all[entry->second].count;
        totals[entry->second] += double(slice.duration) / 1000;
    }
    for (std::size_t index = 0; index < totals.size(); ++index)
        stages.all[index].meanMicroseconds = roundTo(totals[index] / double(stages.all[index].count), 2);
    return stages;
}

} // namespace

void readDatasetStages(ProfileFiles& files)
{
    RankWriter& writer = files.writer();
    if (!files.has(FileKind::Dataset) && writer.rank().result<DatasetStages>())
        return;
    DatasetStages stages;
    if (!files.read(FileKind::Dataset, {}, [&](const Path& file) { stages = readDatasetCsv(file, writer); }))
        stages = stagesOfTrace(writer);
    if (!stages.all.empty())
        files.store(stages);
}

} // namespace stepscope::mindspore
