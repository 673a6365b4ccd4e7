#pragma once

#include "views/common/page.h"

namespace stepscope {

Page* makeSqlPage(Workbench& bench);

} // namespace stepscope
