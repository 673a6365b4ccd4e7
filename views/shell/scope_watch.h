#pragma once

#include "views/shell/workbench.h"

namespace stepscope {

/// Tells a view of one rank whether it has to load again. Other ranks that finish loading are no reason.
class ScopeWatch {
public:
    /// Since the last call. Always true while the rank has no data.
    bool hasChanged(const Workbench& bench)
    {
        const RankEntry* entry = bench.rankEntry();
        const std::shared_ptr<const Rank> rank = entry ? entry->rank : nullptr;
        const bool changed = !rank || rank != m_rank || bench.scope() != m_scope;
        m_rank = rank;
        m_scope = bench.scope();
        return changed;
    }

private:
    std::shared_ptr<const Rank> m_rank;
    Scope m_scope;
};

} // namespace stepscope
