#pragma once

#include "importers/mindspore/profile_files.h"
#include "model/rank/reported/reported_operators.h"

namespace stepscope::mindspore {

/// Stores the summary and the scopes, and gives each of the operators that flops_N.txt names its figures.
void readFlops(ProfileFiles& files, std::vector<ReportedOperator>& operators);

} // namespace stepscope::mindspore
