#pragma once

#include "model/store/pyramid.h"

#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace stepscope {

/// Counters that no trace holds: memory in use, and each stream's queue depth and launch delay. They are
/// worked out from the rank's analyses when first drawn. Safe to share between threads.
class ComputedCounters {
public:
    /// Returns the rank's tracks with one added for each counter. Those have one lane, which stores nothing.
    std::shared_ptr<const Tracks> addTo(const Rank& rank);

    bool has(TrackId track) const { return m_sources.contains(track); }
    /// The stream that a counter is about, or kNoTrack.
    TrackId streamOf(TrackId track) const;
    /// As visitSamples().
    void visit(const Rank& rank, TrackId track, TimeSpan span, Nanos resolution,
               const std::function<void(const SampleGroup&)>& visitGroup) const;

private:
    struct Source {
        enum class Kind { Memory, QueueDepth, LaunchDelay } kind;
        std::size_t device = 0;
        TrackId stream = kNoTrack;
    };
    struct Series {
        std::vector<Sample> samples;
        std::vector<SampleGroup> chunks; ///< Of a fixed number of samples each.
    };
    const Series& seriesOf(const Rank& rank, TrackId track) const;
    void keep(TrackId track, std::vector<Sample> samples) const;

    std::map<TrackId, Source> m_sources;
    mutable std::mutex m_mutex;
    mutable std::map<TrackId, Series> m_series;
};

} // namespace stepscope
