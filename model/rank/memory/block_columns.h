#pragma once

#include "model/rank/memory/memory.h"

#include <stop_token>

namespace stepscope {

/// A part of the plane of time and stacked bytes, and the pixels that it is drawn in.
struct BlockView {
    TimeSpan span;
    std::int64_t low = 0;
    std::int64_t high = 0;
    int width = 1;
    int height = 1;
};

/// The live blocks at the fullest moment of one column of pixels, stacked by kind and then by age.
struct BlockColumn {
    struct Piece {
        std::int64_t low = 0;
        std::int64_t high = 0;
        MemoryKind kind = MemoryKind::Unknown;
        const MemoryBlock* block = nullptr; ///< Null: all of its kind that are too thin to draw.
    };

    Nanos time = 0;
    std::int64_t reserved = kNoLevel;
    std::vector<Piece> pieces; ///< Those in view, from the bottom up.
};

/// The result grows with the pixels, and the work with one pass over the blocks.
std::vector<BlockColumn> blockColumns(const MemoryBlocks& blocks, const MemoryCurves& curves,
                                      const BlockView& view, const std::stop_token& stop = {});

} // namespace stepscope
