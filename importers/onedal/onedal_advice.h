#pragma once

#include "model/core/advice.h"

namespace stepscope {

AdviceTable onedalAdvice();

} // namespace stepscope
