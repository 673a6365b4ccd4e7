#include "importers/perfetto/slice_pairs.h"

#include "importers/support/trace_notes.h"
#include <ranges>

namespace stepscope {

SlicePairs::SlicePairs(DeviceTimeline& timeline)
    : m_timeline(timeline), m_pieces(timeline.writer().context()), m_stops(timeline.writer().context())
{
}

void SlicePairs::add(PacketBatch& batch)
{
    m_timeline.identify(batch.typed);
    m_places.resize(m_timeline.writer().tracks().all.size());
    for (const auto& [event, slice] : std::views::zip(batch.typed.events, batch.slices)) {
        m_latest = std::max(m_latest, event.span.end);
        m_places[event.track] = event.place;
        if (slice.half == Half::NoSlice)
            m_timeline.add(event);
        else
            m_pieces.add({event.span.begin, slice.half == Half::Whole ? event.span.end : event.sequence,
                          event.correlation, event.signature, event.id, event.label, event.track, slice});
    }
    for (const PacketBatch::Flow& flow : batch.flows) {
        // Launches have their own links. Where a call owns two kernels, its flow runs from one to the other.
        const TypedEvent& event = batch.typed.events[flow.event];
        if (event.correlation == 0 && event.place.kind != TrackKind::Counter)
            m_stops.add({flow.id, event.span.begin, event.id, event.track, flow.ends});
    }
}

void SlicePairs::addSlice(const Piece& begin, Nanos end, std::uint16_t flags)
{
    m_timeline.add(TypedEvent{.span = {begin.time, end},
                              .place = m_places[begin.track],
                              .correlation = begin.correlation,
                              .sequence = begin.endOrSequence,
                              .signature = begin.signature,
                              .flags = flags,
                              .label = begin.label,
                              .id = begin.id,
                              .track = begin.track});
}

void SlicePairs::finish(const HashMap<std::int64_t, std::int64_t>& firstSubmitted)
{
    m_pieces.seal();
    std::vector<Piece> open;
    std::uint64_t strayEnds = 0;
    const auto abandon = [&] {
        m_timeline.note(trace_note::kUnfinished, open.size());
        for (const Piece& begin : std::exchange(open, {}))
            addSlice(begin, m_latest, Unfinished);
    };
    for (std::uint32_t partition = 0; partition < Piece::kPartitions; ++partition) {
        m_pieces.forEach(partition, [&](Piece piece) {
            if (!open.empty() && open.back().slice.track != piece.slice.track)
                abandon();
            if (piece.slice.half == Half::Whole) {
                if (const auto first = firstSubmitted.find(piece.correlation); first != firstSubmitted.end())
                    piece.correlation = first->second;
                addSlice(piece, piece.endOrSequence, 0);
            } else if (piece.slice.half == Half::Begin) {
                open.push_back(piece);
            } else if (open.empty()) {
                ++strayEnds;
            } else {
                if (piece.slice.hasArguments)
                    m_timeline.writer().mergeArguments(open.back().id, piece.id);
                addSlice(open.back(), piece.time, 0);
                open.pop_back();
            }
        });
    }
    abandon();
    m_timeline.note(trace_note::kStrayEnd, strayEnds);
    joinFlows();
}

void SlicePairs::joinFlows()
{
    m_stops.seal();
    const LabelId category = m_timeline.writer().label({}, {});
    std::optional<FlowStop> before;
    m_stops.forEach(0, [&](const FlowStop& stop) {
        if (before && before->flow == stop.flow && !before->ends)
            m_timeline.writer().addArrow({before->time, stop.time, before->track, stop.track, category});
        before = stop;
    });
}

} // namespace stepscope
