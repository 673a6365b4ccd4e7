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
    demo::writeRun(demo::Simulation(job), demo::Format::MindSpore, folder);
}

} // namespace stepscope
