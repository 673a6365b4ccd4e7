#pragma once

#include "views/shell/page.h"

namespace stepscope {

Page* makeOverviewPage(Workbench& bench);

} // namespace stepscope
