#pragma once

#include "model/rank/memory/memory.h"

namespace stepscope {

/// What the libraries of a process reserve on its device, such as for communication buffers. Importers add
/// to RankWriter::shared(), in any order, and the analysis sorts and stores it.
struct ComponentMemory {
    static constexpr const char* kResultName = "memory-components";
    struct Component {
        std::string name;
        std::vector<MemoryLevel> levels; ///< In `reserved`.
    };
    std::vector<Component> all;
};

/// Those that ever reserved something, with their levels by time.
ComponentMemory usedComponents(ComponentMemory components);

} // namespace stepscope
