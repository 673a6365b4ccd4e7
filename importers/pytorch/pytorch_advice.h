#pragma once

#include "model/core/advice.h"

namespace stepscope {

AdviceTable pytorchAdvice();

} // namespace stepscope
