#include "resources/demo/demo.h"

#include "resources/demo/writers.h"

namespace stepscope {

void writeDemo(const std::filesystem::path& folder)
{
    using demo::Cause;
    const demo::Job job{.dataParallel = 8,
                        .ranksPerHost = 4,
                        .steps = 8,
                        .layers = 3,
                        .clockOffsets = {0, 1'800'000},
                        .plants = {{.cause = Cause::SlowRankInput, .share = 0.32, .rank = 5},
                                   {.cause = Cause::ExposedCommunication, .share = 0.045},
                                   {.cause = Cause::SlowUnit, .share = 0.025}}};
    const demo::Simulation simulation(job);
    demo::writeRun(simulation, demo::Format::MindSpore, folder);
    demo::writeMemorySnapshot(simulation.capture(0), folder / "snapshot_rank0.pickle");
}

} // namespace stepscope
