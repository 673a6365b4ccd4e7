#include "model/rank/memory/block_columns.h"

#include "model/core/error.h"

#include <algorithm>
#include <ranges>

namespace stepscope {
namespace {

struct FullestMoments {
    std::vector<BlockColumn> columns;
    std::vector<std::int64_t> allocated;
};

/// So that no peak is lost between two columns.
FullestMoments fullestMoments(const MemoryCurves& curves, const BlockView& view)
{
    FullestMoments moments;
    const auto timeOf = [&](int column) {
        return view.span.begin + Nanos(__int128(view.span.length()) * column / view.width);
    };
    for (int column = 0; column < view.width; ++column) {
        const TimeSpan span{timeOf(column), std::max(timeOf(column) + 1, timeOf(column + 1))};
        const std::span<const MemoryLevel> levels = levelsIn(curves.levels, span);
        const auto fullest = std::ranges::max_element(levels, {}, &MemoryLevel::allocated);
        const MemoryLevel level = fullest == levels.end() ? MemoryLevel() : *fullest;
        moments.columns.push_back(
            {fullest == levels.end() ? span.begin : std::max(span.begin, level.time), level.reserved});
        moments.allocated.push_back(level.allocated);
    }
    return moments;
}

} // namespace

std::vector<BlockColumn> blockColumns(const MemoryBlocks& blocks, const MemoryCurves& curves,
                                      const BlockView& view, const std::stop_token& stop)
{
    constexpr std::int64_t kThinnestPixels = 2;
    auto [columns, allocated] = fullestMoments(curves, view);
    const std::int64_t thinnest = (view.high - view.low) / view.height * kThinnestPixels;
    using Bytes = std::array<std::int64_t, kMemoryKinds>;
    std::vector<Bytes> thinChanges(columns.size() + 1);
    std::array<std::vector<const MemoryBlock*>, kMemoryKinds> drawn;
    Bytes thin{};
    auto next = blocks.all.begin();
    for (std::size_t index = 0; index < columns.size(); ++index) {
        throwIfStopped(stop);
        BlockColumn& column = columns[index];
        for (; next != blocks.all.end() && next->allocated <= column.time; ++next) {
            if (next->released <= column.time)
                continue;
            if (next->bytes >= thinnest) {
                drawn.at(std::size_t(next->kind)).push_back(&*next);
                continue;
            }
            thin.at(std::size_t(next->kind)) += next->bytes;
            thinChanges[std::ranges::lower_bound(columns, next->released, {}, &BlockColumn::time) -
                        columns.begin()]
                .at(std::size_t(next->kind)) -= next->bytes;
        }
        std::int64_t listed = 0;
        for (const auto& [own, bytes, change] : std::views::zip(drawn, thin, thinChanges[index])) {
            std::erase_if(own, [&](const MemoryBlock* block) { return block->released <= column.time; });
            bytes += change;
            listed = std::ranges::fold_left(own | std::views::transform(&MemoryBlock::bytes), listed + bytes,
                                            std::plus());
        }
        std::int64_t top = 0;
        const auto stack = [&](std::int64_t bytes, std::size_t kind, const MemoryBlock* block) {
            if (bytes > 0 && top < view.high && top + bytes > view.low)
                column.pieces.push_back({top, top + bytes, MemoryKind(kind), block});
            top += bytes;
        };
        stack(std::max(allocated[index], listed) - listed, 0, nullptr); // From before the capture.
        for (std::size_t kind = 0; kind < kMemoryKinds; ++kind) {
            for (const MemoryBlock* block : drawn.at(kind))
                stack(block->bytes, kind, block);
            stack(thin.at(kind), kind, nullptr);
        }
    }
    return columns;
}

} // namespace stepscope
