#pragma once

#include "importers/rank_plan.h"

namespace stepscope {

// Which files are ranks of one run. Traces may tell that only once they have been read.

/// Leaves out what repeats another source: a copy, another layout of the capture, or an export beside its
/// run.
void dropRepeats(std::vector<Source>& sources, QStringList& remarks);

/// Changes `sources` by what the ranks of `run`, which are in step with `plans`, have shown. Returns whether
/// there was news, so that they must be loaded again. Throws SeveralRuns.
bool weighEvidence(const std::vector<RankPlan>& plans, Run& run, std::vector<Source>& sources);

} // namespace stepscope
