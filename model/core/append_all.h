#pragma once

#include "model/core/large_vector.h"

#include <iterator>

namespace stepscope {

/// Takes the memory of `more` over, if `values` is empty.
template <typename T>
void appendAll(std::vector<T>& values, std::vector<T> more)
{
    if (values.empty()) {
        values = std::move(more);
        return;
    }
    if constexpr (std::is_trivially_copyable_v<T>)
        growLarge(values, more.size());
    values.insert(values.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

} // namespace stepscope
