#pragma once

#include "importers/perfetto/track_events.h"
#include "model/store/spool.h"

namespace stepscope {

/// Pairs begins with ends, and joins flows. Several sequences may feed one track, so only time gives their
/// order.
class SlicePairs {
public:
    explicit SlicePairs(DeviceTimeline& timeline);

    void add(PacketBatch& batch);
    void finish(const HashMap<std::int64_t, std::int64_t>& firstSubmitted);

private:
    struct Piece {
        Nanos time = 0;
        std::int64_t endOrSequence = 0; ///< Of a whole slice, and else of an operator.
        std::int64_t correlation = 0;
        std::uint64_t signature = 0;
        EventId id = 0;
        LabelId label = 0;
        TrackId track = 0;
        PacketBatch::Slice slice;

        static constexpr std::uint32_t kPartitions = 64;
        std::uint32_t partition() const { return slice.track % kPartitions; }
        bool operator<(const Piece& other) const
        {
            return std::tie(slice.track, time, id) < std::tie(other.slice.track, other.time, other.id);
        }
    };
    struct FlowStop {
        std::uint64_t flow = 0;
        Nanos time = 0;
        EventId id = 0;
        TrackId track = 0;
        bool ends = false;

        static std::uint32_t partition() { return 0; }
        bool operator<(const FlowStop& other) const
        {
            return std::tie(flow, time, id, ends) < std::tie(other.flow, other.time, other.id, other.ends);
        }
    };

    void addSlice(const Piece& begin, Nanos end, std::uint16_t flags);
    void joinFlows();

    DeviceTimeline& m_timeline;
    Spool<Piece> m_pieces;
    Spool<FlowStop> m_stops;
    std::vector<TypedPlace> m_places; ///< By track.
    Nanos m_latest = 0;
};

} // namespace stepscope
