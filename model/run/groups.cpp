#include "model/run/matching.h"

#include <algorithm>
#include <set>

namespace stepscope {
namespace {

/// Frameworks space a group's members evenly, so two known positions give the rest.
void extrapolate(Group& group, bool isOnlyGroup)
{
    std::vector<int> known;
    for (int position = 0; position < int(group.members.size()); ++position) {
        if (group.members[position] != kNoRank)
            known.push_back(position);
    }
    if (known.empty() || known.size() == group.members.size())
        return;
    const int from = known.front();
    const int base = group.members[from];
    if (known.size() == 1 && (!isOnlyGroup || base != from))
        return;
    const std::int64_t stride = known.size() == 1 ? 1 : (group.members[known[1]] - base) / (known[1] - from);
    const auto rankAt = [&](int position) { return base + stride * (position - from); };
    if (stride <= 0 || rankAt(0) < 0 || !std::ranges::all_of(known, [&](int position) {
            return rankAt(position) == group.members[position];
        }))
        return;
    for (int position = 0; position < int(group.members.size()); ++position)
        group.members[position] = int(rankAt(position));
}

void addMember(Group& group, const Membership& own, int rank)
{
    if (group.name.empty())
        group.name = own.name;
    if (group.captured.empty() || group.captured.back() != rank)
        group.captured.push_back(rank);
    group.size = std::min(kRankLimit, std::max({group.size, own.size, int(own.members.size())}));
    if (own.members.size() >= group.members.size() && !own.members.empty())
        group.members = own.members;
    if (own.position >= 0 && own.position < kRankLimit) {
        if (own.position >= int(group.members.size()))
            group.members.resize(own.position + 1, kNoRank);
        if (group.members[own.position] == kNoRank)
            group.members[own.position] = rank;
    }
}

} // namespace

int Group::rankAt(int position) const
{
    return position >= 0 && position < int(members.size()) ? members[position] : kNoRank;
}

std::vector<int> Group::membersWithout(std::span<const int> present) const
{
    std::vector<int> missing;
    for (const int member :
         std::ranges::count(members, kNoRank) == std::ssize(members) ? captured : members) {
        if (member != kNoRank && !std::ranges::binary_search(present, member))
            missing.push_back(member);
    }
    std::ranges::sort(missing);
    return missing;
}

GroupIndex resolveGroups(Collectives& result)
{
    std::map<std::string_view, std::set<std::string_view>> keysByAlias;
    for (const Collectives::RankPart& rank : result.ranks) {
        for (const Membership& own : rank.data->groups) {
            if (!own.key.empty() && !own.alias.empty())
                keysByAlias[own.alias].insert(own.key);
        }
    }
    GroupIndex index;
    std::map<std::string_view, std::uint32_t> byKey;
    std::set<std::uint32_t> used;
    for (const Collectives::RankPart& rank : result.ranks) {
        std::vector<std::uint32_t>& ids = index.emplace_back();
        std::vector<char> communicates(rank.data->groups.size());
        for (const Operation& operation : rank.data->operations)
            communicates[operation.group] = 1;
        for (const Membership& own : rank.data->groups) {
            std::string_view key = own.key;
            if (key.empty())
                key = keysByAlias[own.alias].size() == 1 ? *keysByAlias[own.alias].begin() : own.alias;
            const auto [found, isNew] = byKey.try_emplace(key, std::uint32_t(result.groups.size()));
            if (isNew)
                result.groups.push_back({.key = std::string(key)});
            if (communicates[ids.size()] != 0)
                used.insert(found->second);
            if (communicates[ids.size()] != 0 || !key.empty())
                addMember(result.groups[found->second], own, rank.number);
            ids.push_back(found->second);
        }
    }
    for (Group& group : result.groups) {
        if (group.size > 0 || !group.members.empty())
            group.size = std::max({group.size, int(group.members.size()), int(group.captured.size())});
        group.members.resize(group.size, kNoRank);
        extrapolate(group, used.size() <= 1);
        if (group.name.empty()) {
            const bool isUnknown = group.key.empty() && group.rankAt(0) == kNoRank;
            group.name = isUnknown ? "unknown" : "ranks " + rankListText(group.membersWithout({}));
        }
    }
    return index;
}

std::string rankListText(std::span<const int> ranks)
{
    constexpr std::size_t kMostRuns = 8;
    std::vector<std::string> runs;
    for (std::size_t first = 0, last = 0; first < ranks.size(); first = ++last) {
        while (last + 1 < ranks.size() && ranks[last + 1] == ranks[last] + 1)
            ++last;
        runs.push_back(std::to_string(ranks[first]) +
                       (last > first ? "-" + std::to_string(ranks[last]) : ""));
    }
    const auto changesStride = [&](int left, int right) { return right - left != ranks[1] - ranks[0]; };
    if (runs.size() > kMostRuns && std::ranges::adjacent_find(ranks, changesStride) == ranks.end())
        return runs[0] + ", " + runs[1] + ", … " + runs.back();
    std::string text;
    for (const std::string& run : runs)
        text += (text.empty() ? "" : ", ") + run;
    return text;
}

} // namespace stepscope
