#pragma once

#include "model/run/collectives.h"

// The stages of matchCollectives(), in order.
namespace stepscope {

/// For each of Collectives::ranks, the run's group of each of its own.
using GroupIndex = std::vector<std::vector<std::uint32_t>>;

GroupIndex resolveGroups(Collectives& result);
/// Returns the sends and receives whose other end is unknown.
std::vector<Participant> matchByOrder(Collectives& result, const GroupIndex& groups,
                                      const std::stop_token& stop);
void estimateClockOffsets(Collectives& result);
void matchByEnd(Collectives& result, const GroupIndex& groups, std::vector<Participant> unpaired);
void splitWaiting(Collectives& result, const std::stop_token& stop);
void collectLinks(Collectives& result, const GroupIndex& groups);

} // namespace stepscope
