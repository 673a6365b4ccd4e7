#include "importers/ascend/ascend_files.h"

#include "model/core/decimal.h"
#include "model/core/file.h"
#include "model/core/inflater.h"

#include <QRegularExpression>

#include <map>

namespace stepscope {

std::optional<int> rankOrDevice(std::optional<std::int64_t> number)
{
    return number >= 0 && std::in_range<int>(*number) ? std::optional(int(*number)) : std::nullopt;
}

AscendFileName classifyAscendFile(const Path& file)
{
    using enum AscendFile;
    static const std::map<std::string_view, AscendFile> kPlain = {
        {"trace_view.json", Timeline},
        {"kernel_details.csv", Kernels},
        {"step_trace_time.csv", Steps},
        {"analysis.db", Analysis},
        {"communication.json", Communication},
        {"communication_matrix.json", Matrix},
        {"memory_record.csv", MemoryLevels},
        {"operator_memory.csv", Allocations},
        {"npu_module_mem.csv", ComponentLevels},
        {"static_op_mem.csv", PlannedMemory},
        {"profiler_info.json", Description},
        {"profiler_metadata.json", Description},
        {"ascend_pytorch_profiler.db", EventDatabase},
        {"ascend_mindspore_profiler.db", EventDatabase},
        {"cluster_step_trace_time.csv", ClusterSteps},
        {"cluster_communication.json", ClusterCommunication},
        {"cluster_communication_matrix.json", ClusterMatrix},
        {"communication_group.json", ClusterGroups},
        {"cluster_analysis.db", ClusterDatabase}};
    static const std::map<std::string_view, AscendFile> kStamped = {{"msprof.json", Timeline},
                                                                    {"msprof.db", EventDatabase},
                                                                    {"op_summary.csv", Kernels},
                                                                    {"op_statistic.csv", Statistics},
                                                                    {"memory_record.csv", MemoryLevels},
                                                                    {"operator_memory.csv", Allocations},
                                                                    {"npu_module_mem.csv", ComponentLevels},
                                                                    {"static_op_mem.csv", PlannedMemory}};
    static const QRegularExpression numbered(
        QStringLiteral(R"(^([a-z_]+?)(?:_slice_\d+)?_(\d+)(?:_\d+_(\d+))?(\.json|\.csv|\.db)$)"));
    constexpr std::size_t kShortestStamp = 10;

    const std::string name = lowerCase(withoutCompressionEnding(file.filename()).native());
    if (const auto plain = kPlain.find(name); plain != kPlain.end())
        return {plain->second};
    if (name.starts_with("info.json.") && parseInteger(name.substr(name.rfind('.') + 1)))
        return {DeviceDescription};
    const auto match = numbered.match(toQString(name));
    if (!match.hasMatch())
        return {};
    const std::string bare = (match.captured(1) + match.captured(4)).toStdString();
    const std::string digits = match.captured(2).toStdString();
    if (match.capturedLength(3) > 0)
        return bare == "msprof.json" ? AscendFileName{Timeline,
                                                      {},
                                                      rankOrDevice(parseInteger(digits)),
                                                      match.captured(3).toLongLong()}
                                     : AscendFileName();
    if (const auto stamped = kStamped.find(bare);
        stamped != kStamped.end() && digits.size() >= kShortestStamp)
        return {stamped->second, digits};
    if (const auto plain = kPlain.find(bare);
        plain != kPlain.end() && (plain->second == Description || plain->second == EventDatabase))
        return {plain->second, {}, rankOrDevice(parseInteger(digits))};
    return {};
}

AscendFile kindByContent(std::string_view head)
{
    if (head.starts_with("SQLite format 3"))
        return AscendFile::EventDatabase;
    const std::string lower = lowerCase(head);
    const bool isTable = (lower.contains("op name") && lower.contains("task start time(us)")) ||
                         (lower.contains("accelerator core") && lower.contains("start time(us)"));
    return isTable ? AscendFile::Kernels : AscendFile::None;
}

std::vector<Path> filesOfKind(const Source& source, AscendFile kind)
{
    if (source.files == std::vector{source.location})
        return kindByContent(inflatedHead(source.location, Sighting::kHeadBytes)) == kind
                   ? source.files
                   : std::vector<Path>();
    std::vector<Path> files;
    std::ranges::copy_if(source.files, std::back_inserter(files),
                         [kind](const Path& file) { return classifyAscendFile(file).kind == kind; });
    // A file beside its own compressed copy counts once.
    const std::vector<Path> all = files;
    std::erase_if(files, [&](const Path& file) {
        const Path plain = withoutCompressionEnding(file);
        return plain != file && std::ranges::contains(all, plain);
    });
    return files;
}

std::string DeviceChoice::partFor(int device, const std::set<int>& devices)
{
    std::string part = std::to_string(device);
    for (const int other : devices)
        part += other == device ? "" : "," + std::to_string(other);
    return part;
}

DeviceChoice DeviceChoice::of(const Source& source)
{
    DeviceChoice choice;
    for (const QString& number : toQString(source.part).split(u',', Qt::SkipEmptyParts)) {
        if (choice.device)
            choice.others.push_back(number.toInt());
        else
            choice.device = number.toInt();
    }
    return choice;
}

} // namespace stepscope
