#pragma once

#include "model/core/hash_map.h"
#include "model/core/kernels.h"
#include "model/core/tensors.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// One rank's communication, as it is stored. Peers are positions in a group, since a rank alone often cannot
// tell who they are; collectives.h puts the ranks together.
namespace stepscope {

enum class OperationKind : std::uint8_t {
    Other,
    AllReduce,
    AllGather,
    ReduceScatter,
    AllToAll,
    Barrier,
    Broadcast,
    Reduce,
    Gather,
    Scatter,
    Send,
    Receive,
    SendReceive,
};

/// From any library's name for the operation or its kernel.
OperationKind operationKind(std::string_view name);
/// "all-reduce". Never translated.
std::string_view kindName(OperationKind kind);
constexpr bool isPointToPoint(OperationKind kind)
{
    return kind >= OperationKind::Send;
}
/// Bus bandwidth over algorithm bandwidth: the share of the message that each member has to send.
double busFactor(OperationKind kind, int groupSize);
constexpr int kNoRank = -1;

/// Numbers come from files, and a damaged one must not size a vector.
constexpr int kRankLimit = 1 << 20;

/// A rank, position or size, or kNoRank if it cannot be one.
constexpr int rankOrNone(std::optional<std::int64_t> number)
{
    return number >= 0 && number < kRankLimit ? int(*number) : kNoRank;
}

/// What an operation's bytes count.
enum class SizeBasis : std::uint8_t {
    Message,   ///< The whole buffer: the larger of input and output.
    PerMember, ///< One member's share of it.
    Moved,     ///< What this rank sent over its links.
};

struct Operation {
    static constexpr bool kColumnar = true;
    Nanos start = kNoTime;
    Nanos duration = 0;
    Nanos overlapped = kNoTime;   ///< How much of it ran during computing.
    Nanos longestWait = 0;        ///< Its longest single wait for a peer, where its tasks were recorded.
    Nanos reportedWait = kNoTime; ///< The exporter's figure, as is the next.
    Nanos reportedTransit = kNoTime;
    Nanos unaligned = 0; ///< What its pieces of no multiple of 512 bytes took longer than their like.
    Nanos resent = 0;    ///< In RDMA transfers so long that they timed out and were sent again.
    StepNumber step = kNoStep;
    std::int64_t bytes = kNoBytes;
    std::int32_t sequence = -1;     ///< The library's running number in the group.
    std::int32_t peer = kNoRank;    ///< The other end of a send or receive.
    std::int32_t awaited = kNoRank; ///< Whom `longestWait` was for.
    std::uint32_t group = 0;        ///< Into RankCommunication::groups.
    std::uint32_t name = 0;         ///< Into RankCommunication::names.
    TrackId track = kNoTrack;
    OperationKind kind = OperationKind::Other;
    SizeBasis basis = SizeBasis::Message;
    EventId kernel = kNoEvent;

    Nanos end() const { return start + duration; }
};

/// A group as one of its members knows it.
struct Membership {
    std::string key;          ///< The same on all members. Empty, with `alias`: the files do not tell.
    std::string alias;        ///< A weaker key, for members that lack `key`.
    std::string name;         ///< As the framework calls it.
    std::vector<int> members; ///< By position. Empty if not recorded.
    int position = kNoRank;   ///< Of this rank.
    int size = 0;             ///< At least this many.
};

/// What went over one link in the operations of one step, group and kind.
struct Traffic {
    StepNumber step = kNoStep;
    std::uint32_t group = 0;
    OperationKind kind = OperationKind::Other;
    bool global = false; ///< The ends are ranks and not positions.
    int source = 0;
    int destination = 0;
    std::string type;
    std::int64_t bytes = 0;
    Nanos time = 0;
};

/// An exporter's own split of a step's communication.
struct ReportedWait {
    StepNumber step = kNoStep;
    Nanos transfer = 0;
    Nanos wait = 0;
};

struct RankCommunication {
    static constexpr const char* kResultName = "communication";
    std::vector<Membership> groups = std::vector<Membership>(1); ///< The first stands for an unknown group.
    TextList names;
    std::vector<Operation> operations; ///< By start.
    std::vector<Traffic> traffic;
    std::vector<ReportedWait> reported;
    bool hasTasks = false; ///< The pieces of its operations were recorded.
};

/// What importers know beyond the kernel table. It is RankWriter::shared() and stored by the analysis.
struct CommunicationDraft {
    RankCommunication result;
    /// For the kernel with this id. Its name, times, step and track are taken from the kernel.
    HashMap<EventId, Operation> details;

    /// The index of the group with this key, or without a key this alias. Makes it if it is new.
    std::uint32_t group(std::string_view key, std::string_view alias = {});
    /// Adds an operation that has no kernel.
    void list(std::string_view name, Operation operation);
};

} // namespace stepscope
