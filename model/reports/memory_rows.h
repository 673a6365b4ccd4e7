#pragma once

#include "model/rank/memory/holders.h"
#include "model/store/rank.h"
#include "model/table/declare.h"

namespace stepscope {

// What the reports on memory share.

/// The time from which `at` counts.
Nanos originOf(const Rank& rank);
std::optional<Place> placeAt(const DeviceMemory& device, Nanos time, TrackId track = kNoTrack);
/// An option in milliseconds, or on an axis without times a position, or "end". Nothing if it is not given.
std::optional<Nanos> timeOption(const Rank& rank, const DeviceMemory& device, const Scope& scope,
                                std::string_view key);
/// The `at` option, or else the peak of the scope's step.
std::optional<Nanos> momentOf(const Rank& rank, const DeviceMemory& device, const Scope& scope);
HolderKey holderKeyOf(const Scope& scope);
inline std::string_view holderTitle(std::string_view name)
{
    return name.empty() ? "(not recorded)" : name;
}

ReportOption deviceOption();
ReportOption momentOption();
ReportOption holderKeyOption();

/// The rank's devices, or the one that the `device` option names.
template <typename Row, typename Add>
RowSet<Row> rowsByDevice(const Rank& rank, const Scope& scope, const Add& add)
{
    const auto owners = std::make_shared<std::vector<std::shared_ptr<const void>>>();
    RowSet<Row> set{.owner = owners};
    const auto use = rank.result<MemoryUse>();
    if (!use)
        return set;
    owners->push_back(use);
    for (const DeviceMemory& device : use->devices) {
        if (scope.option("device", device.name) == device.name)
            add(device, set.rows, *owners);
    }
    return set;
}

struct BlockRow {
    const DeviceMemory* device = nullptr;
    const MemoryBlocks* blocks = nullptr; ///< Null: it stands for what the level holds beyond the blocks.
    const MemoryBlock* block = nullptr;
    Nanos origin = 0;

    std::string_view maker() const;
    std::optional<Place> place() const { return placeAt(*device, block->allocated, block->track); }
};
std::vector<Field<BlockRow>> blockFields();

/// `memory-stacks` of the scope's first rank, as a flame graph takes it.
CallTrees holderTree(const Run& run, Scope scope, bool hasAllFrames);

std::vector<Report> allocatorReports();

} // namespace stepscope
