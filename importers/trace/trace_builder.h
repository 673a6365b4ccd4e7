#pragma once

#include "importers/trace/event_batch.h"
#include "importers/trace/flows.h"
#include "importers/trace/merged_ranks.h"
#include "importers/trace/pairing.h"
#include "model/core/extent.h"
#include "model/core/hash_map.h"

#include <map>

namespace stepscope {

/// Gives each phase its meaning: takes one file's batches in order and hands their events to the writer.
class TraceBuilder {
public:
    /// Turns an offset in a batch's text into one in the file.
    using FileOffset = std::function<std::uint64_t(std::uint32_t)>;

    TraceBuilder(RankWriter& writer, std::span<TraceDialect* const> dialects, std::string_view part);

    void beginFile(const Path& file) { m_file = file; }

    void add(const EventBatch& batch, const FileOffset& fileOffset);
    /// Returns the dialect that claimed the trace, if any.
    TraceDialect* finish();

private:
    static constexpr std::uint32_t kUnknown = ~std::uint32_t(0);
    static constexpr TrackId kOfOtherRank = kUnknown - 1;

    TrackId trackOf(const EventBatch::Thread& written);
    TrackId trackBeside(TrackId thread, TrackKind kind, LabelId label = kUnknown);
    void askDialects(std::size_t labelCount);
    void showToDialects(TraceEvent& event);
    void addEvent(TraceEvent& event, const DecodedEvent& decoded);
    void addSlice(const TraceEvent& event);
    void addHalf(const TraceEvent& event, bool isEnd, bool isAsync);
    void addFlowPoint(const TraceEvent& event, FlowPointKind kind, LabelId category);
    void addSamples(const TraceEvent& event, std::string_view id);
    void applyMetadata(const TraceEvent& event);
    void nameTracksAfterThreads();
    void readFileInformation();
    void note(const NoteKind& kind);
    std::uint64_t offset() const { return (*m_fileOffset)(m_eventOffset); }

    Path m_file;
    RankWriter& m_writer;
    std::span<TraceDialect* const> m_dialects;
    std::vector<std::uint8_t> m_watchers; ///< By label: a bit for each dialect.
    HashMap<std::pair<std::uint64_t, std::uint32_t>, TrackId> m_tracksBeside;
    std::vector<std::pair<TrackId, TrackId>> m_threadOfTrack;
    StringPool m_seriesKeys;
    std::vector<TrackId> m_seriesTracks;
    std::string m_seriesKey;
    std::set<std::string, std::less<>> m_otherProcesses; ///< Those of other ranks.
    MergedRanks m_merged;
    Pairing m_pairing;
    Spool<FlowPoint> m_flowPoints;
    const FileOffset* m_fileOffset = nullptr;
    std::uint32_t m_eventOffset = 0;
    Extent m_extent;
    std::uint64_t m_eventsAtZero = 0;
    std::uint64_t m_firstAtZero = 0;
    std::map<char, std::uint64_t> m_undrawn;
};

} // namespace stepscope
