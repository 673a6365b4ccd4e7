#pragma once

#include "model/core/hash_map.h"
#include "model/export/trace_export.h"
#include "model/rank/links/links.h"

namespace stepscope {

/// Which of a rank's slices and arrows a part of a trace holds.
class ExportChoice {
public:
    explicit ExportChoice(const TracePart& part);

    /// All that is kept reaches into it.
    TimeSpan reach() const { return m_reach; }
    bool keeps(const Track& track, const Slice& slice) const;
    bool keeps(const Arrow& arrow, ArrowEnds::Pair ends) const;

private:
    std::optional<bool> verdictOn(EventId id) const;

    TimeSpan m_host;
    TimeSpan m_device;
    TimeSpan m_reach;
    HashMap<EventId, bool> m_verdicts; ///< Of the events that go by their links and not by their time.
};

} // namespace stepscope
