#include "model/store/scan.h"

#include "model/core/error.h"
#include "model/store/rank.h"
#include "model/store/read_ahead.h"

#include <algorithm>

namespace stepscope {
namespace {

bool touches(TimeSpan left, TimeSpan right)
{
    return left.begin <= right.end && right.begin <= left.end;
}

class LaneCursor {
public:
    LaneCursor(const Rank& rank, const Lane& lane, TimeSpan span)
        : m_rank(&rank), m_blocks(blocksIn(lane, span)), m_span(span)
    {
    }

    /// Loads the next block that has slices in the span.
    bool advance(const std::stop_token& stop)
    {
        for (rest = {}; rest.empty() && !m_blocks.empty(); m_blocks = m_blocks.subspan(1)) {
            throwIfStopped(stop);
            if (m_blocksRead++ % kLaneFanOut == 0)
                expectNodes(*m_rank, m_blocks.first(std::min(kLaneFanOut, m_blocks.size())),
                            codec::kLayout<std::vector<Slice>>);
            m_rank->readBlob(m_blocks.front().blob, m_slices);
            const auto first = std::ranges::lower_bound(m_slices, m_span.begin, {}, &Slice::end);
            rest = {first, std::ranges::upper_bound(first, m_slices.end(), m_span.end, {}, &Slice::start)};
        }
        return !rest.empty();
    }

    std::span<const Slice> rest;

private:
    const Rank* m_rank;
    std::span<const LaneNode> m_blocks;
    std::size_t m_blocksRead = 0;
    TimeSpan m_span;
    std::vector<Slice> m_slices;
};

} // namespace

std::span<const LaneNode> blocksIn(const Lane& lane, TimeSpan span)
{
    const std::vector<LaneNode>& blocks = lane.levels.front();
    const auto first = std::ranges::partition_point(
        blocks, [&](const LaneNode& block) { return block.span.end < span.begin; });
    return {first, std::partition_point(first, blocks.end(),
                                        [&](const LaneNode& block) { return block.span.begin <= span.end; })};
}

void scanBlocks(const Rank& rank, const Track& track, TimeSpan span, const std::stop_token& stop,
                const std::function<void(std::span<const Slice>)>& visit)
{
    for (const Lane& lane : track.lanes) {
        LaneCursor cursor(rank, lane, span);
        while (cursor.advance(stop))
            visit(cursor.rest);
    }
}

void scanNested(const Rank& rank, const Track& track, TimeSpan span, const std::stop_token& stop,
                const std::function<void(const Slice&)>& visit)
{
    std::vector<LaneCursor> cursors;
    cursors.reserve(track.lanes.size());
    std::vector<LaneCursor*> heap;
    for (const Lane& lane : track.lanes) {
        if (cursors.emplace_back(rank, lane, span).advance(stop))
            heap.push_back(&cursors.back());
    }
    const auto later = [](const LaneCursor* left, const LaneCursor* right) {
        const Slice& a = left->rest.front();
        const Slice& b = right->rest.front();
        return a.start != b.start ? a.start > b.start
                                  : std::tie(b.duration, a.depth, a.id) > std::tie(a.duration, b.depth, b.id);
    };
    std::ranges::make_heap(heap, later);
    while (!heap.empty()) {
        std::ranges::pop_heap(heap, later);
        LaneCursor& cursor = *heap.back();
        visit(cursor.rest.front());
        cursor.rest = cursor.rest.subspan(1);
        if (!cursor.rest.empty() || cursor.advance(stop))
            std::ranges::push_heap(heap, later);
        else
            heap.pop_back();
    }
}

void scanArrows(const Rank& rank, TimeSpan span, const std::function<void(const Arrow&)>& visit)
{
    scanNumberedArrows(rank, span, [&](const Arrow& arrow, std::size_t) { visit(arrow); });
}

void scanNumberedArrows(const Rank& rank, TimeSpan span,
                        const std::function<void(const Arrow&, std::size_t)>& visit)
{
    const auto directory = rank.result<ArrowDirectory>();
    if (!directory)
        return;
    std::vector<Arrow> arrows;
    for (const ArrowDirectory::Block& block : directory->blocks) {
        if (!touches(block.tails, span) && !touches(block.heads, span))
            continue;
        rank.readBlob(block.blob, arrows);
        for (const Arrow& arrow : arrows) {
            if (touches({arrow.fromTime, arrow.fromTime}, span) ||
                touches({arrow.toTime, arrow.toTime}, span))
                visit(arrow, (&block - directory->blocks.data()) * ArrowDirectory::kArrowsPerBlock +
                                 (&arrow - arrows.data()));
        }
    }
}

} // namespace stepscope
