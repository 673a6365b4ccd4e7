#include "model/store/step_book.h"

#include <algorithm>

namespace stepscope {

void StepBook::beginCapture(const Path& location)
{
    m_capture = std::size_t(std::ranges::find(m_captures, location) - m_captures.begin());
    if (m_capture == m_captures.size())
        m_captures.push_back(location);
}

Step& StepBook::add(StepNumber number, std::optional<TimeSpan> host)
{
    Entry& entry = m_steps.try_emplace(number, Entry{{.number = number}, m_capture}).first->second;
    m_hasRepeatedStep = m_hasRepeatedStep || entry.capture != m_capture;
    if (host) {
        entry.step.host = host->hull(entry.step.host.value_or(*host));
        m_byTime.clear();
    }
    return entry.step;
}

StepNumber StepBook::stepAt(Nanos time)
{
    if (m_byTime.empty()) {
        m_byTime.push_back({{kNoTime, kNoTime}, kNoStep});
        for (const auto& [number, entry] : m_steps) {
            if (entry.step.host)
                m_byTime.push_back({*entry.step.host, number});
        }
        std::ranges::stable_sort(m_byTime, {}, [](const HostRange& range) { return range.span.begin; });
    }
    const HostRange& latest = *std::prev(std::ranges::partition_point(
        m_byTime, [time](const HostRange& range) { return range.span.begin <= time; }));
    return latest.span.contains(time) ? latest.number : kNoStep;
}

void StepBook::clear()
{
    m_steps.clear();
    m_byTime.clear();
    m_hasRepeatedStep = false;
}

std::vector<Step> StepBook::steps() const
{
    std::vector<Step> steps;
    steps.reserve(m_steps.size());
    for (const auto& [number, entry] : m_steps)
        steps.push_back(entry.step);
    return steps;
}

} // namespace stepscope
