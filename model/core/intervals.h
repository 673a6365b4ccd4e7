#pragma once

#include "model/core/time.h"

#include <span>
#include <vector>

namespace stepscope {

/// A union of time spans.
class IntervalSet {
public:
    /// Spans must come in order of their begin.
    void add(TimeSpan span)
    {
        if (span.length() <= 0)
            return;
        if (!m_spans.empty() && span.begin <= m_spans.back().end) {
            m_spans.back().end = std::max(m_spans.back().end, span.end);
        } else {
            m_lengthBefore.push_back(length());
            m_spans.push_back(span);
        }
    }

    /// Apart from each other, in order.
    std::span<const TimeSpan> spans() const { return m_spans; }
    Nanos length() const { return m_spans.empty() ? 0 : m_lengthBefore.back() + m_spans.back().length(); }
    /// In logarithmic time.
    Nanos lengthWithin(TimeSpan window) const { return lengthUntil(window.end) - lengthUntil(window.begin); }

    IntervalSet without(const IntervalSet& other) const;

private:
    Nanos lengthUntil(Nanos time) const;

    std::vector<TimeSpan> m_spans;
    std::vector<Nanos> m_lengthBefore;
};

} // namespace stepscope
