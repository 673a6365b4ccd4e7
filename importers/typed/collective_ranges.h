#pragma once

#include "model/rank/communication/communication.h"
#include "model/store/rank_writer.h"

#include <map>

namespace stepscope {

/// Tells what communication kernels do from the host ranges that lead to their launches.
class CollectiveRanges {
public:
    /// What a call of the library says of itself.
    struct Payload {
        std::optional<std::int64_t> bytes;
        std::optional<std::int64_t> peer;
        std::string communicator;
    };

    /// Other: the range describes no collective.
    static OperationKind kindOfRange(std::string_view name);

    void add(const NewSlice& slice, OperationKind kind, bool isFrameworks);
    void describe(EventId range, Payload payload) { m_payloads[range] = std::move(payload); }
    void addCommunicator(const std::string& id, int size, int position);
    /// The kernels have their launches.
    void finish(std::span<const Kernel> kernels, RankWriter& writer);

private:
    struct Range {
        TrackId track = kNoTrack;
        TimeSpan span;
        EventId id = kNoEvent;
        OperationKind kind = OperationKind::Other;
        bool isFrameworks = false; ///< It names an all-to-all, which the library sees as sends and receives.
    };

    Operation operationOf(std::span<const Range> ranges, CommunicationDraft& draft);

    std::vector<Range> m_ranges;
    HashMap<EventId, Payload> m_payloads;
    std::map<std::string, Membership> m_communicators;
};

} // namespace stepscope
