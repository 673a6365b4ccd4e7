#include "model/core/intervals.h"

#include <algorithm>

namespace stepscope {

Nanos IntervalSet::lengthUntil(Nanos time) const
{
    const auto after = std::ranges::upper_bound(m_spans, time, {}, &TimeSpan::begin);
    if (after == m_spans.begin())
        return 0;
    const auto index = std::size_t(after - m_spans.begin()) - 1;
    return m_lengthBefore[index] + (std::min(time, m_spans[index].end) - m_spans[index].begin);
}

IntervalSet IntervalSet::without(const IntervalSet& other) const
{
    IntervalSet rest;
    auto hole = other.m_spans.begin();
    for (TimeSpan span : m_spans) {
        while (hole != other.m_spans.end() && hole->end <= span.begin)
            ++hole;
        for (auto next = hole; next != other.m_spans.end() && next->begin < span.end; ++next) {
            rest.add({span.begin, next->begin});
            span.begin = next->end;
        }
        rest.add(span);
    }
    return rest;
}

} // namespace stepscope
