#pragma once

#include "views/common/page.h"

namespace stepscope {

Page* makeTimelinePage(Workbench& bench);

} // namespace stepscope
