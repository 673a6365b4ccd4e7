#pragma once

#include "model/timeline/shown_rank.h"
#include "model/user/notebook.h"

#include <span>

namespace stepscope {

enum class RowKind : std::uint8_t { Rank, Process, Track };

/// A heading or a track, with all its lanes.
struct TrackRow {
    RowKind kind = RowKind::Track;
    std::uint32_t rank = 0; ///< Into the ranks shown.
    std::uint32_t item = 0; ///< A TrackId, or into Outline::groups.
    bool collapsed = false;
    bool pinned = false;

    bool isSame(const TrackRow& other) const
    {
        return kind == other.kind && rank == other.rank && item == other.item;
    }
};

/// The rows of the timeline, from the top.
struct Arrangement {
    std::vector<TrackRow> pinned;
    std::vector<TrackRow> scrolling;
    std::size_t hidden = 0; ///< Tracks and processes that the user has hidden.
};

/// `notebooks` go with `ranks`. A filter keeps the tracks whose title, or whose process's, contains it.
Arrangement arrange(std::span<const ShownRank> ranks, std::span<const Notebook> notebooks,
                    const QString& filter);

std::string keyOf(const Outline& outline, const TrackRow& row);
QString titleOf(const ShownRank& shown, const TrackRow& row);

/// The tracks that a row stands for, in or out of sight, less those hidden or filtered out.
std::vector<TrackId> tracksUnder(const Outline& outline, const TrackRow& row, const TrackSettings& settings,
                                 const QString& filter);

/// Whether one can take the other's place: both pinned, or children of one parent.
bool areSiblings(const Outline& outline, const TrackRow& left, const TrackRow& right);
/// Puts `row` where its sibling `target` is.
void moveRow(TrackSettings& settings, const Outline& outline, const TrackRow& row, const TrackRow& target);

/// Undoes whatever hides or folds a track.
void reveal(TrackSettings& settings, const Outline& outline, TrackId track);

} // namespace stepscope
