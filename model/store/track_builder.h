#pragma once

#include "model/core/extent.h"

#include "model/store/rank_writer.h"
#include "model/store/shared_totals.h"
#include "model/store/spool.h"

namespace stepscope {

struct NewSample {
    Sample sample;
    std::uint64_t sequence : 40;
    std::uint64_t track : 24;

    TrackId partition() const { return TrackId(track); }
    bool operator<(const NewSample& other) const
    {
        return sample.start != other.sample.start ? sample.start < other.sample.start
                                                  : sequence < other.sequence;
    }
};

/// Turns sorted events into nested, stored lanes, one track after another, and sums up what it sees.
class TrackBuilder {
public:
    TrackBuilder(IndexFile& file, const Labels& labels, SharedTotals& shared);

    void buildSlices(TrackId id, Track& track, const Spool<NewSlice>& slices);
    void buildInstants(TrackId id, Track& track, const Spool<NewSlice>& slices);
    void buildCounter(TrackId id, Track& track, const Spool<NewSample>& samples);

    ThreadTotals totals;
    std::vector<Landmark> landmarks;
    Extent extent;

private:
    class Nesting;

    IndexFile* m_file;
    const Labels* m_labels;
    std::vector<std::uint32_t> m_openSlices; ///< By label: those that contain the current one.
};

} // namespace stepscope
