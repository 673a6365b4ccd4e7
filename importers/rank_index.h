#pragma once

#include "importers/rank_plan.h"
#include "model/store/index_folder.h"

namespace stepscope {

class DecodedCache;

/// Finds or makes the index of one rank.
class RankIndex {
public:
    RankIndex(const RankPlan& plan, const IndexFolder& folder, std::shared_ptr<DecodedCache> cache,
              const std::string& stepMarker);

    /// Null if it has to be imported.
    std::shared_ptr<const Rank> find(const std::stop_token& stop);
    std::shared_ptr<const Rank> import(const ImportContext& context);

private:
    const RankPlan& m_plan;
    const IndexFolder& m_folder;
    std::shared_ptr<DecodedCache> m_cache;
    std::vector<Path> m_files;
    std::string m_stamps;
    std::string m_identity;
    Path m_path;
};

/// Removes the indexes of earlier states of these ranks' files.
void removeSuperseded(const std::vector<const RankEntry*>& imported, const std::set<std::string>& lineages,
                      const IndexFolder& folder, const std::set<Path>& inUse);

} // namespace stepscope
