#pragma once

#include "views/shell/page.h"

namespace stepscope {

Page* makeMemoryPage(Workbench& bench);

} // namespace stepscope
