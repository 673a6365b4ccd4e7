#pragma once

#include "model/rank/memory/memory.h"
#include "model/rank/operators/call_tree.h"

#include <QString>

namespace stepscope {

enum class HolderKey : std::uint8_t { Stack, Source, Module, Operator, Kind };
/// By HolderKey. Never translated.
inline constexpr std::array kHolderKeys{"stack", "source", "module", "operator", "kind"};

/// What `key` groups the block under. Empty if that is not recorded.
std::string_view holderOf(const MemoryBlocks& blocks, const MemoryBlock& block, HolderKey key);

/// The blocks of one name that are alive at a moment. Its texts last as long as their MemoryBlocks.
struct Holder {
    std::string_view name;
    const MemoryBlocks* owner = nullptr;
    const MemoryBlock* largest = nullptr;
    std::int64_t bytes = 0;
    std::uint64_t blocks = 0;
    std::optional<std::int64_t> before; ///< Its bytes at the moment that it is compared with.

    std::array<std::int64_t, kMemoryKinds> byKind{};

    MemoryKind mainKind() const { return MemoryKind(std::ranges::max_element(byKind) - byKind.begin()); }
    std::int64_t change() const { return bytes - before.value_or(0); }
};

/// Largest first.
std::vector<Holder> holdersAt(const MemoryBlocks& blocks, Nanos time, HolderKey key);

/// What a trace's level holds beyond its blocks dates from before the capture, and has no name.
void addUnlisted(std::vector<Holder>& holders, const MemoryBlocks& blocks, const MemoryLevel* level,
                 HolderKey key);

/// Sets `before`, adds the holders that have gone, and puts the largest change first. Those of different runs
/// that have no namesake match by their operator, without their line numbers and their script's name.
void compareHolders(std::vector<Holder>& holders, const std::vector<Holder>& earlier, bool isSameRun);

MemoryShares sharesAt(const MemoryBlocks& blocks, Nanos time);

/// Holders by stack as one tree, with bytes in place of time.
CallTrees treeOfHolders(const std::vector<Holder>& holders, bool hasAllFrames);

/// How the peaks of two ranks differ, and in what. Empty unless both recorded memory.
QString peakChangeText(const Rank& current, const Rank& baseline, const QString& baselineName);

} // namespace stepscope
