#pragma once

#include "model/core/labels.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace stepscope {

using BlobId = std::int64_t;

/// A stored block of events, or a stored summary of up to kLaneFanOut nodes of the level below.
struct LaneNode {
    TimeSpan span; ///< From the first start to the last end, which is included.
    BlobId blob = 0;
    std::uint64_t events = 0;
    Nanos resolution = 0; ///< A summary hides no gap of this length or more. 0 for blocks.
};

constexpr std::size_t kLaneFanOut = 16;

/// Events that do not overlap, in order, under a pyramid of summaries.
struct Lane {
    std::vector<std::vector<LaneNode>> levels; ///< levels[0] are the blocks; the last level has one node.

    bool isSound() const
    {
        const auto misfits = [](const auto& below, const auto& above) {
            return above.size() != (below.size() + kLaneFanOut - 1) / kLaneFanOut;
        };
        return !levels.empty() && std::ranges::adjacent_find(levels, misfits) == levels.end();
    }
};

enum class TrackKind : std::uint8_t {
    Thread,   ///< Slices of a thread or stream.
    Async,    ///< Async slices of one category that began on one thread.
    Instants, ///< Slices of zero length in one lane.
    Counter,  ///< Samples in one lane.
    Summary,  ///< Ours: computing and communication not overlapped, in one lane. The gaps are free time.
};

struct Process {
    std::string id; ///< As written.
    std::string name;
    std::string labels;
    std::optional<std::int64_t> sortIndex;

    const std::string& title() const { return name.empty() ? id : name; }
};

struct Track {
    std::uint32_t process = 0;
    std::string thread;   ///< The id, as written.
    std::string name;     ///< Of the thread, or of the counter's series.
    std::string category; ///< Of an async track.
    TrackKind kind = TrackKind::Thread;
    Role role = Role::Unknown; ///< For slices whose label has none.
    bool derived = false;      ///< It repeats work that other tracks show, and so stays out of totals.
    bool isDevice = false;     ///< Its process has device work, so its annotations only mirror the host's.
    std::optional<std::int64_t> sortIndex;
    std::uint64_t events = 0;
    std::vector<Lane> lanes; ///< A slice is in a later lane than its parent.

    const std::string& title() const { return name.empty() ? thread : name; }
    bool hasSlices() const { return kind == TrackKind::Thread || kind == TrackKind::Async; }
};

inline Role roleOf(const Track& track, const Label& label)
{
    return label.role == Role::Unknown ? track.role : label.role;
}

/// In order of first appearance. Tracks that were only named have no events.
struct Tracks {
    static constexpr const char* kResultName = "tracks";
    std::vector<Process> processes;
    std::vector<Track> all; ///< By TrackId.

    bool isSound() const
    {
        return std::ranges::all_of(all,
                                   [this](const Track& track) { return track.process < processes.size(); });
    }
};

} // namespace stepscope
