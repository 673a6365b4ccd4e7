#pragma once

#include "views/common/page.h"

namespace stepscope {

Page* makeCallTreePage(Workbench& bench);

} // namespace stepscope
