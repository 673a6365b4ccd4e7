#pragma once

#include "views/shell/page.h"

namespace stepscope {

Page* makeEfficiencyPage(Workbench& bench);

} // namespace stepscope
