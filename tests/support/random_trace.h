#pragma once

#include "model/core/decimal.h"
#include "model/core/time.h"

#include <random>
#include <string>

namespace stepscope::test {

/// A trace of one thread with bursts and silences of every size, nested slices, recursion, slices of zero
/// length and some that overlap without nesting, and beside it a counter. Its clock is far from zero.
inline std::string randomTrace(unsigned seed, int outermostSlices)
{
    std::mt19937_64 random(seed);
    const auto below = [&](Nanos limit) { return Nanos(random() % std::uint64_t(limit)); };
    std::string json = "[";
    const auto open = [&](const char* phase, const std::string& name, Nanos time) {
        json += std::string(R"({"pid":1,"tid":1,"ph":")") + phase + R"(","name":")" + name + R"(","ts":)";
        appendScaled(json, time, 3);
    };
    const auto addSlice = [&](const std::string& name, Nanos start, Nanos duration) {
        open("X", name, start);
        json += R"(,"dur":)";
        appendScaled(json, duration, 3);
        json += "},\n";
    };

    const Nanos begin = 1'700'000'000'000'000'000;
    Nanos time = begin;
    for (int index = 0; index < outermostSlices; ++index) {
        time += below(4000) == 0 ? below(Nanos(1) << below(34)) : below(3) * below(200);
        const Nanos duration = below(5000) == 0 ? below(50'000'000) : below(900);
        addSlice(below(9000) == 0 ? "rare" : "op" + std::to_string(below(7)), time, duration);
        if (below(2) == 0) {
            const Nanos offset = below(duration + 1);
            addSlice("op" + std::to_string(below(7)), time + offset,
                     below(duration - offset + 1) + (below(20) == 0 ? 700 : 0));
        }
        open("C", "level", time);
        json += R"(,"args":{"value":)" + std::to_string(below(20'000) == 0 ? 1'000'000 : below(1000) - 200) +
                "}},\n";
        time += duration;
    }
    addSlice("main", begin - 10, time - begin + 1000);
    addSlice("first half", begin - 5, (time - begin) / 2);
    return json;
}

} // namespace stepscope::test
