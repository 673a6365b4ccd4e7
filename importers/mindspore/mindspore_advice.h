#pragma once

#include "model/core/advice.h"

namespace stepscope {

AdviceTable mindsporeAdvice();

} // namespace stepscope
