#pragma once

#include "importers/snapshot/snapshot.h"
#include "model/rank/memory/memory.h"

namespace stepscope {

/// Turns a snapshot's stacks into those of one device, as they are first used.
class SnapshotStacks {
public:
    struct Known {
        std::uint32_t stack = 0;
        std::uint32_t maker = 0;
    };

    SnapshotStacks(const SnapshotData& data, MemoryDraft::Device& device);

    Known of(std::uint32_t stack);
    /// For an allocation without frames in a history that has them: the backward pass runs outside Python.
    Known ofBackwardPass();

private:
    Known describe(std::uint32_t stack);

    const SnapshotData& m_data;
    MemoryDraft::Device& m_device;
    std::vector<std::optional<Known>> m_known; ///< By the snapshot's number.
    std::optional<Known> m_backward;
};

} // namespace stepscope
