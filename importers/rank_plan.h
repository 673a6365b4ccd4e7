#pragma once

#include "importers/open_run.h"
#include "importers/support/format.h"

namespace stepscope {

/// The sources that go into one rank's index.
struct RankPlan {
    int number = 0;
    bool isNumberStated = false; ///< Otherwise it follows from the order of names.
    std::vector<Source> sources;
    std::uint64_t bytes = 0;

    std::vector<Path> files() const;
    /// Two of its captures have no format in common, so they cannot be of one job.
    bool mixesFormats() const;
    /// Changes when any of its files does.
    std::string identity(const std::string& stepMarker) const;
    /// The start of the identity, which stays the same while its files grow.
    std::string lineage() const;
    /// Empty unless the search has found that a source cannot be read.
    QString knownFailure() const;
};

/// By number.
std::vector<RankPlan> planRanks(const std::vector<Source>& sources);

/// Keeps one shard's ranks. Every process finds the same shards, balanced by bytes.
void keepShard(std::vector<RankPlan>& plans, Shard shard);

/// The runs that the sources fall into, given a rank that holds several.
std::vector<SeveralRuns::Choice> splitIntoRuns(const std::vector<RankPlan>& plans, const RankPlan& clash,
                                               const std::vector<Path>& paths);

} // namespace stepscope
