#pragma once

#include "model/core/advice.h"

namespace stepscope {

AdviceTable xplaneAdvice();

} // namespace stepscope
