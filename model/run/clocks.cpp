#include "model/run/matching.h"

#include "model/core/median.h"

#include <cstdlib>
#include <queue>

namespace stepscope {
namespace {

/// In the others some members may leave long before the rest.
bool endsTogether(OperationKind kind)
{
    return kind <= OperationKind::Barrier || isPointToPoint(kind);
}

struct Differences {
    std::vector<Nanos> ends; ///< The lower rank's less the higher's.
    Nanos longest = 0;       ///< Of the operations' durations.
};

struct Edge {
    Nanos scatter = 0;
    std::uint32_t to = 0;
    Nanos offset = 0;

    bool operator<(const Edge& other) const
    {
        return std::tie(scatter, to) > std::tie(other.scatter, other.to);
    }
};

/// The median difference, if it stands out from the scatter. Too few to have a scatter must be so large that
/// the operations could not have run at the same time.
Edge estimate(Differences& differences)
{
    constexpr std::size_t kFewest = 3;
    constexpr Nanos kScatters = 3;
    const Nanos middle = lowerMedian(differences.ends);
    for (Nanos& each : differences.ends)
        each = std::abs(each - middle);
    const Nanos scatter =
        differences.ends.size() < kFewest ? differences.longest / kScatters : lowerMedian(differences.ends);
    return {.scatter = scatter, .offset = std::abs(middle) / kScatters > scatter ? middle : 0};
}

} // namespace

void estimateClockOffsets(Collectives& result)
{
    HashMap<std::pair<std::uint32_t, std::uint32_t>, Differences> pairs;
    for (const Collective& collective : result.all) {
        const std::span<const Participant> members = result.membersOf(collective);
        const Participant& first = members.front();
        if (!endsTogether(collective.kind) || first.operation->start == kNoTime)
            continue;
        for (const Participant& member : members.subspan(1)) {
            if (member.operation->start == kNoTime)
                continue;
            Differences& differences = pairs[{first.part, member.part}];
            differences.ends.push_back(result.alignedStart(first) - result.alignedStart(member) +
                                       first.operation->duration - member.operation->duration);
            differences.longest =
                std::max({differences.longest, first.operation->duration, member.operation->duration});
        }
    }
    std::vector<std::vector<Edge>> edges(result.ranks.size());
    for (auto& [parts, differences] : pairs) {
        const Edge edge = estimate(differences);
        edges[parts.first].push_back({edge.scatter, parts.second, edge.offset});
        edges[parts.second].push_back({edge.scatter, parts.first, -edge.offset});
    }
    // Each rank is reached over the steadiest pairs.
    for (std::uint32_t root = 0; root < edges.size(); ++root) {
        std::priority_queue<Edge> frontier;
        if (!edges[root].empty())
            frontier.push({.to = root});
        while (!frontier.empty()) {
            const Edge reached = frontier.top();
            frontier.pop();
            if (result.ranks[reached.to].clockOffset)
                continue;
            result.ranks[reached.to].clockOffset = reached.offset;
            for (const Edge& edge : edges[reached.to])
                frontier.push({edge.scatter, edge.to, reached.offset + edge.offset});
        }
    }
}

std::map<int, Nanos> clockOffsets(const RunPtr& run, const std::stop_token& stop)
{
    const auto collectives = matchCollectives(run, stop);
    std::map<int, Nanos> offsets;
    for (const Collectives::RankPart& rank : collectives->ranks) {
        if (rank.clockOffset.value_or(0) != 0)
            offsets[rank.number] = *rank.clockOffset;
    }
    return offsets;
}

} // namespace stepscope
