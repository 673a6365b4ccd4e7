#pragma once

#include "model/core/platform.h"

#include <cstddef>
#include <type_traits>
#include <vector>

namespace stepscope {

/// As reserve() of a vector or string, for tens of megabytes. Pages that are never touched cost nothing.
template <typename Values>
void reserveLarge(Values& values, std::size_t capacity)
{
    if (capacity <= values.capacity())
        return;
    Values larger;
    larger.reserve(capacity);
    platform::preferHugePages(larger.data(), capacity * sizeof(typename Values::value_type));
    larger.insert(larger.end(), values.data(), values.data() + values.size());
    values.swap(larger);
}

/// Makes room for `more` values. Each move touches fresh pages, so below a gigabyte it grows fourfold.
template <typename Values>
void growLarge(Values& values, std::size_t more)
{
    const std::size_t needed = values.size() + more;
    if (needed > values.capacity())
        reserveLarge(values, needed * (needed * sizeof(typename Values::value_type) >> 30 == 0 ? 4 : 2));
}

/// As push_back(), for a vector that may become large.
template <typename T>
T& appendLarge(std::vector<T>& values, const std::type_identity_t<T>& value)
{
    growLarge(values, 1);
    return values.emplace_back(value);
}

} // namespace stepscope
