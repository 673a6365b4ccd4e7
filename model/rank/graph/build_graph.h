#pragma once

#include "model/rank/graph/graph.h"
#include "model/rank/links/links.h"
#include "model/rank/rank_data.h"

namespace stepscope {

/// The consecutive counted steps that stand for the rank in a replay. Empty if none has work on a time axis.
std::span<const Step> replayedSteps(const RankSummary& summary);

/// Whether a step has work on a time axis.
bool canBeReplayed(const Step& step);

/// `steps` are consecutive steps of the rank's summary, at most 255, that can be replayed.
NamedGraph graphOf(const RankData& data, const KernelOrigins& origins, const EventLinks& links,
                   std::span<const Step> steps);

} // namespace stepscope
