#pragma once

#include "model/rank/memory/memory.h"
#include <QString>

namespace stepscope {

/// Gives the blocks of a trace the module, line and phase that their thread was in.
void addStacksOfThreads(const RankData& data, MemoryDraft::Device& device);

/// From the part of the job that allocates each block, and whether the block lasts into the next part.
void inferKinds(MemoryBlocks& blocks);

/// What precedes the first forward pass, and then the whole iterations, each from a forward pass to the next.
std::vector<TimeSpan> iterationsOf(const MemoryBlocks& blocks);

/// "optimizer state". Never translated.
std::string_view memoryKindKey(MemoryKind kind);
/// Translated, like the next.
QString memoryKindTitle(MemoryKind kind);
/// What it is inferred from, as a sentence.
QString memoryKindRule(MemoryKind kind);

} // namespace stepscope
