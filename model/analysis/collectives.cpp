#include "model/analysis/summaries.h"

namespace stepscope {

void summariseCollectives(RankWriter& /*writer*/) {}

} // namespace stepscope
