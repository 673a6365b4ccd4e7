#pragma once

#include <cstddef>
#include <vector>

namespace stepscope {

/// Asks for huge pages past the first two megabytes, so that small contents stay small. Page faults are
/// otherwise a tenth of an import.
void preferHugePages(void* memory, std::size_t bytes);

/// As reserve(), for tens of megabytes. Pages that are never touched cost nothing.
template <typename T>
void reserveLarge(std::vector<T>& values, std::size_t capacity)
{
    if (capacity <= values.capacity())
        return;
    std::vector<T> larger;
    larger.reserve(capacity);
    preferHugePages(larger.data(), capacity * sizeof(T));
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
