// What one scope costs the thread that runs it, on one and two threads. Exits 1 if a target is missed.
#include <stepscope/recorder.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <string>
#include <thread>
#include <vector>

#include <unistd.h>

namespace recorder = stepscope::recorder;
using Clock = std::chrono::steady_clock;

namespace {

constexpr int burst = 500'000;
constexpr int rounds = 7;
constexpr double allowanceNs = 15;

double threadCpuNs()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return double(time.tv_sec) * 1e9 + double(time.tv_nsec);
}

/// CPU nanoseconds per call, on the slowest thread.
template <typename Work>
double runOnThreads(int threadCount, int calls, Work work)
{
    std::vector<double> costs(threadCount);
    std::vector<std::thread> threads(threadCount);
    for (int thread = 0; thread < threadCount; ++thread) {
        threads[thread] = std::thread([&, thread] {
            const double start = threadCpuNs();
            for (int call = 0; call < calls; ++call)
                work(call);
            costs[thread] = (threadCpuNs() - start) / calls;
        });
    }
    for (std::thread& thread : threads)
        thread.join();
    return *std::max_element(costs.begin(), costs.end());
}

template <typename Work>
double medianCost(int threads, Work work)
{
    std::vector<double> costs;
    for (int round = 0; round < rounds; ++round) {
        costs.push_back(runOnThreads(threads, burst, work));
        recorder::dump();
    }
    std::sort(costs.begin(), costs.end());
    return costs[rounds / 2];
}

const auto twoClockReads = [](int) {
    [[maybe_unused]] const volatile auto elapsed = (Clock::now() - Clock::now()).count();
};
const auto plainScope = [](int) { STEPSCOPE_TASK("benchmark"); };
const auto scopeWithArguments = [](int call) { STEPSCOPE_TASK("benchmark", "call", call, "kind", "text"); };

bool measure(int threads, const std::string& file)
{
    const auto print = [threads](const char* what, double cost) {
        std::printf("%7d  %-44s %7.1f\n", threads, what, cost);
        return cost;
    };
    const double clocks = print("two clock reads", medianCost(threads, twoClockReads));
    print("off", medianCost(threads, plainScope));

    recorder::start({.file = file});
    print("on, first burst, into fresh memory", runOnThreads(threads, burst, plainScope));
    recorder::dump();
    const double on = print("on", medianCost(threads, plainScope));
    print("on, beyond the clock reads (target: 15)", on - clocks);
    bool lossless = recorder::lostEvents() == 0;

    recorder::start({.file = file});
    print("on, with two arguments", medianCost(threads, scopeWithArguments));
    lossless = lossless && recorder::lostEvents() == 0;

    recorder::start({.file = file});
    const auto start = Clock::now();
    runOnThreads(threads, 4 * burst, plainScope);
    recorder::stop();
    const std::chrono::duration<double, std::nano> elapsed = Clock::now() - start;
    print("wall time per event until it is in the file", elapsed.count() / (4.0 * burst * threads));
    return on - clocks <= allowanceNs && lossless && recorder::lostEvents() == 0;
}

} // namespace

int main()
{
    const auto file =
        std::filesystem::temp_directory_path() / ("recorder-benchmark-" + std::to_string(getpid()) + ".json");
    std::printf("Threads  %-44s %7s\n", "Case", "ns");
    bool met = true;
    for (const int threads : {1, 2})
        met = measure(threads, file.string()) && met;
    std::filesystem::remove(file);
    std::puts(met ? "Target met, and no event lost." : "Target MISSED, or events lost.");
    return met ? 0 : 1;
}
