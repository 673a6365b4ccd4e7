#include "model/run/matching.h"

#include <algorithm>
#include <tuple>

namespace stepscope {
namespace {

struct Carriers {
    std::uint32_t count = 0;
    const Operation* longest = nullptr;
};

void addRecordedLinks(Collectives& result, const GroupIndex& groups, std::uint32_t part)
{
    const Collectives::RankPart& rank = result.ranks[part];
    std::map<std::tuple<StepNumber, std::uint32_t, OperationKind>, Carriers> carriers;
    for (const Operation& operation : rank.data->operations) {
        Carriers& each = carriers[{operation.step, operation.group, operation.kind}];
        if (each.count++ == 0 || operation.duration > each.longest->duration)
            each.longest = &operation;
    }
    for (const Traffic& traffic : rank.data->traffic) {
        const std::uint32_t groupId = groups[part][traffic.group];
        const auto rankOf = [&](int end) {
            return traffic.global ? end : result.groups[groupId].rankAt(end);
        };
        const Carriers& own = carriers[{traffic.step, traffic.group, traffic.kind}];
        result.links.push_back({traffic.step, groupId, traffic.kind, rankOf(traffic.source),
                                rankOf(traffic.destination), traffic.type, traffic.bytes, traffic.time,
                                own.count,
                                own.longest ? placeOf({own.longest, rank.number, part}) : std::nullopt});
    }
}

/// Where no links were recorded, a send with its receive still measures one.
void addMatchedSends(Collectives& result)
{
    std::map<std::tuple<StepNumber, std::uint32_t, int, int>, Link> links;
    for (const Collective& collective : result.all) {
        if (collective.kind != OperationKind::Send || collective.count != 2 || collective.bytes == kNoBytes)
            continue;
        const std::span<const Participant> ends = result.membersOf(collective);
        const bool firstSends = ends[0].operation->kind == OperationKind::Send;
        const Participant& sender = ends[firstSends ? 0 : 1];
        const Participant& receiver = ends[firstSends ? 1 : 0];
        if (!result.ranks[sender.part].data->traffic.empty() ||
            !result.ranks[receiver.part].data->traffic.empty())
            continue;
        const Link first{collective.step, collective.group, collective.kind, sender.rank, receiver.rank};
        Link& link =
            links.try_emplace({first.step, first.group, sender.rank, receiver.rank}, first).first->second;
        link.bytes += collective.bytes;
        link.time += collective.transfer;
        ++link.operations;
        if (!link.example || sender.operation->duration > link.example->span.length())
            link.example = placeOf(sender);
    }
    for (const auto& [key, link] : links)
        result.links.push_back(link);
}

} // namespace

void collectLinks(Collectives& result, const GroupIndex& groups)
{
    for (std::uint32_t part = 0; part < result.ranks.size(); ++part) {
        if (!result.ranks[part].data->traffic.empty())
            addRecordedLinks(result, groups, part);
    }
    addMatchedSends(result);
}

} // namespace stepscope
