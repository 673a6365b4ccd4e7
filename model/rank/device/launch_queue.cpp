#include "model/rank/device/launch_queue.h"

#include "model/store/rank.h"

namespace stepscope {

std::vector<LaunchCounters> launchCounters(const Rank& rank)
{
    if (rank.summary().basis != KernelBasis::Device)
        return {};
    const auto table = rank.kernels();
    const auto tracks = rank.tracks();
    StreamNumbers numbers(*table, *tracks);
    std::vector<LaunchCounters> counters;
    std::vector<StreamLaunches> launches;
    for (const Kernel& kernel : table->kernels) {
        if (kernel.launchStart == kNoTime)
            continue;
        const std::uint32_t number = numbers.of(kernel);
        if (number == counters.size()) {
            counters.push_back({numbers.names[number], kernel.track});
            launches.emplace_back();
        }
        launches[number].add(kernel);
        counters[number].launchDelay.push_back({kernel.start, double(launches[number].delays.back()) / 1000});
    }
    for (std::size_t number = 0; number < counters.size(); ++number) {
        launches[number].forEachDepth([&](Nanos time, std::int64_t depth) {
            counters[number].queueDepth.push_back({time, double(depth)});
        });
    }
    return counters;
}

} // namespace stepscope
