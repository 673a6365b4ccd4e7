#include "model/analysis/summaries.h"

namespace stepscope {

void summariseStepTrace(RankWriter& /*writer*/) {}

} // namespace stepscope
