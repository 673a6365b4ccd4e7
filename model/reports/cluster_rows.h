#pragma once

#include "model/run/collectives.h"
#include "model/table/declare.h"

// What the reports over a run's matched communication share.
namespace stepscope {

inline const ReportOption kGroupOption{"group",
                                       QT_TRANSLATE_NOOP("Reports", "Only the groups of this name.")};

inline Cell ifSplit(bool split, Nanos value)
{
    return split ? numberCell(value) : Cell();
}

inline Cell rankCell(int rank)
{
    return rank == kNoRank ? Cell() : numberCell(rank);
}

/// Bytes per nanosecond are GB/s.
inline Cell bandwidthCell(double bytes, Nanos time)
{
    return time > 0 ? Cell(bytes / double(time)) : Cell();
}

inline bool hasRank(const Scope& scope, int rank)
{
    return scope.ranks.empty() || std::ranges::find(scope.ranks, rank) != scope.ranks.end();
}

/// On aligned clocks.
Nanos firstStart(const Collectives& all, const Collective& one);

/// Whether it is of the scope's step, one of its ranks took part, and its group has the `group` option's
/// name.
bool isInScope(const Collectives& all, const Collective& collective, const Scope& scope);

template <typename Row>
Report communicationReport(std::string name, const char* description, const std::vector<Field<Row>>& fields,
                           RowSet<Row> (*rowsOf)(const Collectives&, const Scope&),
                           std::vector<ReportOption> options = {})
{
    return {std::move(name), description, columnsOf(fields),
            [fields, rowsOf](const RunPtr& run, const Scope& scope, const std::stop_token& stop) {
                const auto all = matchCollectives(run, stop);
                RowSet<Row> set = rowsOf(*all, scope);
                set.owner =
                    std::make_shared<std::pair<decltype(set.owner), decltype(set.owner)>>(all, set.owner);
                return makeTable(fields, std::move(set));
            },
            std::move(options)};
}

} // namespace stepscope
