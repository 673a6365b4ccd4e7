#pragma once

#include <algorithm>
#include <vector>

namespace stepscope {

/// The middle value, or the lower of the two. It reorders `values`, which must not be empty.
template <typename T>
T lowerMedian(std::vector<T>& values)
{
    const auto middle = values.begin() + (values.size() - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

} // namespace stepscope
