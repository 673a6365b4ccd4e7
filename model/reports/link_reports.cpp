#include "model/reports/catalog.h"
#include "model/reports/cluster_rows.h"
#include "model/run/link_matrix.h"

#include <bit>
#include <tuple>

namespace stepscope {
namespace {

struct LinkRow {
    Link link;
    std::string name;

    std::optional<Place> place() const { return link.example; }
};

RowSet<LinkRow> linkRows(const Collectives& all, const Scope& scope)
{
    RowSet<LinkRow> set;
    for (const Link& link : linksIn(all, scope))
        set.rows.push_back({link, std::to_string(link.source) + "-" + std::to_string(link.destination)});
    return set;
}

struct SizeRow {
    std::string_view group;
    OperationKind kind = OperationKind::Other;
    std::int64_t upTo = 0;
    std::uint64_t count = 0;
    std::int64_t bytes = 0;
    Nanos transfer = 0;
    std::optional<double> busBytes = 0;
    std::optional<Place> slowest;

    std::optional<Place> place() const { return slowest; }
};

RowSet<SizeRow> sizeRows(const Collectives& all, const Scope& scope)
{
    std::map<std::tuple<std::string_view, OperationKind, std::int64_t>, SizeRow> sums;
    for (const Collective& one : all.all) {
        if (one.bytes < 0 || one.transfer <= 0 || !isInScope(all, one, scope))
            continue;
        const SizeRow first{all.groups[one.group].name, one.kind,
                            std::int64_t(std::bit_ceil(std::uint64_t(one.bytes)))};
        SizeRow& row = sums.try_emplace({first.group, first.kind, first.upTo}, first).first->second;
        ++row.count;
        row.bytes += one.bytes;
        row.transfer += one.transfer;
        const std::optional<double> bus = all.busBandwidth(one);
        row.busBytes =
            bus && row.busBytes ? std::optional(*row.busBytes + *bus * double(one.transfer)) : std::nullopt;
        if (!row.slowest || one.transfer > row.slowest->span.length())
            row.slowest = placeOf(all.shortestOf(one));
    }
    RowSet<SizeRow> set;
    for (const auto& [key, row] : sums)
        set.rows.push_back(row);
    return set;
}

} // namespace

std::vector<Report> linkReports()
{
    const ReportOption group{"group", QT_TRANSLATE_NOOP("Reports", "Only the groups of this name.")};
    return {
        communicationReport<LinkRow>(
            "links",
            QT_TRANSLATE_NOOP("Reports", "What went from each rank to each other one, by type of link."),
            {
                {"link", QT_TRANSLATE_NOOP("Reports", "Link"),
                 QT_TRANSLATE_NOOP("Reports", "The two ranks, as in 0-8."), Unit::Text,
                 [](const LinkRow& row) {
                     return std::min(row.link.source, row.link.destination) == kNoRank ? Cell()
                                                                                       : textCell(row.name);
                 }},
                {"source", QT_TRANSLATE_NOOP("Reports", "From"),
                 QT_TRANSLATE_NOOP(
                     "Reports", "The rank that sent; empty if the files give only its position in a group."),
                 Unit::Id, [](const LinkRow& row) { return rankCell(row.link.source); }},
                {"destination", QT_TRANSLATE_NOOP("Reports", "To"),
                 QT_TRANSLATE_NOOP("Reports",
                                   "The rank that received; the same rank for copies within a device."),
                 Unit::Id, [](const LinkRow& row) { return rankCell(row.link.destination); }},
                {"type", QT_TRANSLATE_NOOP("Reports", "Link type"),
                 QT_TRANSLATE_NOOP("Reports", "The transport, as the profiler names it."), Unit::Text,
                 [](const LinkRow& row) { return textCell(row.link.type); }},
                {"bytes", QT_TRANSLATE_NOOP("Reports", "Bytes"),
                 QT_TRANSLATE_NOOP("Reports", "How much went over the link."), Unit::Bytes,
                 [](const LinkRow& row) { return numberCell(row.link.bytes); }},
                {"time_us", QT_TRANSLATE_NOOP("Reports", "Time"),
                 QT_TRANSLATE_NOOP("Reports",
                                   "The sum of its transfers' durations; transfers may run in parallel."),
                 Unit::Microseconds, [](const LinkRow& row) { return numberCell(row.link.time); }},
                {"bandwidth_gbps", QT_TRANSLATE_NOOP("Reports", "Bandwidth (GB/s)"),
                 QT_TRANSLATE_NOOP("Reports", "The bytes over the time."), Unit::Real,
                 [](const LinkRow& row) { return bandwidthCell(double(row.link.bytes), row.link.time); }},
            },
            linkRows, {group}),
        communicationReport<SizeRow>(
            "bandwidth",
            QT_TRANSLATE_NOOP("Reports", "Bandwidth by group, kind of operation and message size."),
            {
                {"group", QT_TRANSLATE_NOOP("Reports", "Group"),
                 QT_TRANSLATE_NOOP("Reports", "The name of the group, or else its members."), Unit::Text,
                 [](const SizeRow& row) { return textCell(row.group); }},
                {"kind", QT_TRANSLATE_NOOP("Reports", "Kind"), QT_TRANSLATE_NOOP("Reports", "What it does."),
                 Unit::Text, [](const SizeRow& row) { return textCell(kindName(row.kind)); }},
                {"up_to_bytes", QT_TRANSLATE_NOOP("Reports", "Messages up to"),
                 QT_TRANSLATE_NOOP("Reports",
                                   "The row holds messages of at most this size and more than half of it."),
                 Unit::Bytes, [](const SizeRow& row) { return numberCell(row.upTo); }},
                {"count", QT_TRANSLATE_NOOP("Reports", "Operations"),
                 QT_TRANSLATE_NOOP("Reports", "How many there were."), Unit::Count,
                 [](const SizeRow& row) { return numberCell(row.count); }},
                {"bytes", QT_TRANSLATE_NOOP("Reports", "Bytes"),
                 QT_TRANSLATE_NOOP("Reports", "The sum of their message sizes."), Unit::Bytes,
                 [](const SizeRow& row) { return numberCell(row.bytes); }},
                {"transfer_us", QT_TRANSLATE_NOOP("Reports", "Transfer"),
                 QT_TRANSLATE_NOOP("Reports", "The sum of their transfer times."), Unit::Microseconds,
                 [](const SizeRow& row) { return numberCell(row.transfer); }},
                {"algorithm_gbps", QT_TRANSLATE_NOOP("Reports", "Algorithm (GB/s)"),
                 QT_TRANSLATE_NOOP("Reports", "The message size over the transfer time."), Unit::Real,
                 [](const SizeRow& row) { return bandwidthCell(double(row.bytes), row.transfer); }},
                {"bus_gbps", QT_TRANSLATE_NOOP("Reports", "Bus (GB/s)"),
                 QT_TRANSLATE_NOOP(
                     "Reports",
                     "The rate at which each member had to send, which compares with a link's speed."),
                 Unit::Real,
                 [](const SizeRow& row) {
                     return row.busBytes ? bandwidthCell(*row.busBytes, row.transfer) : Cell();
                 }},
            },
            sizeRows, {group})};
}

} // namespace stepscope
