#pragma once

#include "model/store/rank.h"

#include <set>
#include <stop_token>

namespace stepscope {

/// A slice that stands in for a kernel.
struct StandIn {
    Slice slice;
    TrackId track = 0;
    bool communicates = false;
};

/// With no device work, outermost host operators and collectives on the host stand in as kernels.
void findStandIns(const Rank& rank, const std::stop_token& stop,
                  const std::function<void(const StandIn&)>& visit);

/// The host operators that copy to a device whose work is not recorded. Importers fill in the
/// RankWriter::shared() one.
struct UploadLabels {
    std::set<LabelId> all;
};

} // namespace stepscope
