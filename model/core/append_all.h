#pragma once

#include "model/core/large_vector.h"

namespace stepscope {

/// Takes the memory of `more` over, if `values` is empty.
template <typename T>
void appendAll(std::vector<T>& values, std::vector<T> more)
{
    if (values.empty()) {
        values = std::move(more);
        return;
    }
    growLarge(values, more.size());
    values.insert(values.end(), more.begin(), more.end());
}

} // namespace stepscope
