#pragma once

#include "model/rank/communication/communication.h"
#include "model/rank/communication/placement.h"
#include "model/rank/rank_data.h"

namespace stepscope {

/// The draft, with an operation for each kernel that communicates.
RankCommunication communicationOf(const RankData& data, CommunicationDraft draft);

/// A rank may be in several groups of one axis, such as pairs of neighbouring stages: the largest counts.
void placeByGroups(Placement& place, const std::vector<Membership>& groups, std::optional<int> rank);

} // namespace stepscope
