#pragma once

#include "resources/demo/job.h"
#include "resources/demo/noise.h"

#include <QtGlobal>

#include <algorithm>

namespace stepscope::test {

/// Seeded draws. STEPSCOPE_TRIALS asks for more of them than a quick run makes.
class Dice {
public:
    static std::uint64_t trials() { return std::max(4, qEnvironmentVariableIntValue("STEPSCOPE_TRIALS")); }

    explicit Dice(std::uint64_t seed) : m_seed(seed) {}
    int between(int least, int most)
    {
        return least + int(demo::scramble({m_seed, ++m_throws}) % (most - least + 1));
    }

    demo::Job job()
    {
        return {.seed = m_seed,
                .tensorParallel = between(1, 2),
                .dataParallel = between(2, 4),
                .ranksPerHost = 2 * between(1, 4),
                .steps = between(4, 8),
                .layers = between(1, 3),
                .noise = 0.01 * between(0, 8),
                .clockOffsets = {0, 1'000'000LL * between(-20, 20)}};
    }

private:
    std::uint64_t m_seed;
    std::uint64_t m_throws = 0;
};

} // namespace stepscope::test
