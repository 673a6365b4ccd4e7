#pragma once

#include "model/rank/communication/communication.h"
#include "model/store/run.h"
#include "model/table/table.h"

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>

// The communication of a whole run. It is made from one stored result per rank and reads no events.
namespace stepscope {

struct Group {
    std::string name;          ///< The framework's, or one made of its members. Several may share it.
    std::string key;           ///< Its id in the files.
    std::vector<int> members;  ///< By position, as far as known; kNoRank where not.
    std::vector<int> captured; ///< The loaded members, rising.
    int size = 0;              ///< At least this many.

    int rankAt(int position) const;
    /// Known members that are not among `present`, which must be rising.
    std::vector<int> membersWithout(std::span<const int> present) const;
};

/// One rank's part in a collective.
struct Participant {
    const Operation* operation = nullptr;
    int rank = 0;
    std::uint32_t part = 0; ///< Into Collectives::ranks.
};

/// One operation across the ranks that took part; also a send with its receive.
struct Collective {
    StepNumber step = kNoStep;
    /// The shortest member's duration, less its wait for a peer that was not captured. Each member waited for
    /// the rest of its own. Unless `split`, it may hold waiting too.
    Nanos transfer = 0;
    Nanos cost = 0;                ///< The mean wait of the members other than `awaited`.
    std::int64_t bytes = kNoBytes; ///< Of the whole message.
    std::uint32_t group = 0;
    std::uint32_t first = 0; ///< Into Collectives::participants.
    std::uint32_t count = 0;
    int last = kNoRank;    ///< The captured member that started last, on aligned clocks.
    int awaited = kNoRank; ///< The member with the shortest duration, or the uncaptured peer it waited for.
    OperationKind kind = OperationKind::Other;
    bool split = false;          ///< Waiting can be told from transfer.
    bool awaitedMissing = false; ///< `awaited` was not captured.

    Nanos waitOf(const Participant& member) const { return member.operation->duration - transfer; }
};

/// One rank in one step. Times are unions, so concurrent operations count once, except for `waitSum`.
/// Computing is taken to hide an operation from its start on, which gives the least exposed wait.
struct Waiting {
    std::uint64_t operations = 0;
    std::uint64_t split = 0;   ///< Of them, those whose waiting is known. The waits cover only these.
    std::uint64_t last = 0;    ///< How often it started last.
    std::uint64_t awaited = 0; ///< How often the others waited for it, in collectives only.
    Nanos waitSum = 0;
    Nanos wait = 0;
    Nanos collectiveWait = 0;      ///< The part of `wait` that is not in sends and receives.
    Nanos transfer = 0;            ///< The rest of its communication.
    Nanos exposedWait = 0;         ///< In collectives, with no computing beside it.
    Nanos exposedTransfer = 0;     ///< Likewise. Includes collectives that are not split.
    Nanos exposedPointToPoint = 0; ///< Sends and receives, waiting included.
    Nanos caused = 0;              ///< How long the others waited for it, on average, in collectives.
    Nanos causedExposed = 0;       ///< The same, counting only their exposed wait.

    Waiting& operator+=(const Waiting& other);
};

/// What went from one rank to another in the operations of one step, group and kind.
struct Link {
    StepNumber step = kNoStep;
    std::uint32_t group = 0;
    OperationKind kind = OperationKind::Other;
    int source = kNoRank; ///< kNoRank: a position in the group that leads to no rank.
    int destination = kNoRank;
    std::string_view type; ///< Empty if it comes from a matched send, which does not tell.
    std::int64_t bytes = 0;
    Nanos time = 0;               ///< bytes / time is GB/s.
    std::uint32_t operations = 0; ///< That shared these bytes; 0 if unknown.
    std::optional<Place> example; ///< The longest of them.
};

struct Collectives {
    struct RankPart {
        int number = 0;
        std::shared_ptr<const RankCommunication> data;
        Nanos clockBase = 0;
        /// Add it to the rank's wall-clock time to get that of the lowest rank it is connected to. 0 if its
        /// collectives' ends show no clear difference, nothing if it shares none.
        std::optional<Nanos> clockOffset;
    };

    const Run* run = nullptr;
    std::vector<RankPart> ranks; ///< The loaded ones that communicate, by number.
    std::vector<Group> groups;
    std::vector<Collective> all;           ///< By step and start.
    std::vector<Participant> participants; ///< Each collective's by rank.
    std::vector<Link> links;               ///< Copies within a device have source == destination.
    /// By rank and step. It includes ranks that were waited for and not captured.
    std::map<int, std::map<StepNumber, Waiting>> waiting;

    std::span<const Participant> membersOf(const Collective& collective) const
    {
        return std::span(participants).subspan(collective.first, collective.count);
    }
    std::string_view nameOf(const Participant& member) const
    {
        return ranks[member.part].data->names[member.operation->name];
    }
    /// On the common clock, or kNoTime.
    Nanos alignedStart(const Participant& member) const;
    /// The awaited member, or if that was not captured the one that waited least.
    const Participant& shortestOf(const Collective& collective) const;
    /// The ranks that should have taken part and did not, as far as they are known.
    std::vector<int> missingFrom(const Collective& collective) const;
    /// In GB/s.
    std::optional<double> algorithmBandwidth(const Collective& collective) const;
    std::optional<double> busBandwidth(const Collective& collective) const;
    /// Of one step, or summed over all.
    Waiting waitingOf(int rank, std::optional<StepNumber> step = {}) const;
};

std::optional<Place> placeOf(const Participant& member);

/// It is made once for a run, and the pointer keeps that alive.
std::shared_ptr<const Collectives> matchCollectives(const RunPtr& run, const std::stop_token& stop = {});

/// By rank: what to add to its times, after RankSummary::clockBase, so that collectives end together. Ranks
/// that need nothing are left out.
std::map<int, Nanos> clockOffsets(const RunPtr& run, const std::stop_token& stop = {});

/// "0-3, 8" for rising numbers, and "0, 8, … 1016" for many at one stride.
std::string rankListText(std::span<const int> ranks);

} // namespace stepscope
