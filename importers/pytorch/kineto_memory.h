#pragma once

#include "importers/trace/dialect.h"
#include "model/rank/memory/memory.h"

#include <map>

namespace stepscope {

/// Turns `[memory]` events into levels and blocks.
class KinetoMemory {
public:
    static void addArgumentKeys(std::vector<std::string_view>& keys);
    static bool isEvent(const Label& label) { return label.name == "[memory]"; }

    void observe(const TraceEvent& event);
    void addTo(RankWriter& writer);

private:
    struct Device {
        std::vector<MemoryLevel> levels;
        std::vector<MemoryEvent> events;
    };
    std::map<std::pair<std::int64_t, std::int64_t>, Device> m_devices; ///< By type and id.
};

} // namespace stepscope
