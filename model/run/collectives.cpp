#include "model/run/matching.h"

#include "model/core/parallel.h"

#include <stepscope/recorder.h>

#include <algorithm>

namespace stepscope {
namespace {

void loadRanks(Collectives& result, const std::stop_token& stop)
{
    const std::vector<RankEntry>& entries = result.run->ranks;
    result.ranks.resize(entries.size());
    parallelFor(entries.size(), coreCount(), [&](std::size_t index, int) {
        throwIfStopped(stop);
        if (const auto& rank = entries[index].rank)
            result.ranks[index] = {entries[index].number, rank->result<RankCommunication>(),
                                   rank->summary().clockBase};
    });
    std::erase_if(result.ranks, [](const Collectives::RankPart& rank) { return !rank.data; });
}

void sortByStart(Collectives& result)
{
    std::vector<std::tuple<StepNumber, Nanos, std::uint32_t>> order;
    order.reserve(result.all.size());
    for (const Collective& collective : result.all) {
        Nanos start = kLatestTime;
        for (const Participant& member : result.membersOf(collective))
            start = std::min(start, result.alignedStart(member));
        order.emplace_back(collective.step, start, std::uint32_t(order.size()));
    }
    std::ranges::sort(order);
    std::vector<Collective> sorted;
    sorted.reserve(order.size());
    for (const auto& [step, start, index] : order)
        sorted.push_back(result.all[index]);
    result.all = std::move(sorted);
}

std::shared_ptr<const Collectives> match(const Run& run, const std::stop_token& stop)
{
    STEPSCOPE_TASK("match collectives");
    auto result = std::make_shared<Collectives>();
    result->run = &run;
    loadRanks(*result, stop);
    const GroupIndex groups = resolveGroups(*result);
    std::vector<Participant> unpaired = matchByOrder(*result, groups, stop);
    estimateClockOffsets(*result);
    matchByEnd(*result, groups, std::move(unpaired));
    sortByStart(*result);
    splitWaiting(*result, stop);
    collectLinks(*result, groups);
    return result;
}

} // namespace

Nanos Collectives::alignedStart(const Participant& member) const
{
    const RankPart& rank = ranks[member.part];
    const Nanos start = member.operation->start;
    return start == kNoTime ? kNoTime : start + rank.clockBase + rank.clockOffset.value_or(0);
}

const Participant& Collectives::shortestOf(const Collective& collective) const
{
    return *std::ranges::min_element(membersOf(collective), {},
                                     [](const Participant& member) { return member.operation->duration; });
}

std::vector<int> Collectives::missingFrom(const Collective& collective) const
{
    const Group& group = groups[collective.group];
    const std::span<const Participant> members = membersOf(collective);
    if (isPointToPoint(collective.kind) && (members.size() == 2 || group.size != 2)) {
        const int peer = group.rankAt(members.front().operation->peer);
        return members.size() == 1 && peer != kNoRank ? std::vector{peer} : std::vector<int>();
    }
    if (std::ssize(members) == group.size)
        return {};
    std::vector<int> present;
    for (const Participant& member : members)
        present.push_back(member.rank);
    return group.membersWithout(present);
}

std::optional<double> Collectives::algorithmBandwidth(const Collective& collective) const
{
    if (collective.bytes == kNoBytes || collective.transfer <= 0)
        return std::nullopt;
    return double(collective.bytes) / double(collective.transfer);
}

std::optional<double> Collectives::busBandwidth(const Collective& collective) const
{
    const int size = groups[collective.group].size;
    const std::optional<double> bandwidth = algorithmBandwidth(collective);
    if (!bandwidth || (size < 2 && !isPointToPoint(collective.kind)))
        return std::nullopt;
    return *bandwidth * busFactor(collective.kind, size);
}

Waiting Collectives::waitingOf(int rank, std::optional<StepNumber> step) const
{
    Waiting total;
    if (const auto found = waiting.find(rank); found != waiting.end()) {
        for (const auto& [number, each] : found->second) {
            if (!step || *step == number)
                total += each;
        }
    }
    return total;
}

std::optional<Place> placeOf(const Participant& member)
{
    const Operation& operation = *member.operation;
    if (operation.start == kNoTime)
        return std::nullopt;
    return Place{member.rank, {operation.start, operation.end()}, operation.track};
}

std::shared_ptr<const Collectives> matchCollectives(const RunPtr& run, const std::stop_token& stop)
{
    return {run, &run->memo.get<Collectives>(stop, [&] { return match(*run, stop); })};
}

} // namespace stepscope
