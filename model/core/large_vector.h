#pragma once

#include "model/core/platform.h"

#include <cstddef>
#include <vector>

namespace stepscope {

/// As reserve(), for tens of megabytes. Pages that are never touched cost nothing.
template <typename T>
void reserveLarge(std::vector<T>& values, std::size_t capacity)
{
    if (capacity <= values.capacity())
        return;
    std::vector<T> larger;
    larger.reserve(capacity);
    platform::preferHugePages(larger.data(), capacity * sizeof(T));
    larger.assign(values.begin(), values.end());
    values.swap(larger);
}

/// Makes room for `more` values, growing by doubling.
template <typename T>
void growLarge(std::vector<T>& values, std::size_t more)
{
    if (values.size() + more > values.capacity())
        reserveLarge(values, 2 * (values.size() + more));
}

} // namespace stepscope
