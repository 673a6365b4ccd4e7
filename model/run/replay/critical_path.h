#pragma once

#include "model/core/place.h"
#include "model/run/replay/replay.h"

namespace stepscope {

/// The chain of work that sets the length of the steps.
struct CriticalPath {
    struct Piece {
        Place place; ///< Where it was recorded.
        PathKind kind = PathKind::Host;
        EventId kernel = kNoEvent;
        Nanos time = 0; ///< What it adds in the replay.
    };
    struct Total {
        PathKind kind = PathKind::Host;
        std::string name;
        Nanos time = 0; ///< A step.
        Place longest;

        /// It is no transfer that a faster link would shorten.
        bool awaitsUncapturedRank() const;
    };

    std::vector<Piece> pieces; ///< In order.
    std::vector<Total> totals; ///< Longest first. They add up to `step`.
    Nanos step = 0;

    /// In the order of the kinds, without those that take no time.
    std::vector<std::pair<PathKind, Nanos>> byKind() const;
};

/// The path to the end of the last of `steps` on `rank`, or on a rank with a typical step. Its totals are
/// those of the recorded step, or under a change those of the predicted one.
CriticalPath criticalPathOf(const Replay& replay, const WhatIf& change, const Schedule& schedule,
                            const Replay::Steps& steps, std::optional<int> rank = {});

/// How much longer a kernel could take before its step does. Nothing if it is not in the replay.
std::optional<Nanos> slackOf(const Replay& replay, int rank, EventId kernel);

/// "compute". Never translated.
std::string_view pathKindKey(PathKind kind);
/// Translated.
QString pathKindTitle(PathKind kind);

} // namespace stepscope
