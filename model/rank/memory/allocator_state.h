#pragma once

#include "model/rank/memory/memory.h"

namespace stepscope {

/// A segment at one moment. Adjoining pieces of an expandable one count as one.
struct SegmentState {
    MemorySegment segment;
    std::vector<const MemoryBlock*> blocks; ///< By address, with those that a stream still uses.
    std::int64_t allocated = 0;
    std::int64_t free = 0;
    std::int64_t largestFree = 0;
    std::uint64_t largestFreeAddress = 0;
};

/// By pool, stream and address.
std::vector<SegmentState> segmentsAt(const MemoryBlocks& blocks, Nanos time);

/// Completes what the importer has read.
void weighAllocator(const MemoryBlocks& blocks, const MemoryPeaks& peaks, AllocatorFacts& facts);

} // namespace stepscope
