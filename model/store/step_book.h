#pragma once

#include "model/core/rank_summary.h"

#include <map>
#include <vector>

namespace stepscope {

/// A rank's steps while it is imported, and which capture each came from.
class StepBook {
public:
    void beginCapture(const Path& location);
    Step& add(StepNumber number, std::optional<TimeSpan> host);
    StepNumber stepAt(Nanos time);

    /// Two captures have the same step.
    bool hasRepeatedStep() const { return m_hasRepeatedStep; }
    void clear();
    std::vector<Step> steps() const;

private:
    struct Entry {
        Step step;
        std::size_t capture = 0;
    };
    struct HostRange {
        TimeSpan span;
        StepNumber number = kNoStep;
    };

    std::map<StepNumber, Entry> m_steps;
    std::vector<Path> m_captures;
    std::size_t m_capture = 0;
    bool m_hasRepeatedStep = false;
    std::vector<HostRange> m_byTime; ///< Made on demand.
};

} // namespace stepscope
