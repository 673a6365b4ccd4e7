#include "tests/benchmarks/driver/inputs.h"

#include "tests/benchmarks/driver/process.h"

#include <algorithm>
#include <array>
#include <iostream>

namespace stepscope::bench {

namespace fs = std::filesystem;

std::span<const Recipe> recipes()
{
    // A target that refers to another input's time needs that input to come first.
    static constexpr auto all = std::to_array<Recipe>({
        {"pytorch", "a Kineto trace", makePytorchTrace},
        {"ascend", "an Ascend trace_view.json", makeAscendTrace},
        {"kernels", "an Ascend kernel_details.csv, half the size", makeKernelTable, 0.5},
        {"pytorch-gzip", "the Kineto trace, gzipped", makePytorchTrace, 1, true},
        {"ascend-gzip", "the Ascend trace, gzipped", makeAscendTrace, 1, true},
        {"ascend-run", "eight whole exports with every table, in a pipeline", makeAscendRun},
        {"ascend-database", "an Ascend export as one SQLite file", makeAscendDatabase},
        {"nsight", "an export of Nsight Systems, with a range for each operator", makeNsightExport},
        {"rocpd", "a database of rocprofv3, likewise", makeRocpdDatabase},
        {"perfetto", "a protobuf trace of rocprofv3", makePerfettoTrace},
        {"xplane", "an XPlane of one GPU, at 8% of the size", makeXplane, 0.08},
        {"snapshot", "a memory snapshot, beside Python's pickle.load", makeMemorySnapshot},
        {"ranks", "up to 1,024 Kineto ranks of 1 MB", makeSmallRanks},
        {"mxnet", "MXNet's begin and end pairs", makeMxnetTrace},
        {"onedal", "a oneDAL log, a tenth of the size", makeOnedalLog, 0.1},
        {"mindspore", "a MindSpore run of 100 steps for each megabyte", makeMindsporeSteps},
        {"damaged", "the Kineto trace with a torn event every 10 MB", makeDamagedTrace},
        {"distinct", "mostly distinct names and arguments", makeDistinctTrace},
        {"shuffled", "events in random order", makeShuffledTrace},
        {"many-tracks", "5,000 tracks", makeManyTracks},
        {"deep-stacks", "Python stacks of up to 1,000 frames", makeDeepStacks},
        {"one-track", "every event on one track", makeOneTrack},
        {"pytorch-x10", "the Kineto trace at ten times the size; only when named", makePytorchTrace, 10},
        {"ascend-x10", "the Ascend trace at ten times the size; only when named", makeAscendTrace, 10},
        {"xplane-x4", "the XPlane past 4 GiB; only when named", makeXplane, 4.8},
        {"ranks-x10", "up to 1,024 Kineto ranks of 10 MB; only when named", makeLargeRanks, 10},
    });
    return all;
}

fs::path prepare(const Recipe& recipe, const fs::path& workFolder, int megabytes)
{
    fs::path folder = workFolder / (std::to_string(megabytes) + "MB") / recipe.name;
    if (fs::exists(folder))
        return folder;
    std::cerr << "Making " << folder.string() << "\n";
    const fs::path partial = workFolder / "stepscope-partial";
    fs::remove_all(partial);
    const Usage usage = runInChild([&] {
        recipe.generate(partial, std::int64_t(recipe.scale * megabytes * 1e6));
        if (recipe.gzipped)
            execute({"gzip", "--no-name", largestFile(partial)});
    });
    if (!usage.failure.empty())
        throw std::runtime_error("Cannot make " + folder.string() + ": " + usage.failure);
    fs::create_directories(folder.parent_path());
    fs::rename(partial, folder);
    return folder;
}

std::vector<fs::path> filesOf(const fs::path& path)
{
    if (!fs::is_directory(path))
        return {path};
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
        if (entry.is_regular_file())
            files.push_back(entry.path());
    }
    return files;
}

std::int64_t sizeOnDisk(const fs::path& path)
{
    std::int64_t bytes = 0;
    for (const fs::path& file : filesOf(path))
        bytes += std::int64_t(fs::file_size(file));
    return bytes;
}

fs::path largestFile(const fs::path& path)
{
    const std::vector<fs::path> files = filesOf(path);
    if (files.empty())
        throw std::runtime_error("There is no file in " + path.string());
    return std::ranges::max(files, {}, [](const fs::path& file) { return fs::file_size(file); });
}

} // namespace stepscope::bench
