#pragma once

#include "views/shell/page.h"

namespace stepscope {

Page* makeOperatorsPage(Workbench& bench);

} // namespace stepscope
