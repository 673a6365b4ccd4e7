#include "importers/ascend/hccl_summary.h"

#include "importers/support/export_database.h"
#include "importers/support/json_file.h"
#include "model/core/decimal.h"

#include <QRegularExpression>

#include <cmath>

namespace stepscope {
namespace {

/// Milliseconds as nanoseconds, or these files' megabytes as bytes.
std::optional<std::int64_t> millionths(std::optional<double> value)
{
    constexpr double kLargest = 1e12;
    return value && *value >= 0 && *value < kLargest ? std::optional(std::llround(*value * 1e6))
                                                     : std::nullopt;
}

StepNumber stepNamed(std::string_view text)
{
    return parseInteger(text.starts_with("step") ? text.substr(4) : text).value_or(kNoStep);
}

std::pair<std::string_view, std::string_view> splitAt(std::string_view text, char mark)
{
    const std::size_t at = std::min(text.size(), text.rfind(mark));
    return {text.substr(0, at), text.substr(std::min(text.size(), at + 1))};
}

int rankNamed(std::string_view text)
{
    return rankOrNone(parseInteger(text));
}

bool isSum(std::string_view name)
{
    return name.starts_with("Total Op Info");
}

/// SDMA is the sum of the links within a host.
bool isOwnLinkType(std::string_view type)
{
    return type != "SDMA";
}

using VisitEntry =
    std::function<void(StepNumber, std::string_view name, std::string_view group, const Json&)>;

void forEachEntry(const Json& root, bool isCluster, std::map<std::string, Membership>& groups,
                  const VisitEntry& visit)
{
    for (const auto& outer : root.items()) {
        const std::vector<int> members = isCluster ? ranksInList(outer.key()) : std::vector<int>();
        for (const auto& inner : outer.value().items()) {
            for (const auto& entry : inner.value().items()) {
                const auto [name, group] = splitAt(entry.key(), '@');
                if (isSum(name) || !entry.value().is_object())
                    continue;
                if (outer.key().starts_with('(') && !group.empty())
                    groups[std::string(group)].members = members;
                visit(stepNamed(isCluster ? inner.key() : outer.key()), name, group, entry.value());
            }
        }
    }
}

void list(HcclSummary& summary, StepNumber step, std::string_view name, std::string_view group,
          const Json& entry)
{
    const Json& times = member(entry, "Communication Time Info");
    const auto duration = millionths(realOf(member(times, "Elapse Time(ms)")));
    if (!duration)
        return;
    std::int64_t moved = 0;
    for (const auto& link : member(entry, "Communication Bandwidth Info").items()) {
        if (isOwnLinkType(link.key()))
            moved += millionths(realOf(member(link.value(), "Transit Size(MB)"))).value_or(0);
    }
    summary.operations.push_back(
        {std::string(name),
         std::string(group),
         {.start = scaledOf(member(times, "Start Timestamp(us)"), 3).value_or(kNoTime),
          .duration = *duration,
          .reportedWait = millionths(realOf(member(times, "Wait Time(ms)"))).value_or(kNoTime),
          .reportedTransit = millionths(realOf(member(times, "Transit Time(ms)"))).value_or(kNoTime),
          .step = step,
          .bytes = moved > 0 ? moved : kNoBytes,
          .basis = SizeBasis::Moved}});
}

/// Takes the rows of a matrix in any order. Only totals, or else whole operations, add up; the others are
/// examples, which tell what a total's kind really is.
class MatrixRows {
public:
    MatrixRows(HcclSummaries& target, bool isCluster) : m_target(target), m_isCluster(isCluster) {}

    void add(std::string_view name, std::string_view group, std::string_view example, Traffic traffic)
    {
        const auto [kind, selection] = splitAt(name, '-');
        if (!example.empty())
            m_kinds[{std::string(kind), std::string(group)}] = operationKind(example);
        if ((selection.empty() || selection == "total") && traffic.source != kNoRank &&
            traffic.destination != kNoRank)
            m_rows.push_back({std::string(kind), {std::string(group), std::move(traffic)}});
    }

    void finish()
    {
        for (auto& [kind, cell] : m_rows) {
            const auto known = m_kinds.find({kind, cell.group});
            cell.traffic.kind = known == m_kinds.end() ? operationKind(kind) : known->second;
            cell.traffic.global = m_isCluster;
            m_target.byRank[m_isCluster ? cell.traffic.source : kNoRank].cells.push_back(std::move(cell));
        }
    }

private:
    HcclSummaries& m_target;
    bool m_isCluster;
    std::map<std::pair<std::string, std::string>, OperationKind> m_kinds;
    std::vector<std::pair<std::string, HcclSummary::Cell>> m_rows;
};

} // namespace

std::vector<int> ranksInList(std::string_view text)
{
    static const QRegularExpression number(QStringLiteral(R"(\d{1,9})"));
    std::vector<int> ranks;
    for (const auto& match : number.globalMatch(toQString(text)))
        ranks.push_back(match.captured().toInt());
    std::ranges::sort(ranks);
    return ranks;
}

void HcclSummaries::readOperations(const Path& file, bool isCluster, RankWriter& writer)
{
    forEachEntry(readJson(file, &writer), isCluster, groups,
                 [&](StepNumber step, std::string_view name, std::string_view group, const Json& entry) {
                     if (!isCluster)
                         return list(byRank[kNoRank], step, name, group, entry);
                     for (const auto& rank : entry.items())
                         list(byRank[rankNamed(rank.key())], step, name, group, rank.value());
                 });
}

void HcclSummaries::readMatrix(const Path& file, bool isCluster, RankWriter& writer)
{
    MatrixRows rows(*this, isCluster);
    forEachEntry(readJson(file, &writer), isCluster, groups,
                 [&](StepNumber step, std::string_view name, std::string_view group, const Json& entry) {
                     for (const auto& link : entry.items()) {
                         const auto [source, destination] = splitAt(link.key(), '-');
                         const Json& cell = link.value();
                         rows.add(name, group, textOf(member(cell, "Op Name")),
                                  {.step = step,
                                   .source = rankNamed(source),
                                   .destination = rankNamed(destination),
                                   .type = textOf(member(cell, "Transport Type")),
                                   .bytes = millionths(realOf(member(cell, "Transit Size(MB)"))).value_or(0),
                                   .time = millionths(realOf(member(cell, "Transit Time(ms)"))).value_or(0)});
                     }
                 });
    rows.finish();
}

void HcclSummaries::readGroups(const Path& file, RankWriter& writer)
{
    const Json root = readJson(file, &writer);
    for (const Json& entry : member(root, "comm_group_parallel_info")) {
        Membership& group = groups[textOf(member(entry, "group_name"))];
        group.name = textOf(member(entry, "pg_name"));
        group.members = ranksInList(member(entry, "rank_set").dump());
    }
}

void HcclSummaries::readDatabase(ExportDatabase& database, bool isCluster)
{
    // Until October 2025 a cluster's tables had other names, and each row the members of its group.
    std::string prefix = isCluster ? "ClusterCommunication" : "CommAnalyzer";
    for (const char* table : {"ClusterCommAnalyzerTime", "ClusterCommAnalyzerMatrix"}) {
        database.forEach(table, {"group_name", "rank_set"}, [&](const DatabaseRow& row) {
            prefix = "ClusterCommAnalyzer";
            if (auto& group = groups[std::string(row.text(0))]; group.members.empty())
                group.members = ranksInList(row.text(1));
        });
    }
    using Key = std::tuple<int, std::string, std::string, std::string>;
    const auto keyOf = [&](const DatabaseRow& row) {
        return Key(isCluster ? rankNamed(row.text(0)) : kNoRank, row.text(1), splitAt(row.text(2), '@').first,
                   row.text(3));
    };
    // A link type's size is repeated for each size of packet.
    std::map<Key, std::map<std::string, std::int64_t>> moved;
    database.forEach(
        prefix + "Bandwidth",
        {"rank_id", "step", "hccl_op_name", "group_name", "transport_type|band_type", "transit_size"},
        [&](const DatabaseRow& row) {
            if (isOwnLinkType(row.text(4)))
                moved[keyOf(row)][std::string(row.text(4))] = millionths(row.real(5)).value_or(0);
        });
    database.forEach(prefix + "Time",
                     {"rank_id", "step", "hccl_op_name", "group_name", "start_timestamp",
                      "elapse_time|elapsed_time", "wait_time", "transit_time"},
                     [&](const DatabaseRow& row) {
                         const Key key = keyOf(row);
                         const auto& [rank, step, name, group] = key;
                         const auto duration = millionths(row.real(5));
                         if (!duration || isSum(name))
                             return;
                         std::int64_t bytes = 0;
                         for (const auto& [type, size] : moved[key])
                             bytes += size;
                         const auto start = row.real(4) ? scaledOf(*row.real(4), 3) : std::nullopt;
                         byRank[rank].operations.push_back(
                             {name,
                              group,
                              {.start = start.value_or(kNoTime),
                               .duration = *duration,
                               .reportedWait = millionths(row.real(6)).value_or(kNoTime),
                               .reportedTransit = millionths(row.real(7)).value_or(kNoTime),
                               .step = stepNamed(step),
                               .bytes = bytes > 0 ? bytes : kNoBytes,
                               .basis = SizeBasis::Moved}});
                     });
    MatrixRows rows(*this, isCluster);
    database.forEach(prefix + "Matrix",
                     {"hccl_op_name", "group_name", "op_name", "step", "src_rank", "dst_rank",
                      "transport_type", "transit_size", "transit_time"},
                     [&](const DatabaseRow& row) {
                         if (!isSum(row.text(0)))
                             rows.add(splitAt(row.text(0), '@').first, row.text(1), row.text(2),
                                      {.step = stepNamed(row.text(3)),
                                       .source = rankNamed(row.text(4)),
                                       .destination = rankNamed(row.text(5)),
                                       .type = std::string(row.text(6)),
                                       .bytes = millionths(row.real(7)).value_or(0),
                                       .time = millionths(row.real(8)).value_or(0)});
                     });
    rows.finish();
    database.forEach("CommunicationGroupMapping", {"group_name", "pg_name", "rank_set"},
                     [&](const DatabaseRow& row) {
                         groups[std::string(row.text(0))] = {.name = std::string(row.text(1)),
                                                             .members = ranksInList(row.text(2))};
                     });
}

} // namespace stepscope
