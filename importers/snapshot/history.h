#pragma once

#include "importers/snapshot/snapshot.h"
#include "model/rank/memory/memory.h"

#include <span>

namespace stepscope {

/// One device's part of a snapshot.
struct DeviceHistory {
    std::vector<const SnapshotData::Segment*> segments; ///< At the end.
    std::span<const std::uint32_t> entries;
    std::int64_t padding = 0; ///< What the allocator adds to each request.
    Nanos clockBase = 0;      ///< Of the rank's times.
};

/// A history may start late or have wrapped, so this undoes it from the final state, and then replays it with
/// the allocator's rules for rounding and splitting. Returns how many of its entries contradict that state.
std::uint64_t rebuildHistory(const SnapshotData& data, const DeviceHistory& history,
                             MemoryDraft::Device& device);

} // namespace stepscope
