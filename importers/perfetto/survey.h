#pragma once

#include "importers/perfetto/packets.h"
#include "importers/typed/device_timeline.h"

namespace stepscope {

struct ClockReading {
    std::uint32_t clock = 0;
    std::uint64_t value = 0;
    std::uint64_t unit = 1; ///< In nanoseconds.
    bool isIncremental = false;

    /// Its id holds within one sequence.
    bool isPrivate() const { return clock >= 64 && clock < 128; }
};
std::vector<ClockReading> readingsOf(std::string_view snapshot);

/// The clocks and tracks of a whole file. They may be described after their events, so they are read first.
class Survey {
public:
    struct Track {
        TypedPlace place;
        std::uint32_t number = 0;
        std::string name;
        double multiplier = 1;
        bool isIncremental = false;
    };

    Survey(const Path& file, DeviceTimeline& timeline);

    /// Times wrap around rather than overflow. Without a clock, or a snapshot of it, the time stays.
    std::uint64_t toTraceClock(std::optional<std::uint32_t> clock, std::uint64_t time) const;
    std::uint32_t traceClock() const { return m_traceClock; }
    /// An unknown one is an unnamed track.
    const Track& track(std::uint64_t uuid);
    /// After the last call of track().
    void nameTracks(DeviceTimeline& timeline) const;

private:
    struct Descriptor {
        std::uint64_t parent = 0;
        std::string name;
        std::optional<std::int64_t> process;
        std::optional<std::int64_t> thread;
        double multiplier = 1;
        bool isIncremental = false;
    };

    void describe(std::string_view bytes, DeviceTimeline& timeline);
    void relateClocks(const std::vector<std::vector<ClockReading>>& snapshots, RankWriter& writer);

    std::uint32_t m_traceClock = 6;                                           ///< From the boot.
    HashMap<std::uint32_t, std::map<std::uint64_t, std::uint64_t>> m_offsets; ///< By clock and its time.
    HashMap<std::uint64_t, Descriptor> m_descriptors;
    HashMap<std::uint64_t, Track> m_tracks;
};

} // namespace stepscope
