#pragma once

#include "model/rank/efficiency/efficiency.h"
#include "model/table/report.h"

namespace stepscope {

/// The table of the report `device-operators` for one rank, in the order of Efficiency::operators. Its shapes
/// lack the empty places of trailing scalars.
TablePtr deviceOperatorTable(const std::shared_ptr<const Efficiency>& efficiency, int rank);

} // namespace stepscope
