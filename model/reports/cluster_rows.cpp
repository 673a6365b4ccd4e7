#include "model/reports/cluster_rows.h"

namespace stepscope {

Nanos firstStart(const Collectives& all, const Collective& one)
{
    Nanos first = kLatestTime;
    for (const Participant& member : all.membersOf(one))
        first = std::min(first, all.alignedStart(member));
    return first;
}

bool isInScope(const Collectives& all, const Collective& collective, const Scope& scope)
{
    const std::string_view group = scope.option("group");
    return scope.hasStep(collective.step) && (group.empty() || all.groups[collective.group].name == group) &&
           std::ranges::any_of(all.membersOf(collective),
                               [&](const Participant& member) { return hasRank(scope, member.rank); });
}

} // namespace stepscope
