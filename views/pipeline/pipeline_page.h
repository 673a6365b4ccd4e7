#pragma once

#include "views/shell/page.h"

namespace stepscope {

Page* makePipelinePage(Workbench& bench);

} // namespace stepscope
