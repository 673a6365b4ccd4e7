#pragma once

#include "model/core/advice.h"

namespace stepscope {

AdviceTable rocmAdvice();

} // namespace stepscope
