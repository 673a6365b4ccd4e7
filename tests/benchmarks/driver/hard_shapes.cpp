#include "resources/demo/noise.h"
#include "resources/demo/trace_events.h"
#include "tests/benchmarks/driver/generators.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace stepscope::bench {
namespace {

namespace fs = std::filesystem;
using demo::Nanos;
using demo::scramble;
using demo::TraceEvents;

constexpr Nanos origin = 1'740'830'400'000'000'000;
constexpr Nanos slot = 20'000;

/// Calls `write(events, index)` with rising indices until the trace is `bytes` large.
template <typename Write>
void fillTrace(const fs::path& folder, std::int64_t bytes, Write write)
{
    demo::TextFile file(folder / "trace.json");
    TraceEvents events(file, {",\n"});
    file << "{\"traceEvents\":[\n";
    for (std::uint64_t index = 0; file.size() < bytes && write(events, index); ++index) {
    }
    file << "\n]}\n";
    file.close();
}

/// An irregular stretch within the time slot of that number.
demo::Span spanIn(std::uint64_t number)
{
    const std::uint64_t random = scramble({number});
    const Nanos start = origin + Nanos(number) * slot + Nanos(random % 4000);
    return {start, start + 1000 + Nanos((random >> 32) % 14'000)};
}

/// One of 200 operators, on the given one of `tracks` threads.
bool writeOperator(TraceEvents& events, std::uint64_t index, std::uint64_t tracks)
{
    const auto track = std::int64_t(index % tracks);
    events.slice("work", "operator_" + std::to_string(scramble({index, 1}) % 200),
                 {100 + track / 64, 1000 + track}, spanIn(index / tracks))
        << R"("index":)" << index << "}}";
    return true;
}

} // namespace

void makeDistinctTrace(const fs::path& folder, std::int64_t bytes)
{
    fillTrace(folder, bytes, [](TraceEvents& events, std::uint64_t index) {
        const std::uint64_t key = scramble({index % 10 == 0 ? 0 : index, 2}); // Nine names in ten are new.
        events.slice("work", "triton_fused_" + std::to_string(key), {100, 1000 + std::int64_t(index % 8)},
                     spanIn(index / 8))
            << R"("request":")" << std::to_string(scramble({index, 3})) << R"(","shape":[)" << key % 8192
            << "," << (key >> 20) % 8192 << R"(],"loss":)" << demo::wobble(index) << "}}";
        return true;
    });
}

void makeShuffledTrace(const fs::path& folder, std::int64_t bytes)
{
    constexpr int bytesPerEvent = 131;
    std::vector<std::uint32_t> order(bytes / bytesPerEvent);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, std::mt19937_64(1));
    fillTrace(folder, bytes, [&order](TraceEvents& events, std::uint64_t index) {
        return index < order.size() && writeOperator(events, order[index], 8);
    });
}

void makeManyTracks(const fs::path& folder, std::int64_t bytes)
{
    fillTrace(folder, bytes,
              [](TraceEvents& events, std::uint64_t index) { return writeOperator(events, index, 5000); });
}

void makeOneTrack(const fs::path& folder, std::int64_t bytes)
{
    fillTrace(folder, bytes,
              [](TraceEvents& events, std::uint64_t index) { return writeOperator(events, index, 1); });
}

void makeDeepStacks(const fs::path& folder, std::int64_t bytes)
{
    // Stacks of 100 to 1,000 frames, which share their outer frames as a program's do.
    fillTrace(folder, bytes, [](TraceEvents& events, std::uint64_t stack) {
        constexpr Nanos length = 3'000'000;
        const Nanos start = origin + Nanos(stack) * length;
        const std::uint64_t depths = 100 + scramble({stack}) % 901;
        for (std::uint64_t depth = 0; depth < depths; ++depth) {
            const std::uint64_t function = scramble({depth, stack % (1 + depth / 50)}) % 3000;
            const Nanos inset = Nanos(depth) * 1000;
            events.slice("python_function",
                         "model/block_" + std::to_string(function / 30) + ".py(" + std::to_string(function) +
                             "): forward",
                         {100, 100}, {start + inset, start + length - inset - 1000})
                << R"("Python id":)" << stack * 1000 + depth << "}}";
        }
        return true;
    });
}

} // namespace stepscope::bench
