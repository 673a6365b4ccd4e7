#include "importers/ascend/ascend_finder.h"

#include "importers/ascend/ascend_files.h"
#include "importers/ascend/cluster_summary.h"
#include "importers/support/export_database.h"
#include "importers/support/json_file.h"
#include "importers/support/optional_file.h"
#include "importers/support/table_reader.h"
#include "model/core/decimal.h"
#include "model/store/rank_writer.h"

#include <set>

namespace stepscope {
namespace {

using enum AscendFile;

constexpr std::string_view kOutputFolder = "ASCEND_PROFILER_OUTPUT";
constexpr std::string_view kMsprofOutputFolder = "mindstudio_profiler_output";
constexpr std::string_view kClusterFolder = "cluster_analysis_output";
constexpr std::string_view kDevicePrefix = "device_";

AscendFile kindOf(const Path& file)
{
    return classifyAscendFile(file).kind;
}

std::optional<int> deviceOfFolder(const Path& folder)
{
    const std::string name = folder.filename();
    return name.starts_with(kDevicePrefix) ? rankOrDevice(parseInteger(name.substr(kDevicePrefix.size())))
                                           : std::nullopt;
}

void append(std::vector<Path>& files, const std::vector<Path>& from, AscendFile first, AscendFile last)
{
    std::ranges::copy_if(from, std::back_inserter(files), [&](const Path& file) {
        const AscendFile kind = kindOf(file);
        return first <= kind && kind <= last;
    });
}

/// Other programs write files with the names of the rest.
bool provesAscend(const Path& file)
{
    const AscendFile kind = kindOf(file);
    return kind >= Timeline && kind <= EventDatabase;
}

/// Exporting twice leaves two sets of files.
void keepNewestExport(std::vector<Path>& files)
{
    // The slices of one export may be stamped one after the other.
    std::map<AscendFile, std::string> firstOfNewest;
    for (const Path& file : files) {
        const AscendFileName name = classifyAscendFile(file);
        const std::string text = file.filename();
        if (!text.contains("_slice_") || text.contains("_slice_0_"))
            firstOfNewest[name.kind] = std::max(firstOfNewest[name.kind], name.stamp);
    }
    std::erase_if(files, [&](const Path& file) {
        const AscendFileName name = classifyAscendFile(file);
        return name.stamp < firstOfNewest[name.kind];
    });
}

/// From the smallest file that has a row for each.
std::set<int> devicesIn(const Source& source, bool mayScanKernels)
{
    std::set<int> devices;
    for (const AscendFile kind : {Steps, Statistics, EventDatabase, Kernels}) {
        const std::vector<Path> files = filesOfKind(source, kind);
        if (files.empty() || (kind == Kernels && !mayScanKernels))
            continue;
        const auto failure = readOptionalFile(files.front(), nullptr, [&] {
            if (kind == EventDatabase) {
                ExportDatabase(files.front()).forEach("NPU_INFO", {"id"}, [&](const DatabaseRow& row) {
                    devices.insert(rankOrDevice(row.integer(0)).value_or(-1));
                });
                return;
            }
            RankWriter unheard(nullptr, {});
            TableReader table(files.front(), unheard);
            if (const ColumnIndex column = table.column({"Device_id"}))
                table.forEachRow([&](const TableRow& row) {
                    devices.insert(rankOrDevice(row.integer(column)).value_or(-1));
                });
        });
        if (!failure)
            break;
    }
    devices.erase(-1);
    return devices;
}

std::optional<int> rankOf(const Source& source)
{
    const std::vector<Path> descriptions = filesOfKind(source, Description);
    for (const Path& file : descriptions) {
        if (const auto rank = classifyAscendFile(file).number)
            return rank;
    }
    for (const Path& file : descriptions) {
        const Json json = readOptionalJson(file, nullptr);
        for (const Json* value :
             {&member(json, "rank_id"), &member(member(json, "distributed_args"), "rank")}) {
            if (const auto rank = rankOrDevice(integerOf(*value)))
                return rank;
        }
    }
    std::optional<int> rank;
    for (const Path& file : filesOfKind(source, EventDatabase)) {
        readOptionalFile(file, nullptr, [&] {
            ExportDatabase(file).forEach("RANK_DEVICE_MAP", {"rankId"}, [&](const DatabaseRow& row) {
                rank = rank ? rank : rankOrDevice(row.integer(0));
            });
        });
        rank = rank ? rank : classifyAscendFile(file).number;
    }
    return rank;
}

void addByDevice(Source source, const std::set<int>& devices, std::vector<Source>& sources)
{
    if (devices.size() <= 1) {
        sources.push_back(std::move(source));
        return;
    }
    for (const int device : devices) {
        Source& own = sources.emplace_back(source);
        own.rank = device;
        own.part = DeviceChoice::partFor(device, devices);
    }
}

/// The folders of torch_npu and MindSpore, or their files anywhere.
bool findFrameworkExport(Folder& folder, std::vector<Source>& sources)
{
    const auto output = std::ranges::find(folder.subfolders, folder.path / kOutputFolder);
    const bool hasOutput = output != folder.subfolders.end();
    Source source =
        Source::at(folder.path.filename() == kOutputFolder ? folder.path.parent_path() : folder.path);
    append(source.files, (hasOutput ? Folder::list(*output) : folder).files, Timeline, PlannedMemory);
    if (!hasOutput)
        std::erase_if(source.files, [](const Path& file) {
            const AscendFileName name = classifyAscendFile(file);
            return !name.stamp.empty() || name.iteration;
        });
    const bool isCertain = hasOutput || source.location != folder.path;
    if (isCertain ? source.files.empty() : std::ranges::none_of(source.files, provesAscend))
        return false;
    append(source.files, Folder::list(source.location).files, Description, Description);
    std::erase_if(folder.files, [&](const Path& file) { return std::ranges::contains(source.files, file); });
    source.rank = rankOf(source);
    const std::set<int> devices = devicesIn(source, false);
    addByDevice(std::move(source), devices, sources);
    if (hasOutput) // The others are the raw input of the export.
        folder.subfolders.clear();
    return true;
}

void findMsprofExport(Folder& folder, std::vector<Source>& sources)
{
    Path root = folder.path;
    if (root.filename() == "timeline" && deviceOfFolder(root.parent_path()))
        root = root.parent_path();
    if (root.filename() == kMsprofOutputFolder || deviceOfFolder(root))
        root = root.parent_path();
    std::vector<Path> files;
    append(files, folder.files, Timeline, Statistics);
    for (const Path& subfolder : folder.subfolders) {
        if (subfolder.filename() == kMsprofOutputFolder ||
            (subfolder.filename() == "timeline" && root != folder.path))
            append(files, Folder::list(subfolder).files, Timeline, Statistics);
        else if (deviceOfFolder(subfolder))
            append(files, Folder::list(subfolder / "timeline").files, Timeline, Timeline);
    }
    if (std::ranges::none_of(files, provesAscend))
        return;
    std::erase_if(folder.files, [&](const Path& file) { return std::ranges::contains(files, file); });
    std::erase_if(folder.subfolders, [&](const Path& each) {
        return deviceOfFolder(each) || each.filename() == kMsprofOutputFolder || each.filename() == "host" ||
               (each.filename() == "timeline" && root != folder.path);
    });
    keepNewestExport(files);

    // MindSpore keeps its own files of the same capture in the folder above.
    const Source all =
        Source::at(root.parent_path().filename() == "profiler" ? root.parent_path() : root, files);
    std::set<int> devices;
    for (const Path& file : files) {
        if (const AscendFileName name = classifyAscendFile(file); name.iteration)
            devices.insert(name.number.value_or(0));
    }
    const bool isByDevice = !devices.empty();
    for (const Path& subfolder : isByDevice ? std::vector<Path>() : Folder::list(root).subfolders) {
        if (const auto device = deviceOfFolder(subfolder))
            devices.insert(*device);
    }
    if (devices.empty())
        devices = devicesIn(all, true);
    if (devices.empty())
        sources.push_back(all);
    for (const int device : devices) {
        const Path deviceFolder = root / (std::string(kDevicePrefix) + std::to_string(device));
        Source& own = sources.emplace_back(all);
        std::erase_if(own.files, [&](const Path& file) {
            const AscendFileName name = classifyAscendFile(file);
            return name.iteration && name.number != device;
        });
        append(own.files, Folder::list(deviceFolder).files, DeviceDescription, DeviceDescription);
        own.rank =
            devices.size() == 1 && filesOfKind(own, DeviceDescription).empty() ? rankOf(own) : std::nullopt;
        own.rank = own.rank.value_or(msprofRankOf(deviceFolder));
        own.part = DeviceChoice::partFor(device, isByDevice ? std::set<int>() : devices);
    }
}

void findOwnExports(Folder& folder, std::vector<Source>& sources)
{
    if (!findFrameworkExport(folder, sources))
        findMsprofExport(folder, sources);
}

/// The ranks that have exports of their own, in the folder or at most `depth` levels below it.
void collectRanks(Folder folder, int depth, std::set<std::optional<int>>& ranks)
{
    std::vector<Source> sources;
    findOwnExports(folder, sources);
    for (const Source& source : sources)
        ranks.insert(source.rank);
    for (const Path& subfolder : depth > 0 ? folder.subfolders : std::vector<Path>())
        collectRanks(Folder::list(subfolder), depth - 1, ranks);
}

/// A cluster's summary stands in for the ranks whose own export is not beside it.
void findClusterSummary(Folder& folder, std::vector<Source>& sources)
{
    constexpr int kDeepestRank = 3;
    const bool isBelow = std::erase(folder.subfolders, folder.path / kClusterFolder) > 0;
    Source source = Source::at(isBelow ? folder.path / kClusterFolder : folder.path);
    append(source.files, isBelow ? Folder::list(source.location).files : folder.files, ClusterSteps,
           ClusterDatabase);
    if (std::ranges::all_of(source.files, [](const Path& file) { return kindOf(file) == ClusterGroups; }))
        return;
    std::erase_if(folder.files, [&](const Path& file) { return std::ranges::contains(source.files, file); });
    std::set<std::optional<int>> present;
    collectRanks(folder, kDeepestRank, present);
    if (present.contains(std::nullopt))
        return;
    std::set<int> ranks = ranksOfCluster(source);
    if (ranks.empty() && present.empty()) // Reading it says what is wrong with it.
        ranks.insert(0);
    for (const int rank : ranks) {
        source.rank = rank;
        source.part = std::to_string(rank);
        if (!present.contains(rank))
            sources.push_back(source);
    }
}

} // namespace

int msprofRankOf(const Path& deviceFolder)
{
    const int device = deviceOfFolder(deviceFolder).value_or(0);
    const Json description =
        readOptionalJson(deviceFolder / ("info.json." + std::to_string(device)), nullptr);
    return rankOrDevice(integerOf(member(description, "rank_id"))).value_or(device);
}

void findAscendRanks(Folder& folder, std::vector<Source>& sources)
{
    findClusterSummary(folder, sources);
    findOwnExports(folder, sources);
}

} // namespace stepscope
