#include "model/analysis/median.h"
#include "model/core/decimal.h"
#include "model/reports/catalog.h"
#include "model/reports/cluster_rows.h"

#include <QCoreApplication>

#include <set>

namespace stepscope {
namespace {

using Texts = std::set<std::string>;

const ReportOption kGroupOption{"group", QT_TRANSLATE_NOOP("Reports", "Only the groups of this name.")};

Cell ifSplit(bool split, Nanos value)
{
    return split ? numberCell(value) : Cell();
}

struct CollectiveRow {
    const Collectives* all;
    const Collective* one;
    std::string_view missing;

    const Group& group() const { return all->groups[one->group]; }
    const Participant& shortest() const { return all->shortestOf(*one); }
    Nanos longest() const
    {
        Nanos duration = 0;
        for (const Participant& member : all->membersOf(*one))
            duration = std::max(duration, member.operation->duration);
        return duration;
    }
    std::optional<Place> place() const { return placeOf(shortest()); }
};

RowSet<CollectiveRow> collectiveRows(const Collectives& all, const Scope& scope)
{
    const auto texts = std::make_shared<Texts>();
    RowSet<CollectiveRow> set{.owner = texts};
    // Nearly all collectives of a group have all of its captured members.
    std::vector<std::optional<std::string_view>> usual(all.groups.size());
    for (const Collective& one : all.all) {
        if (!isInScope(all, one, scope))
            continue;
        const bool isUsual = !isPointToPoint(one.kind) && one.count == all.groups[one.group].captured.size();
        std::optional<std::string_view> unusual;
        auto& missing = isUsual ? usual[one.group] : unusual;
        if (!missing)
            missing = *texts->insert(rankListText(all.missingFrom(one))).first;
        set.rows.push_back({&all, &one, *missing});
    }
    return set;
}

Report collectivesReport()
{
    return communicationReport<CollectiveRow>(
        "collectives",
        QT_TRANSLATE_NOOP("Reports", "Each collective, or send with its receive, matched across ranks."),
        {
            {"id", QT_TRANSLATE_NOOP("Reports", "Id"),
             QT_TRANSLATE_NOOP("Reports", "Its number in this run, for the collective-ranks report."),
             Unit::Id, [](const CollectiveRow& row) { return numberCell(row.one - row.all->all.data()); }},
            {"step", QT_TRANSLATE_NOOP("Reports", "Step"),
             QT_TRANSLATE_NOOP("Reports", "The step that launched it."), Unit::Id,
             [](const CollectiveRow& row) { return numberCell(row.one->step); }},
            {"name", QT_TRANSLATE_NOOP("Reports", "Name"),
             QT_TRANSLATE_NOOP("Reports", "The name as written."), Unit::Text,
             [](const CollectiveRow& row) { return textCell(row.all->nameOf(row.shortest())); }},
            {"kind", QT_TRANSLATE_NOOP("Reports", "Kind"), QT_TRANSLATE_NOOP("Reports", "What it does."),
             Unit::Text, [](const CollectiveRow& row) { return textCell(kindName(row.one->kind)); }},
            {"group", QT_TRANSLATE_NOOP("Reports", "Group"),
             QT_TRANSLATE_NOOP("Reports", "The name of its group, or else the group's members."), Unit::Text,
             [](const CollectiveRow& row) { return textCell(row.group().name); }},
            {"group_size", QT_TRANSLATE_NOOP("Reports", "Size"),
             QT_TRANSLATE_NOOP("Reports", "How many members the group has, as far as the files show."),
             Unit::Count,
             [](const CollectiveRow& row) {
                 return row.group().size > 0 ? numberCell(row.group().size) : Cell();
             }},
            {"ranks", QT_TRANSLATE_NOOP("Reports", "Captured"),
             QT_TRANSLATE_NOOP("Reports", "How many of the ranks that took part were captured."), Unit::Count,
             [](const CollectiveRow& row) { return numberCell(row.one->count); }},
            {"missing", QT_TRANSLATE_NOOP("Reports", "Not captured"),
             QT_TRANSLATE_NOOP("Reports", "The known members whose part is not in the profile."), Unit::Text,
             [](const CollectiveRow& row) { return textCell(row.missing); }},
            {"last_rank", QT_TRANSLATE_NOOP("Reports", "Came last"),
             QT_TRANSLATE_NOOP("Reports", "The captured member that started last, on aligned clocks."),
             Unit::Id, [](const CollectiveRow& row) { return rankCell(row.one->last); }},
            {"awaited_rank", QT_TRANSLATE_NOOP("Reports", "Waited for"),
             QT_TRANSLATE_NOOP(
                 "Reports",
                 "The member with the shortest duration, or the uncaptured peer that it waited for."),
             Unit::Id, [](const CollectiveRow& row) { return rankCell(row.one->awaited); }},
            {"wait_us", QT_TRANSLATE_NOOP("Reports", "Mean wait"),
             QT_TRANSLATE_NOOP("Reports", "What waiting for that member cost each of the others on average."),
             Unit::Microseconds,
             [](const CollectiveRow& row) { return ifSplit(row.one->split, row.one->cost); }},
            {"transfer_us", QT_TRANSLATE_NOOP("Reports", "Transfer"),
             QT_TRANSLATE_NOOP(
                 "Reports",
                 "The time from the last arrival to the end; with members missing it may hold waiting too."),
             Unit::Microseconds, [](const CollectiveRow& row) { return numberCell(row.one->transfer); }},
            {"longest_us", QT_TRANSLATE_NOOP("Reports", "Longest"),
             QT_TRANSLATE_NOOP("Reports", "The duration on the member that waited longest."),
             Unit::Microseconds, [](const CollectiveRow& row) { return numberCell(row.longest()); }},
            {"bytes", QT_TRANSLATE_NOOP("Reports", "Message"),
             QT_TRANSLATE_NOOP("Reports", "The size of the whole buffer."), Unit::Bytes,
             [](const CollectiveRow& row) { return numberCell(row.one->bytes); }},
            {"algorithm_gbps", QT_TRANSLATE_NOOP("Reports", "Algorithm (GB/s)"),
             QT_TRANSLATE_NOOP("Reports", "The message size over the transfer time."), Unit::Real,
             [](const CollectiveRow& row) { return numberCell(row.all->algorithmBandwidth(*row.one)); }},
            {"bus_gbps", QT_TRANSLATE_NOOP("Reports", "Bus (GB/s)"),
             QT_TRANSLATE_NOOP(
                 "Reports", "The rate at which each member had to send, which compares with a link's speed."),
             Unit::Real,
             [](const CollectiveRow& row) { return numberCell(row.all->busBandwidth(*row.one)); }},
        },
        collectiveRows, {kGroupOption});
}

Nanos firstStart(const Collectives& all, const Collective& one)
{
    Nanos first = kLatestTime;
    for (const Participant& member : all.membersOf(one))
        first = std::min(first, all.alignedStart(member));
    return first;
}

struct MemberRow {
    const Collectives* all;
    const Collective* one;
    const Participant* member;
    Nanos firstStart;

    std::optional<Place> place() const { return placeOf(*member); }
};

RowSet<MemberRow> memberRows(const Collectives& all, const Scope& scope)
{
    std::span<const Collective> wanted = all.all;
    if (const std::string_view text = scope.option("id"); !text.empty()) {
        const std::int64_t id = parseInteger(text).value_or(-1);
        if (id < 0 || id >= std::ssize(wanted))
            throw UsageError(QCoreApplication::translate("Reports", "There is no collective with the id %1.")
                                 .arg(toQString(text)));
        wanted = wanted.subspan(id, 1);
    }
    RowSet<MemberRow> set;
    for (const Collective& one : wanted) {
        if (!isInScope(all, one, scope))
            continue;
        const Nanos first = firstStart(all, one);
        for (const Participant& member : all.membersOf(one)) {
            if (hasRank(scope, member.rank))
                set.rows.push_back({&all, &one, &member, first});
        }
    }
    return set;
}

Report membersReport()
{
    return communicationReport<MemberRow>(
        "collective-ranks",
        QT_TRANSLATE_NOOP("Reports", "Each rank's part in each collective, split into waiting and transfer."),
        {
            {"id", QT_TRANSLATE_NOOP("Reports", "Id"),
             QT_TRANSLATE_NOOP("Reports", "The collective's number in the collectives report."), Unit::Id,
             [](const MemberRow& row) { return numberCell(row.one - row.all->all.data()); }},
            {"rank", QT_TRANSLATE_NOOP("Reports", "Rank"),
             QT_TRANSLATE_NOOP("Reports", "The process of the job."), Unit::Id,
             [](const MemberRow& row) { return numberCell(row.member->rank); }},
            {"step", QT_TRANSLATE_NOOP("Reports", "Step"),
             QT_TRANSLATE_NOOP("Reports", "The step that launched it."), Unit::Id,
             [](const MemberRow& row) { return numberCell(row.member->operation->step); }},
            {"name", QT_TRANSLATE_NOOP("Reports", "Name"),
             QT_TRANSLATE_NOOP("Reports", "The name as written."), Unit::Text,
             [](const MemberRow& row) { return textCell(row.all->nameOf(*row.member)); }},
            {"kind", QT_TRANSLATE_NOOP("Reports", "Kind"), QT_TRANSLATE_NOOP("Reports", "What it does."),
             Unit::Text,
             [](const MemberRow& row) { return textCell(kindName(row.member->operation->kind)); }},
            {"group", QT_TRANSLATE_NOOP("Reports", "Group"),
             QT_TRANSLATE_NOOP("Reports", "The name of its group, or else the group's members."), Unit::Text,
             [](const MemberRow& row) { return textCell(row.all->groups[row.one->group].name); }},
            {"group_id", QT_TRANSLATE_NOOP("Reports", "Group id"),
             QT_TRANSLATE_NOOP("Reports", "The group's id in the files."), Unit::Text,
             [](const MemberRow& row) { return textCell(row.all->groups[row.one->group].key); }},
            {"lateness_us", QT_TRANSLATE_NOOP("Reports", "Late by"),
             QT_TRANSLATE_NOOP("Reports", "How long after the first member it started, on aligned clocks."),
             Unit::Microseconds,
             [](const MemberRow& row) {
                 return row.firstStart == kNoTime
                            ? Cell()
                            : numberCell(row.all->alignedStart(*row.member) - row.firstStart);
             }},
            {"duration_us", QT_TRANSLATE_NOOP("Reports", "Duration"),
             QT_TRANSLATE_NOOP("Reports", "From its start to its end."), Unit::Microseconds,
             [](const MemberRow& row) { return numberCell(row.member->operation->duration); }},
            {"wait_us", QT_TRANSLATE_NOOP("Reports", "Waiting"),
             QT_TRANSLATE_NOOP("Reports", "Its duration less the transfer: the wait for the last arrival."),
             Unit::Microseconds,
             [](const MemberRow& row) { return ifSplit(row.one->split, row.one->waitOf(*row.member)); }},
            {"transfer_us", QT_TRANSLATE_NOOP("Reports", "Transfer"),
             QT_TRANSLATE_NOOP(
                 "Reports",
                 "The time from the last arrival to the end; with members missing it may hold waiting too."),
             Unit::Microseconds, [](const MemberRow& row) { return numberCell(row.one->transfer); }},
        },
        memberRows,
        {kGroupOption, {"id", QT_TRANSLATE_NOOP("Reports", "Only the collective with this id.")}});
}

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
            {"awaited_rank", QT_TRANSLATE_NOOP("Reports", "Waited for"),
             QT_TRANSLATE_NOOP("Reports", "The member that the others waited for longest."), Unit::Id,
             [](const GroupRow& row) { return rankCell(row.awaited()); }},
            {"wait_us", QT_TRANSLATE_NOOP("Reports", "Mean wait"),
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

bool isInScope(const Collectives& all, const Collective& collective, const Scope& scope)
{
    const std::string_view group = scope.option("group");
    return scope.hasStep(collective.step) && (group.empty() || all.groups[collective.group].name == group) &&
           std::ranges::any_of(all.membersOf(collective),
                               [&](const Participant& member) { return hasRank(scope, member.rank); });
}

std::vector<Report> collectiveReports()
{
    return {collectivesReport(), membersReport(), arrivalsReport(), groupsReport()};
}

} // namespace stepscope
