#include "model/analysis/summaries.h"

namespace stepscope {

void summariseIdleTime(RankWriter& /*writer*/) {}

} // namespace stepscope
