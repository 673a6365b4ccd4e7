#include "model/core/median.h"
#include "model/reports/catalog.h"
#include "model/reports/cluster_rows.h"

namespace stepscope {
namespace {

struct ArrivalRow {
    int rank = 0;
    bool captured = false;
    Waiting waiting;
    std::optional<Nanos> lateness;
    std::optional<Nanos> clockOffset;
    Nanos worstCost = -1;
    std::optional<Place> worst;

    Cell own(Nanos value) const { return ifSplit(waiting.split > 0, value); }
    std::optional<Place> place() const { return worst; }
};

RowSet<ArrivalRow> arrivalRows(const Collectives& all, const Scope& scope)
{
    std::map<int, ArrivalRow> rows;
    for (const auto& [rank, steps] : all.waiting)
        rows[rank] = {.rank = rank, .waiting = all.waitingOf(rank, scope.step)};
    std::vector<std::vector<Nanos>> lateness(all.ranks.size());
    std::vector<const Participant*> longest(all.ranks.size());
    for (const Collective& one : all.all) {
        if (!scope.hasStep(one.step))
            continue;
        const Nanos first = one.count > 1 && !isPointToPoint(one.kind) ? firstStart(all, one) : kNoTime;
        for (const Participant& member : all.membersOf(one)) {
            if (first != kNoTime)
                lateness[member.part].push_back(all.alignedStart(member) - first);
            if (!longest[member.part] ||
                member.operation->duration > longest[member.part]->operation->duration)
                longest[member.part] = &member;
        }
        if (one.awaited != kNoRank && !isPointToPoint(one.kind) && one.cost > rows[one.awaited].worstCost) {
            rows[one.awaited].worstCost = one.cost;
            rows[one.awaited].worst = placeOf(all.shortestOf(one));
        }
    }
    for (std::size_t part = 0; part < all.ranks.size(); ++part) {
        ArrivalRow& row = rows[all.ranks[part].number];
        row.captured = true;
        row.clockOffset = all.ranks[part].clockOffset;
        if (!lateness[part].empty())
            row.lateness = lowerMedian(lateness[part]);
        if (!row.worst && longest[part])
            row.worst = placeOf(*longest[part]);
    }
    RowSet<ArrivalRow> set;
    for (const auto& [rank, row] : rows) {
        if (hasRank(scope, rank) && (row.waiting.operations > 0 || row.waiting.awaited > 0))
            set.rows.push_back(row);
    }
    return set;
}

Report arrivalsReport()
{
    return communicationReport<ArrivalRow>(
        "arrivals",
        QT_TRANSLATE_NOOP(
            "Reports", "How long each rank waited in communication, and how long the others waited for it."),
        {
            {"rank", QT_TRANSLATE_NOOP("Reports", "Rank"),
             QT_TRANSLATE_NOOP("Reports", "The process of the job."), Unit::Id,
             [](const ArrivalRow& row) { return numberCell(row.rank); }},
            {"captured", QT_TRANSLATE_NOOP("Reports", "Captured"),
             QT_TRANSLATE_NOOP("Reports",
                               "Whether its profile is here; otherwise only its peers' waits show it."),
             Unit::Flag, [](const ArrivalRow& row) { return Cell(row.captured); }},
            {"operations", QT_TRANSLATE_NOOP("Reports", "Operations"),
             QT_TRANSLATE_NOOP("Reports", "How many communication operations it ran."), Unit::Count,
             [](const ArrivalRow& row) {
                 return row.captured ? numberCell(row.waiting.operations) : Cell();
             }},
            {"last_to_arrive", QT_TRANSLATE_NOOP("Reports", "Came last"),
             QT_TRANSLATE_NOOP("Reports",
                               "How often it started last among the captured members, on aligned clocks."),
             Unit::Count, [](const ArrivalRow& row) { return row.own(Nanos(row.waiting.last)); }},
            {"median_lateness_us", QT_TRANSLATE_NOOP("Reports", "Median lateness"),
             QT_TRANSLATE_NOOP("Reports", "How long after the first member it usually started a collective."),
             Unit::Microseconds, [](const ArrivalRow& row) { return numberCell(row.lateness); }},
            {"caused_wait_us", QT_TRANSLATE_NOOP("Reports", "Waited for"),
             QT_TRANSLATE_NOOP("Reports",
                               "How long each other member waited for it in collectives, on average."),
             Unit::Microseconds,
             [](const ArrivalRow& row) {
                 return ifSplit(row.waiting.split > 0 || !row.captured, row.waiting.caused);
             }},
            {"wait_us", QT_TRANSLATE_NOOP("Reports", "Waiting"),
             QT_TRANSLATE_NOOP("Reports", "How long it waited for others; concurrent operations count once."),
             Unit::Microseconds, [](const ArrivalRow& row) { return row.own(row.waiting.wait); }},
            {"wait_sum_us", QT_TRANSLATE_NOOP("Reports", "Sum of waits"),
             QT_TRANSLATE_NOOP("Reports", "The waits of all its operations added up."), Unit::Microseconds,
             [](const ArrivalRow& row) { return row.own(row.waiting.waitSum); }},
            {"transfer_us", QT_TRANSLATE_NOOP("Reports", "Transfer"),
             QT_TRANSLATE_NOOP("Reports", "The rest of its time in communication."), Unit::Microseconds,
             [](const ArrivalRow& row) { return row.own(row.waiting.transfer); }},
            {"clock_offset_us", QT_TRANSLATE_NOOP("Reports", "Clock offset"),
             QT_TRANSLATE_NOOP("Reports", "What to add to its clock so that collectives end together."),
             Unit::Microseconds, [](const ArrivalRow& row) { return numberCell(row.clockOffset); }},
        },
        arrivalRows);
}

struct GroupRow {
    const Group* group = nullptr;
    std::string members;
    std::string missing;
    std::uint64_t count = 0;
    Nanos transfer = 0;
    Nanos cost = kNoTime;
    std::map<int, Nanos> costByRank;
    std::optional<Place> worst;
    Nanos worstCost = -1;

    int awaited() const
    {
        const auto most =
            std::ranges::max_element(costByRank, {}, [](const auto& each) { return each.second; });
        return most == costByRank.end() ? kNoRank : most->first;
    }
    std::optional<Place> place() const { return worst; }
};

RowSet<GroupRow> groupRows(const Collectives& all, const Scope& scope)
{
    std::vector<GroupRow> rows(all.groups.size());
    for (const Collective& one : all.all) {
        if (!isInScope(all, one, scope))
            continue;
        GroupRow& row = rows[one.group];
        if (row.count++ == 0) {
            row.group = &all.groups[one.group];
            row.members = rankListText(row.group->membersWithout({}));
            row.missing = rankListText(row.group->membersWithout(row.group->captured));
        }
        row.transfer += one.transfer;
        if (one.split) {
            row.cost = std::max<Nanos>(0, row.cost) + one.cost;
            row.costByRank[one.awaited] += one.cost;
        }
        if (one.cost > row.worstCost) {
            row.worstCost = one.cost;
            row.worst = placeOf(all.shortestOf(one));
        }
    }
    std::erase_if(rows, [](const GroupRow& row) { return row.count == 0; });
    return {std::move(rows)};
}

Report groupsReport()
{
    return communicationReport<GroupRow>(
        "groups", QT_TRANSLATE_NOOP("Reports", "The communication groups and their members."),
        {
            {"group", QT_TRANSLATE_NOOP("Reports", "Group"),
             QT_TRANSLATE_NOOP("Reports", "The name of the group, or else its members."), Unit::Text,
             [](const GroupRow& row) { return textCell(row.group->name); }},
            {"members", QT_TRANSLATE_NOOP("Reports", "Members"),
             QT_TRANSLATE_NOOP("Reports", "Its ranks, as far as the files show."), Unit::Text,
             [](const GroupRow& row) { return textCell(row.members); }},
            {"missing", QT_TRANSLATE_NOOP("Reports", "Not captured"),
             QT_TRANSLATE_NOOP("Reports", "The known members whose part is not in the profile."), Unit::Text,
             [](const GroupRow& row) { return textCell(row.missing); }},
            {"count", QT_TRANSLATE_NOOP("Reports", "Operations"),
             QT_TRANSLATE_NOOP("Reports", "How many collectives and transfers it ran."), Unit::Count,
             [](const GroupRow& row) { return numberCell(row.count); }},
            {"awaited_rank", QT_TRANSLATE_NOOP("Reports", "Late rank"),
             QT_TRANSLATE_NOOP("Reports", "The member that the others waited for longest."), Unit::Id,
             [](const GroupRow& row) { return rankCell(row.awaited()); }},
            {"wait_us", QT_TRANSLATE_NOOP("Reports", "Total wait"),
             QT_TRANSLATE_NOOP("Reports", "The sum of its operations' mean waits."), Unit::Microseconds,
             [](const GroupRow& row) { return numberCell(row.cost); }},
            {"transfer_us", QT_TRANSLATE_NOOP("Reports", "Transfer"),
             QT_TRANSLATE_NOOP("Reports", "The sum of its operations' transfer times."), Unit::Microseconds,
             [](const GroupRow& row) { return numberCell(row.transfer); }},
            {"group_id", QT_TRANSLATE_NOOP("Reports", "Group id"),
             QT_TRANSLATE_NOOP("Reports", "The group's id in the files."), Unit::Text,
             [](const GroupRow& row) { return textCell(row.group->key); }},
        },
        groupRows, {kGroupOption});
}

} // namespace

std::vector<Report> waitingReports()
{
    return {arrivalsReport(), groupsReport()};
}

} // namespace stepscope
