#include "resources/demo/writers.h"
#include "tests/benchmarks/driver/generators.h"
#include "tests/benchmarks/driver/inputs.h"

#include <algorithm>
#include <fstream>
#include <functional>

namespace stepscope::bench {
namespace {

namespace fs = std::filesystem;
using demo::Job;
using demo::Simulation;

constexpr std::int64_t megabyte = 1'000'000;

/// Writes `job` with as many steps as make each rank `bytes` large, which a trial with one rank tells.
void fill(const fs::path& folder, std::int64_t bytes, Job job,
          const std::function<void(const Simulation&)>& write)
{
    Job trial = job;
    trial.steps = 4;
    trial.captured = {0};
    write(Simulation(trial));
    job.steps = int(std::max<std::int64_t>(1, bytes * trial.steps / sizeOnDisk(folder)));
    fs::remove_all(folder);
    write(Simulation(job));
}

Job oneRankOfLargeModel()
{
    return {.dataParallel = 8, .captured = {0}, .layers = 48};
}

void fillWithRun(const fs::path& folder, std::int64_t bytesPerRank, Job job, demo::Format format)
{
    if (job.dataParallel > 1)
        job.plants = {{.cause = demo::Cause::SlowRankInput, .rank = job.ranks() / 3}};
    fill(folder, bytesPerRank, job,
         [&](const Simulation& simulation) { demo::writeRun(simulation, format, folder); });
}

void makeRanks(const fs::path& folder, std::int64_t bytes, int megabytesPerRank)
{
    const int ranks =
        int(std::clamp<std::int64_t>(bytes * 1024 / 1000 / megabyte / megabytesPerRank, 2, 1024));
    fillWithRun(folder, std::max(megabytesPerRank * megabyte, bytes / ranks),
                {.dataParallel = ranks, .layers = 2 * megabytesPerRank}, demo::Format::Kineto);
}

fs::path exportFolder(const fs::path& folder)
{
    return folder / "rank0_ascend_pt" / "ASCEND_PROFILER_OUTPUT";
}

} // namespace

void makePytorchTrace(const fs::path& folder, std::int64_t bytes)
{
    fill(folder, bytes, oneRankOfLargeModel(), [&](const Simulation& simulation) {
        demo::writeKinetoTrace(simulation.job(), simulation.capture(0), folder / "rank0.pt.trace.json");
    });
}

void makeAscendTrace(const fs::path& folder, std::int64_t bytes)
{
    fill(folder, bytes, oneRankOfLargeModel(), [&](const Simulation& simulation) {
        demo::writeAscendTrace(simulation.capture(0), demo::Format::Ascend,
                               exportFolder(folder) / "trace_view.json");
    });
}

void makeKernelTable(const fs::path& folder, std::int64_t bytes)
{
    fill(folder, bytes, oneRankOfLargeModel(), [&](const Simulation& simulation) {
        demo::writeKernelDetails(simulation.capture(0), exportFolder(folder) / "kernel_details.csv");
    });
}

void makeMemorySnapshot(const fs::path& folder, std::int64_t bytes)
{
    demo::writeMemorySnapshot(Simulation(oneRankOfLargeModel()).capture(0), folder / "snapshot.pickle",
                              bytes);
}

void makeAscendRun(const fs::path& folder, std::int64_t bytes)
{
    const Job job{.tensorParallel = 2, .pipelineParallel = 2, .dataParallel = 2, .layers = 4};
    fillWithRun(folder, bytes / job.ranks(), job, demo::Format::MindSpore);
}

void makeDamagedTrace(const fs::path& folder, std::int64_t bytes)
{
    makePytorchTrace(folder, bytes);
    const fs::path path = largestFile(folder);
    const std::int64_t size = sizeOnDisk(path);
    std::fstream file;
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.open(path, std::ios::in | std::ios::out | std::ios::binary);
    // Events are a line each. Overwriting a line's start tears one, as a log message on the same file would.
    for (std::int64_t offset = std::min(size / 2, 5 * megabyte); offset + 10'000 < size;
         offset += 10 * megabyte) {
        file.seekg(offset).ignore(size, '\n');
        file.seekp(file.tellg()) << R"({"ph":"X","c[W] NCCL timeout)";
    }
    file.close();
}

void makeSmallRanks(const fs::path& folder, std::int64_t bytes)
{
    makeRanks(folder, bytes, 1);
}

void makeLargeRanks(const fs::path& folder, std::int64_t bytes)
{
    makeRanks(folder, bytes, 10);
}

} // namespace stepscope::bench
