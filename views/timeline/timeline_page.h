#pragma once

#include "views/shell/page.h"

namespace stepscope {

Page* makeTimelinePage(Workbench& bench);

} // namespace stepscope
