#pragma once

#include "views/common/page.h"

namespace stepscope {

Page* makeRanksPage(Workbench& bench);

} // namespace stepscope
