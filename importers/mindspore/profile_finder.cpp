#include "importers/mindspore/profile_finder.h"

#include "importers/ascend/ascend_finder.h"
#include "importers/mindspore/profile_files.h"
#include "importers/support/text_stream.h"
#include "model/core/platform.h"

#include <algorithm>

namespace stepscope::mindspore {
namespace {

constexpr std::array kRankSubfolders{"FRAMEWORK", "ASCEND_PROFILER_OUTPUT"};

std::optional<FileName> nameOf(const Path& file)
{
    return classify(file.filename().native());
}

bool isPipelineFile(const Path& file)
{
    const auto name = nameOf(file);
    return name && name->kind >= FileKind::SinkQueue && name->kind <= FileKind::Dataset;
}

bool isRankSubfolder(const Path& folder)
{
    return std::ranges::contains(kRankSubfolders, folder.filename());
}

void findInRankFolder(const Folder& folder, std::vector<Source>& sources)
{
    Source source = Source::at(folder.path);
    std::ranges::copy_if(folder.files, std::back_inserter(source.files), [](const Path& file) {
        return nameOf(file) && nameOf(file)->kind == FileKind::Information;
    });
    for (const Path& subfolder : folder.subfolders) {
        if (isRankSubfolder(subfolder))
            std::ranges::copy_if(Folder::list(subfolder).files, std::back_inserter(source.files),
                                 isPipelineFile);
    }

    for (const Path& file : source.files) {
        if (!source.rank)
            source.rank = nameOf(file)->device;
    }
    // With no file of ours, the trace may still hold dataset events.
    if ((folder.path.native().ends_with("_ascend_ms") &&
         std::ranges::contains(folder.subfolders, folder.path / "ASCEND_PROFILER_OUTPUT")) ||
        std::ranges::any_of(source.files, isPipelineFile))
        sources.push_back(std::move(source));
}

/// One step trace per device of an msprof folder; its other files are the Ascend format's.
std::map<int, Path> msprofStepFiles(const Path& folder)
{
    std::map<int, Path> byRank;
    for (const Path& device : Folder::list(folder).subfolders) {
        const std::string name = device.filename();
        std::error_code absent;
        if (!name.starts_with("device_") || !std::filesystem::is_directory(device / "timeline", absent))
            continue;
        const std::vector<Path> files = Folder::list(device / "timeline").files;
        const auto steps = std::ranges::find_if(files, [](const Path& file) {
            return nameOf(file) && nameOf(file)->kind == FileKind::MsprofSteps;
        });
        if (steps != files.end())
            byRank.emplace(msprofRankOf(device), *steps);
    }
    return byRank;
}

bool isMsprofFolder(const Path& folder)
{
    return folder.filename().native().starts_with("PROF_");
}

Path msprofLocation(const Path& folder)
{
    return folder.parent_path().filename() == "profiler" ? folder.parent_path() : folder;
}

/// Other profilers write files of the same names.
bool provesMindspore(const Path& file)
{
    const auto name = nameOf(file);
    if (!name || name->kind == FileKind::Information || name->kind == FileKind::MsprofSteps)
        return false;
    return name->kind != FileKind::Dataset || lowerCase(readHead(file, 1024)).contains("occurrences");
}

std::map<int, Source> takeClassicFiles(Folder& folder)
{
    std::map<int, Source> byDevice;
    if (std::ranges::none_of(folder.files, provesMindspore))
        return byDevice;
    std::vector<Path> shared;
    // In newer versions this timeline is msprof's, which reads as any trace does.
    const auto isOurs = [&](const std::string& name) {
        const auto known = classify(name);
        return known &&
               (known->kind != FileKind::AscendTimeline || !platform::isReadable(folder.path / name) ||
                !readHead(folder.path / name, 64 << 10).contains("\"Ascend Hardware\""));
    };
    for (const Path& file : folder.take(isOurs)) {
        const auto device = nameOf(file)->device;
        (device ? byDevice[*device].files : shared).push_back(file);
    }
    if (byDevice.empty())
        byDevice[0];
    for (auto& [device, source] : byDevice) {
        source.location = isRankSubfolder(folder.path) ? folder.path.parent_path() : folder.path;
        source.rank = device;
        source.part = std::to_string(device);
        source.files.insert(source.files.end(), shared.begin(), shared.end());
    }
    return byDevice;
}

} // namespace

bool isRankFolder(const Path& folder)
{
    return std::ranges::any_of(kRankSubfolders, [&folder](const char* name) {
        std::error_code absent;
        return std::filesystem::is_directory(folder / name, absent);
    });
}

void findProfiles(Folder& folder, std::vector<Source>& sources)
{
    if (!folder.filesWereNamed && isRankFolder(folder.path))
        return findInRankFolder(folder, sources);
    if (!folder.filesWereNamed && isRankSubfolder(folder.path)) {
        folder.take([](const std::string& name) { return isPipelineFile(name); });
        return findInRankFolder(Folder::list(folder.path.parent_path()), sources);
    }

    for (auto& [device, source] : takeClassicFiles(folder))
        sources.push_back(std::move(source));
    if (folder.filesWereNamed)
        return;
    // The Ascend format may keep the search from entering these subfolders.
    std::vector<Path> candidates = folder.subfolders;
    candidates.push_back(folder.path);
    for (const Path& msprof : candidates) {
        if (!isMsprofFolder(msprof) || isRankFolder(msprof.parent_path()))
            continue;
        for (const auto& [rank, file] : msprofStepFiles(msprof))
            sources.push_back(Source::at(msprofLocation(msprof), {file}, rank));
    }
}

} // namespace stepscope::mindspore
