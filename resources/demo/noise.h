#pragma once

#include <cstdint>
#include <initializer_list>

namespace stepscope::demo {

/// SplitMix64 over the keys. Noise is a function of where it applies, not of the order of drawing, so a
/// rank can be replayed alone and a job keeps its noise when a plant is taken away.
constexpr std::uint64_t scramble(std::initializer_list<std::uint64_t> keys)
{
    std::uint64_t state = 0;
    for (const std::uint64_t key : keys) {
        state += key + 0x9e3779b97f4a7c15;
        state = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9;
        state = (state ^ (state >> 27)) * 0x94d049bb133111eb;
        state ^= state >> 31;
    }
    return state;
}

/// A value in [-1, 1) that is the same for the same keys.
template <typename... Keys>
constexpr double wobble(Keys... keys)
{
    return double(scramble({std::uint64_t(keys)...}) >> 11) * 0x1p-52 - 1;
}

} // namespace stepscope::demo
