#include "model/rank/memory/allocator_state.h"

#include "model/rank/memory/holders.h"

#include <algorithm>
#include <ranges>

namespace stepscope {
namespace {

void measureGaps(SegmentState& state)
{
    std::ranges::sort(state.blocks, {}, &MemoryBlock::address);
    const std::uint64_t base = state.segment.address;
    std::int64_t at = 0;
    const auto addGapUntil = [&](std::int64_t end) {
        const std::int64_t gap = std::max<std::int64_t>(0, end - at);
        state.free += gap;
        if (gap > state.largestFree) {
            state.largestFree = gap;
            state.largestFreeAddress = base + at;
        }
    };
    for (const MemoryBlock* block : state.blocks) {
        addGapUntil(std::int64_t(block->address - base));
        at = std::max(at, std::int64_t(block->address - base) + block->bytes);
    }
    addGapUntil(state.segment.bytes);
}

/// Of the default pool. A graph's or the user's own pool is meant to be free between uses.
struct PoolTotals {
    std::int64_t reserved = 0;
    std::int64_t free = 0;
    std::int64_t trapped = 0;
    std::int64_t largestFree = 0;

    explicit PoolTotals(const std::vector<SegmentState>& segments)
    {
        for (const SegmentState& state : segments) {
            if (state.segment.pool != 0)
                continue;
            reserved += state.segment.bytes;
            free += state.free;
            trapped += state.blocks.empty() ? 0 : state.free;
            largestFree = std::max(largestFree, state.largestFree);
        }
    }
};

void explainFailure(const MemoryBlocks& blocks, FailedRequest& failure)
{
    constexpr std::int64_t kLargestSmall = 1 << 20;
    const std::vector<SegmentState> segments = segmentsAt(blocks, failure.time);
    failure.source = blocks.texts[blocks.stacks[failure.stack].source];
    failure.cached = PoolTotals(segments).free;
    failure.shares = sharesAt(blocks, failure.time);
    failure.allocated = std::ranges::fold_left(failure.shares.byKind, std::int64_t(0), std::plus());
    for (const SegmentState& state : segments) {
        if (state.segment.pool == 0 && state.segment.stream == failure.stream &&
            state.segment.isSmall == (failure.bytes <= kLargestSmall))
            failure.largestFree = std::max(failure.largestFree, state.largestFree);
    }
}

} // namespace

std::vector<SegmentState> segmentsAt(const MemoryBlocks& blocks, Nanos time)
{
    auto pieces = blocks.segments | std::views::filter([time](const MemorySegment& each) {
                      return each.taken <= time && time < each.returned;
                  }) |
                  std::ranges::to<std::vector>();
    std::ranges::sort(pieces, {}, &MemorySegment::address);
    std::vector<SegmentState> states;
    for (const MemorySegment& piece : pieces) {
        MemorySegment* last = states.empty() ? nullptr : &states.back().segment;
        if (last && last->isExpandable && piece.isExpandable &&
            last->address + last->bytes == piece.address && last->stream == piece.stream)
            last->bytes += piece.bytes;
        else
            states.push_back({piece});
    }
    for (const MemoryBlock& block : blocks.all) {
        if (block.allocated > time || block.reusable <= time)
            continue;
        auto state = std::ranges::upper_bound(states, block.address, {},
                                              [](const SegmentState& each) { return each.segment.address; });
        if (state == states.begin())
            continue;
        --state;
        if (block.address - state->segment.address >= std::uint64_t(state->segment.bytes))
            continue;
        state->blocks.push_back(&block);
        state->allocated += block.isAliveAt(time) ? block.bytes : 0;
    }
    std::ranges::for_each(states, measureGaps);
    std::ranges::stable_sort(states, {}, [](const SegmentState& each) {
        return std::pair(each.segment.pool, each.segment.stream);
    });
    return states;
}

void weighAllocator(const MemoryBlocks& blocks, const MemoryPeaks& peaks, AllocatorFacts& facts)
{
    if (facts.lastFailure)
        explainFailure(blocks, *facts.lastFailure);
    if (!peaks.allocated || !peaks.active || !peaks.reserved)
        return;
    facts.atPeak = sharesAt(blocks, peaks.allocated->time);
    const PoolTotals fullest(segmentsAt(blocks, peaks.active->time));
    const PoolTotals largest(segmentsAt(blocks, peaks.reserved->time));
    const PoolTotals before(segmentsAt(blocks, peaks.reserved->time - 1));
    facts.wasted =
        largest.reserved - std::max(fullest.reserved - fullest.free, largest.reserved - largest.free);
    facts.trapped = fullest.trapped;
    facts.largestFree = fullest.largestFree;
    facts.grewBesideFree =
        largest.reserved > before.reserved && before.free >= largest.reserved - before.reserved;
}

} // namespace stepscope
