#pragma once

#include "model/core/advice.h"

namespace stepscope {

AdviceTable nsightAdvice();

} // namespace stepscope
