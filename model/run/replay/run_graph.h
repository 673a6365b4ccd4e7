#pragma once

#include "model/core/hash_map.h"
#include "model/run/replay/what_if.h"
#include "model/store/run.h"

#include <stop_token>

namespace stepscope {

/// The ranks' graphs as one, in an order in which each node follows all that it waits for.
struct RunGraph {
    struct Part {
        int number = 0;
        const Rank* rank = nullptr;
        std::shared_ptr<const RankGraph> graph;
        std::shared_ptr<const GraphNames> builtNames; ///< Null if they are stored.
        StoredGraph form = kDetailedGraph;
        WorkId first = 0;
        Nanos clock = 0;            ///< Add it to the rank's times to get the replay's.
        WorkId lastBatch = kNoWork; ///< Of its loader's workers.

        std::shared_ptr<const GraphNames> names() const
        {
            return builtNames ? builtNames : rank->result<GraphNames>(form.names);
        }
    };
    /// The last arrival at a collective. Its node comes after those of all ranks.
    struct Meeting {
        const Collective* collective = nullptr;
        WorkId transfer = 0;       ///< Of the member that waited least.
        Nanos notBefore = kNoTime; ///< When a member that was not captured came, if it was the last.
    };
    struct Input {
        WorkId from = 0;
        EdgeKind kind = EdgeKind::Order;
        std::uint8_t fromRest = 0; ///< As in GraphEdge.
        std::uint8_t toLead = 0;
        Nanos lag = 0;
    };

    std::vector<const Rank*> ranks; ///< All that have loaded, also those without a graph.
    std::vector<Part> parts;
    std::vector<Meeting> meetings;
    std::vector<Nanos> durations;                   ///< By node, without waiting.
    HashMap<WorkId, const Collective*> collectives; ///< By transfer.
    std::vector<std::uint32_t> firstInputs;         ///< By node, and one more.
    std::vector<Input> inputs;
    std::vector<WorkId> order;

    WorkId firstMeeting() const { return WorkId(durations.size() - meetings.size()); }
    /// A meeting counts as the transfer of the member that waited least.
    std::pair<const Part*, WorkId> ownerOf(WorkId id) const;
    std::span<const Input> inputsOf(WorkId id) const
    {
        return std::span(inputs).subspan(firstInputs[id], firstInputs[id + 1] - firstInputs[id]);
    }
};

/// Of the stored steps or, if they lack `step`, of that step alone. Without parts if no rank has a graph.
/// `condenses` takes the condensed graphs.
RunGraph joinGraphs(const Run& run, const Collectives& collectives, std::optional<StepNumber> step,
                    bool condenses, const std::stop_token& stop);

} // namespace stepscope
