#pragma once

#include "views/shell/page.h"

namespace stepscope {

Page* makeRanksPage(Workbench& bench);

} // namespace stepscope
