#pragma once

#include "views/shell/page.h"

namespace stepscope {

Page* makeSqlPage(Workbench& bench);

} // namespace stepscope
