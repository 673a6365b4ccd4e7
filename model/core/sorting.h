#pragma once

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

namespace stepscope {

/// Profilers write events in long runs that are in order but for a few that come late, as a slice does that
/// is written when it ends. This takes linear time on those, and n log n on anything else.
template <typename T, typename Less = std::less<>>
void sortNearlySorted(std::span<T> values, const Less& less = {})
{
    constexpr std::ptrdiff_t kReach = 32;
    constexpr std::size_t kMostRuns = 64;
    std::vector<T*> runs{values.data()};
    T* const end = values.data() + values.size();
    for (T* next = runs.back(); next != end; ++next) {
        if (next == runs.back() || !less(*next, next[-1]))
            continue;
        if (next - runs.back() > kReach && less(*next, next[-kReach - 1])) {
            runs.push_back(next);
            if (runs.size() > kMostRuns)
                return boost::sort::pdqsort(values.begin(), values.end(), less);
            continue;
        }
        const T late = *next;
        T* place = next;
        for (; place != runs.back() && less(late, place[-1]); --place)
            *place = place[-1];
        *place = late;
    }
    runs.push_back(end);
    for (std::size_t width = 1; width + 1 < runs.size(); width *= 2) {
        for (std::size_t first = 0; first + width + 1 < runs.size(); first += 2 * width) {
            T* const middle = runs[first + width];
            T* const last = runs[std::min(first + 2 * width, runs.size() - 1)];
            // Only what overlaps needs to move.
            std::inplace_merge(std::upper_bound(runs[first], middle, *middle, less), middle,
                               std::lower_bound(middle, last, middle[-1], less), less);
        }
    }
}

/// As std::ranges::stable_sort by a member, which is slow even where there is nothing to do.
template <typename T, typename Key>
void sortStablyBy(std::vector<T>& values, Key T::* key)
{
    if (!std::ranges::is_sorted(values, {}, key))
        std::ranges::stable_sort(values, {}, key);
}

/// The index of the first item whose key is not below `value`. Quickest if that is a little past `hint`.
template <typename T, typename Key>
std::size_t lowerBoundNear(std::span<const T> sorted, std::size_t hint, Key value, Key T::* key)
{
    std::size_t first = 0;
    std::size_t last = std::min(hint, sorted.size());
    if (last == 0 || sorted[last - 1].*key < value) {
        first = last;
        for (std::size_t step = 1; last < sorted.size() && sorted[last].*key < value; step *= 2)
            last = std::min(last + step, sorted.size());
    }
    return std::ranges::lower_bound(sorted.begin() + first, sorted.begin() + last, value, {}, key) -
           sorted.begin();
}

} // namespace stepscope
