#pragma once

#include "model/core/advice.h"

namespace stepscope {

AdviceTable mxnetAdvice();

} // namespace stepscope
