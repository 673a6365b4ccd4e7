#pragma once

#include "views/common/page.h"

namespace stepscope {

Page* makeMemoryPage(Workbench& bench);

} // namespace stepscope
