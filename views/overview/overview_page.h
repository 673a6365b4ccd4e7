#pragma once

#include "views/common/page.h"

namespace stepscope {

Page* makeOverviewPage(Workbench& bench);

} // namespace stepscope
