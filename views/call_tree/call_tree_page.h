#pragma once

#include "views/shell/page.h"

namespace stepscope {

Page* makeCallTreePage(Workbench& bench);

} // namespace stepscope
