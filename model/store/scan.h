#pragma once

#include "model/core/tracks.h"

#include <functional>
#include <span>
#include <stop_token>

namespace stepscope {

class Rank;

/// The blocks of a lane that touch `span`, ends included. Rank::readBlob() gives their Slices or Samples.
std::span<const LaneNode> blocksIn(const Lane& lane, TimeSpan span);

/// Visits a track's slices that touch `span`, ends included, a block at a time and lane after lane. The
/// quickest way to see them all.
void scanBlocks(const Rank& rank, const Track& track, TimeSpan span, const std::stop_token& stop,
                const std::function<void(std::span<const Slice>)>& visit);

/// Visits the same slices by start, parents first: a slice's parent is the latest one visited whose depth
/// is one less.
void scanNested(const Rank& rank, const Track& track, TimeSpan span, const std::stop_token& stop,
                const std::function<void(const Slice&)>& visit);

/// Arrows in blocks, by the time of their tail.
struct ArrowDirectory {
    static constexpr const char* kResultName = "arrows";
    static constexpr std::size_t kArrowsPerBlock = 4096;

    struct Block {
        TimeSpan tails; ///< Ends included.
        TimeSpan heads;
        BlobId blob = 0;
    };
    std::vector<Block> blocks;
};

/// Visits the arrows that have an end in `span`, ends included.
void scanArrows(const Rank& rank, TimeSpan span, const std::function<void(const Arrow&)>& visit);

/// The same, with their places among all arrows.
void scanNumberedArrows(const Rank& rank, TimeSpan span,
                        const std::function<void(const Arrow&, std::size_t)>& visit);

} // namespace stepscope
