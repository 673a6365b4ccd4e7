#pragma once

#include "views/common/page.h"

namespace stepscope {

Page* makePipelinePage(Workbench& bench);

} // namespace stepscope
