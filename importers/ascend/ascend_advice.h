#pragma once

#include "model/core/advice.h"

namespace stepscope {

AdviceTable ascendAdvice();

} // namespace stepscope
