#pragma once

#include "views/shell/page.h"

namespace stepscope {

Page* makeCriticalPathPage(Workbench& bench);

} // namespace stepscope
