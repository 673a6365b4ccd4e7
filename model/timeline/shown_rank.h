#pragma once

#include "model/store/rank.h"
#include "model/store/run.h"
#include "model/timeline/computed_counters.h"
#include "model/timeline/time_math.h"

#include <QString>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace stepscope {

/// A rank's tracks that have events, named and in the producer's order.
struct Outline {
    struct Entry {
        std::string key; ///< Names it in what the user stores, whatever the index's numbering.
        QString title;
    };
    struct Group {
        Entry entry;
        std::vector<TrackId> tracks;
        std::size_t lanes = 0;
        bool isBesideDevice = false; ///< The rank has device work, and none of it is here.
    };

    explicit Outline(const Rank& rank);

    ComputedCounters counters;
    std::shared_ptr<const Tracks> tracks; ///< The stored ones, and after them the computed counters.
    std::vector<Group> groups;            ///< One for each process.
    std::vector<Entry> entries;           ///< By TrackId.
    std::vector<std::uint32_t> groupOf;   ///< By TrackId.
    std::optional<TimeSpan> reach;        ///< The extent, and the profiler's own marks before and after it.
    TrackId summary = kNoTrack;           ///< It is in no group.
};

/// A rank on the shared time axis.
struct ShownRank {
    int number = 0;
    std::shared_ptr<const Rank> rank;
    std::shared_ptr<const Outline> outline;
    Nanos offset = 0; ///< From its own time to the axis.

    QString companion; ///< The name of its file, if it is no rank.

    QString title() const;
    const Track& track(TrackId id) const { return outline->tracks->all[id]; }
    Nanos toAxis(Nanos time) const { return clampedSum(time, offset); }
    TimeSpan toAxis(TimeSpan span) const { return {toAxis(span.begin), toAxis(span.end)}; }
    Nanos toOwn(Nanos time) const { return clampedDifference(time, offset); }
    TimeSpan toOwn(TimeSpan span) const { return {toOwn(span.begin), toOwn(span.end)}; }
};

/// A rank of the run in its own time, for far work.
ShownRank shownRankOf(const RunPtr& run, std::size_t place = 0);

/// Among ranks in rising order. Null if it is not there.
const ShownRank* findRank(const std::vector<ShownRank>& ranks, int number);

/// Some of a rank's tracks.
struct TrackChoice {
    ShownRank shown;
    std::vector<TrackId> tracks;
};

/// The tracks of slices and instants that the producer wrote.
TrackChoice eventTracksOf(const ShownRank& shown);

/// A slice and where it is stored.
struct SliceRef {
    int rank = 0; ///< Its number.
    TrackId track = kNoTrack;
    std::uint32_t lane = 0;
    Slice slice;

    TimeSpan span() const { return {slice.start, slice.end()}; }
    bool operator==(const SliceRef& other) const
    {
        return rank == other.rank && track == other.track && lane == other.lane &&
               slice.id == other.slice.id && slice.start == other.slice.start;
    }
};

} // namespace stepscope
