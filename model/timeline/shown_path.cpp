#include "model/timeline/shown_path.h"

#include <algorithm>

namespace stepscope {

std::size_t ShownPath::pieceAt(int rank, Nanos time) const
{
    const auto found = std::ranges::find_if(
        pieces, [&](const Place& piece) { return piece.rank == rank && piece.span.end > time; });
    return std::min<std::size_t>(found - pieces.begin(), pieces.size() - 1);
}

ShownPath shownPathOf(const RunPtr& run, std::optional<StepNumber> step, const std::stop_token& stop)
{
    const auto replay = replayOf(run, step, stop);
    if (!replay)
        return {};
    ShownPath path;
    for (const CriticalPath::Piece& piece : criticalPathOf(*replay, {}, replay->unchanged(), {step}).pieces) {
        const Place& place = piece.place;
        Place* last = path.pieces.empty() ? nullptr : &path.pieces.back();
        // A thread's work between two hand-overs is one piece.
        if (last && piece.kernel == kNoEvent && piece.kind == PathKind::Host &&
            std::tie(last->rank, last->track, last->span.end) ==
                std::tie(place.rank, place.track, place.span.begin))
            last->span.end = place.span.end;
        else
            path.pieces.push_back(place);
    }
    std::vector<Place> byStart = path.pieces;
    std::ranges::stable_sort(byStart, {}, [](const Place& place) { return place.span.begin; });
    for (const Place& place : byStart)
        path.byTrack[{place.rank, place.track}].add(place.span);
    return path;
}

} // namespace stepscope
