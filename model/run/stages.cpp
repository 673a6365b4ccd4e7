#include "model/run/stages.h"

#include <set>

namespace stepscope {

std::map<int, int> stagesFromTransfers(const Collectives& all)
{
    std::map<int, std::set<int>> neighbours;
    for (const Collective& collective : all.all) {
        if (const auto ends = all.membersOf(collective);
            isPointToPoint(collective.kind) && ends.size() == 2) {
            neighbours[ends[0].rank].insert(ends[1].rank);
            neighbours[ends[1].rank].insert(ends[0].rank);
        }
    }
    std::map<int, OperationKind> firstKinds;
    for (const Collectives::RankPart& rank : all.ranks) {
        const auto first = std::ranges::find_if(rank.data->operations, isPointToPoint, &Operation::kind);
        if (first == rank.data->operations.end() || neighbours[rank.number].size() > 2)
            return {};
        firstKinds[rank.number] = first->kind;
    }

    std::map<int, int> stages;
    for (const auto& [head, kind] : firstKinds) {
        if (kind != OperationKind::Send || neighbours[head].size() != 1)
            continue;
        for (int rank = head, stage = 0; rank != kNoRank; ++stage) {
            if (stage > 0 && firstKinds[rank] != OperationKind::Receive)
                return {};
            stages[rank] = stage;
            const auto next =
                std::ranges::find_if(neighbours[rank], [&](int each) { return !stages.contains(each); });
            rank = next == neighbours[rank].end() ? kNoRank : *next;
        }
    }
    return stages.size() == firstKinds.size() ? stages : std::map<int, int>();
}

} // namespace stepscope
