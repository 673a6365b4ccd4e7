#include "model/run/matching.h"

#include <algorithm>
#include <tuple>

namespace stepscope {
namespace {

/// Operations that are paired by their order: those of a group, step and kind, or between two ranks.
struct SeriesKey {
    std::uint32_t group = 0;
    StepNumber step = kNoStep;
    OperationKind kind = OperationKind::Other;
    int from = kNoRank;
    int to = kNoRank;

    auto operator<=>(const SeriesKey&) const = default;
};

/// One rank's operations of a series, by start.
using Series = std::vector<Participant>;

void addCollective(Collectives& result, std::uint32_t group, OperationKind kind,
                   std::span<const Participant> members)
{
    result.all.push_back({.step = members.front().operation->step,
                          .group = group,
                          .first = std::uint32_t(result.participants.size()),
                          .count = std::uint32_t(members.size()),
                          .kind = kind});
    result.participants.insert(result.participants.end(), members.begin(), members.end());
}

int peerOf(const Group& group, const Operation& operation, int rank)
{
    if (operation.peer != kNoRank && operation.kind != OperationKind::SendReceive)
        return group.rankAt(operation.peer);
    if (group.size != 2)
        return kNoRank;
    return group.members[0] == rank   ? group.members[1]
           : group.members[1] == rank ? group.members[0]
                                      : kNoRank;
}

/// Nothing for a send or receive whose other end is unknown.
std::optional<SeriesKey> seriesOf(const Group& group, std::uint32_t groupId, const Operation& operation,
                                  int rank)
{
    SeriesKey key{groupId, operation.step, operation.kind};
    if (!isPointToPoint(operation.kind)) {
        // Without a group the kind was only inferred, and perhaps not on every rank.
        key.kind = group.key.empty() ? OperationKind::Other : key.kind;
        return key;
    }
    key.from = rank;
    key.to = peerOf(group, operation, rank);
    if (key.to == kNoRank)
        return std::nullopt;
    if (key.kind == OperationKind::Receive || (key.kind == OperationKind::SendReceive && key.to < key.from))
        std::swap(key.from, key.to);
    if (key.kind == OperationKind::Receive)
        key.kind = OperationKind::Send;
    return key;
}

void matchSeries(Collectives& result, const SeriesKey& key, const std::vector<Series>& ranks, bool hasSteps)
{
    const auto [fewest, most] = std::ranges::minmax_element(ranks, {}, &Series::size);
    const auto isNumbered = [](const Series& series) { return series.front().operation->sequence >= 0; };
    std::vector<Series> matched(most->size());
    if (fewest->size() != most->size() && !isPointToPoint(key.kind) &&
        std::ranges::all_of(ranks, isNumbered)) {
        // Some rank lost operations. Otherwise the order is safer: warm-ups can shift a rank's numbers.
        std::map<std::pair<int, int>, Series> byNumber;
        for (const Series& series : ranks) {
            std::map<int, int> repeats;
            for (const Participant& member : series)
                byNumber[{member.operation->sequence, repeats[member.operation->sequence]++}].push_back(
                    member);
        }
        matched.clear();
        for (auto& [number, members] : byNumber)
            matched.push_back(std::move(members));
    } else if (fewest->size() != most->size() && key.step == kNoStep && hasSteps) {
        // Leftovers from before and after the steps, which differ by rank.
        matched.clear();
        for (const Series& series : ranks) {
            for (const Participant& member : series)
                matched.push_back({member});
        }
    } else {
        for (Series& members : matched)
            members.reserve(ranks.size());
        for (const Series& series : ranks) {
            for (std::size_t position = 0; position < series.size(); ++position)
                matched[position].push_back(series[position]);
        }
    }
    for (const Series& members : matched)
        addCollective(result, key.group,
                      members.size() == 2 && isPointToPoint(key.kind) ? key.kind : members[0].operation->kind,
                      members);
}

/// A collective that names no group may be of any that the rank is in, so only those who are in all of them
/// are sure to take part. Nothing if they form no group. The first of `own` is the unknown one, which stands
/// for all ranks.
std::optional<std::uint32_t> groupForUnnamed(const std::vector<Group>& groups,
                                             std::span<const std::uint32_t> own)
{
    std::vector<std::uint32_t> shared;
    std::ranges::copy_if(own, std::back_inserter(shared),
                         [&](std::uint32_t id) { return groups[id].size > 1; });
    std::ranges::stable_sort(shared, {}, [&](std::uint32_t id) { return groups[id].size; });
    if (shared.empty() || groups[shared.front()].size == groups[shared.back()].size)
        return own.front();
    const bool isWithinAll = std::ranges::all_of(shared, [&](std::uint32_t id) {
        return std::ranges::includes(groups[id].captured, groups[shared.front()].captured);
    });
    return isWithinAll ? std::optional(shared.front()) : std::nullopt;
}

bool areEnds(OperationKind left, OperationKind right)
{
    return isPointToPoint(left) && isPointToPoint(right) &&
           (left != right || left == OperationKind::SendReceive);
}

} // namespace

std::vector<Participant> matchByOrder(Collectives& result, const GroupIndex& groups,
                                      const std::stop_token& stop)
{
    std::map<SeriesKey, std::vector<Series>> all;
    std::vector<Participant> unpaired;
    std::size_t operations = 0;
    for (std::uint32_t part = 0; part < result.ranks.size(); ++part) {
        throwIfStopped(stop);
        const Collectives::RankPart& rank = result.ranks[part];
        const std::optional<std::uint32_t> assumed = groupForUnnamed(result.groups, groups[part]);
        std::map<SeriesKey, Series> own;
        for (const Operation& operation : rank.data->operations) {
            const auto group = operation.group == 0 && !isPointToPoint(operation.kind)
                                   ? assumed
                                   : groups[part][operation.group];
            const auto key =
                group ? seriesOf(result.groups[*group], *group, operation, rank.number) : std::nullopt;
            (key ? own[*key] : unpaired).push_back({&operation, rank.number, part});
        }
        operations += rank.data->operations.size();
        for (auto& [key, series] : own)
            all[key].push_back(std::move(series));
    }
    result.participants.reserve(operations);
    const bool hasSteps =
        std::ranges::any_of(all, [](const auto& each) { return each.first.step != kNoStep; });
    for (const auto& [key, ranks] : all)
        matchSeries(result, key, ranks, hasSteps);
    return unpaired;
}

void matchByEnd(Collectives& result, const GroupIndex& groups, std::vector<Participant> unpaired)
{
    const auto groupOf = [&](const Participant& member) {
        return groups[member.part][member.operation->group];
    };
    const auto endOf = [&](const Participant& member) {
        return result.alignedStart(member) + member.operation->duration;
    };
    std::ranges::stable_sort(unpaired, {},
                             [&](const Participant& each) { return std::pair(groupOf(each), endOf(each)); });
    // The two ends of a transfer run at the same time and end together, so they are neighbours in this order.
    // Of two possible neighbours the closer one wins.
    const auto distance = [&](std::size_t index) {
        if (index + 1 >= unpaired.size())
            return kLatestTime;
        const Participant& left = unpaired[index];
        const Participant& right = unpaired[index + 1];
        const bool fit = groupOf(left) == groupOf(right) && left.rank != right.rank &&
                         areEnds(left.operation->kind, right.operation->kind) &&
                         left.operation->start != kNoTime && result.alignedStart(right) <= endOf(left);
        return fit ? endOf(right) - endOf(left) : kLatestTime;
    };
    for (std::size_t index = 0; index < unpaired.size();) {
        const bool pairs = distance(index) != kLatestTime && distance(index) <= distance(index + 1);
        const std::span<Participant> members = std::span(unpaired).subspan(index, pairs ? 2 : 1);
        std::ranges::sort(members, {}, &Participant::rank);
        const OperationKind kind = members[0].operation->kind;
        addCollective(result, groupOf(members[0]),
                      pairs && kind == OperationKind::Receive ? OperationKind::Send : kind, members);
        index += members.size();
    }
}

} // namespace stepscope
