#include "model/core/decimal.h"
#include "model/reports/catalog.h"
#include "model/reports/cluster_rows.h"

#include <QCoreApplication>

#include <set>

namespace stepscope {
namespace {

using Texts = std::set<std::string>;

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
            {"awaited_rank", QT_TRANSLATE_NOOP("Reports", "Late rank"),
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
            {"reported_wait_us", QT_TRANSLATE_NOOP("Reports", "Reported wait"),
             QT_TRANSLATE_NOOP("Reports", "The exporter's wait time, on the member that took least long."),
             Unit::Microseconds,
             [](const CollectiveRow& row) {
                 return numberCell(row.all->shortestOf(*row.one).operation->reportedWait);
             }},
            {"reported_transit_us", QT_TRANSLATE_NOOP("Reports", "Reported transit"),
             QT_TRANSLATE_NOOP("Reports", "The exporter's transit time, on that member."), Unit::Microseconds,
             [](const CollectiveRow& row) {
                 return numberCell(row.all->shortestOf(*row.one).operation->reportedTransit);
             }},
        },
        collectiveRows, {kGroupOption});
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

} // namespace

std::vector<Report> collectiveReports()
{
    return {collectivesReport(), membersReport()};
}

} // namespace stepscope
