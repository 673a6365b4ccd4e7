#include "tests/benchmarks/driver/targets.h"

#include <algorithm>

namespace stepscope::bench {
namespace {

/// The limits for one piece of work; 0 sets none.
struct Target {
    std::vector<std::string> inputs;
    std::string work;
    double milliseconds = 0;  ///< On the reference machine.
    double timesBaseline = 0; ///< Time per byte, against the baseline's.
    std::string peer;
    double timesPeer = 0; ///< Time per byte, against the same work on the input `peer`.
    double peakMegabytes = 0;
    double indexShare = 0;
    std::string rival; ///< Other work on the same input, of whose time and memory it may take a fifth.
};

const std::vector<Target>& targets()
{
    static const std::vector<std::string> traces{"pytorch", "ascend"};
    static const std::vector<std::string> clusters{"ranks", "ranks-x10"};
    static const std::vector<Target> all{
        {.inputs = traces,
         .work = "import",
         .timesBaseline = 1 / 3.0,
         .peakMegabytes = 300,
         .indexShare = 0.15},
        {.inputs = traces, .work = "summary", .milliseconds = 100},
        {.inputs = traces, .work = "operators", .milliseconds = 30},
        {.inputs = traces, .work = "call-tree", .milliseconds = 300},
        // These three are set for a baseline of 2.4 s, at 100, 100 and 1,000 ms.
        {.inputs = traces, .work = "device-operators", .milliseconds = 167},
        {.inputs = traces, .work = "modules", .milliseconds = 167},
        {.inputs = clusters, .work = "what-if", .milliseconds = 1667},
        {.inputs = {"nsight", "rocpd", "perfetto"},
         .work = "import",
         .timesBaseline = 1,
         .peakMegabytes = 400},
        {.inputs = {"xplane"}, .work = "import", .milliseconds = 500}, // 300 ms for a baseline of 2.4 s.
        {.inputs = {"xplane-x4"}, .work = "import", .peakMegabytes = 1000},
        {.inputs = {"snapshot"}, .work = "import", .rival = "pickle.load"},
        {.inputs = traces, .work = "sql", .milliseconds = 100},
        {.inputs = {"pytorch-gzip", "ascend-gzip"}, .work = "import", .timesBaseline = 0.5},
        {.inputs = {"kernels"}, .work = "import", .timesBaseline = 1}, // Half the bytes in half the time.
        {.inputs = {"kernels"}, .work = "sort", .milliseconds = 300},
        {.inputs = {"kernels"}, .work = "filter", .milliseconds = 300},
        {.inputs = {"kernels"}, .work = "compute-detail", .milliseconds = 2000},
        {.inputs = {"pytorch-x10"},
         .work = "import",
         .peer = "pytorch",
         .timesPeer = 1.1,
         .peakMegabytes = 1000},
        {.inputs = {"ascend-x10"},
         .work = "import",
         .peer = "ascend",
         .timesPeer = 1.1,
         .peakMegabytes = 1000},
        {.inputs = {"ranks-x10"}, .work = "import", .peer = "pytorch", .timesPeer = 1},
        {.inputs = clusters, .work = "findings", .milliseconds = 1000, .peakMegabytes = 500},
    };
    return all;
}

/// How much slower this machine is than the reference, on which the baseline reads a gigabyte in 4 s.
double slowness(const Result& baseline)
{
    return baseline.secondsPerGigabyte() / 4;
}

/// The most seconds that the larger input may take. Sorting and cache misses may double the time per byte,
/// and short times are mostly noise.
double linearLimit(double smallSeconds, std::int64_t smallBytes, std::int64_t largeBytes)
{
    return std::max(0.25, 2 * smallSeconds * double(largeBytes) / double(smallBytes));
}

} // namespace

std::vector<Check> checksFor(const Result& result, const std::optional<Result>& baseline,
                             const std::vector<Result>& earlier)
{
    const auto target = std::ranges::find_if(targets(), [&result](const Target& candidate) {
        return candidate.work == result.work && std::ranges::contains(candidate.inputs, result.input);
    });
    std::vector<Check> checks;
    const auto smaller = std::find_if(earlier.rbegin(), earlier.rend(), [&result](const Result& other) {
        return other.input == result.input && other.work == result.work;
    });
    if (smaller != earlier.rend())
        checks.push_back({result.usage.wallSeconds,
                          linearLimit(smaller->usage.wallSeconds, smaller->inputBytes, result.inputBytes),
                          "s for growth"});
    if (target == targets().end() || !result.isFullSize)
        return checks;
    const auto check = [&checks](double value, double limit, const char* unit) {
        if (limit > 0)
            checks.push_back({value, limit, unit});
    };
    const double seconds = result.usage.wallSeconds;
    const double gigabytes = double(result.inputBytes) / 1e9;
    if (baseline) {
        check(seconds, target->milliseconds / 1000 * slowness(*baseline), "s");
        check(seconds, target->timesBaseline * baseline->secondsPerGigabyte() * gigabytes, "s");
    }
    for (const Result& other : earlier) {
        if (other.isFullSize && other.input == target->peer && other.work == result.work)
            check(seconds, target->timesPeer * other.secondsPerGigabyte() * gigabytes, "s");
        if (other.isFullSize && other.input == result.input && other.work == target->rival) {
            check(seconds, other.usage.wallSeconds / 5, "s");
            check(double(result.usage.peakBytes) / 1e6, double(other.usage.peakBytes) / 5e6, "MB peak");
        }
    }
    check(double(result.usage.peakBytes) / 1e6, target->peakMegabytes, "MB peak");
    check(double(result.indexBytes.value_or(0)) / 1e6, target->indexShare * gigabytes * 1000, "MB index");
    return checks;
}

std::vector<Check> checksFor(const Reading& reading, const std::optional<Result>& baseline,
                             std::span<const Reading> earlier)
{
    std::vector<Check> checks;
    const auto smaller = std::find_if(earlier.rbegin(), earlier.rend(), [&reading](const Reading& other) {
        return other.input == reading.input && other.name == reading.name;
    });
    if (reading.unit == "ms" && smaller != earlier.rend())
        checks.push_back({reading.value / 1000,
                          linearLimit(smaller->value / 1000, smaller->inputBytes, reading.inputBytes),
                          "s for growth"});
    const bool isTime = reading.unit == "ms" || reading.unit == "s";
    if (reading.limit && reading.isFullSize && (!isTime || baseline))
        checks.push_back({reading.value, *reading.limit * (isTime ? slowness(*baseline) : 1), reading.unit});
    return checks;
}

} // namespace stepscope::bench
