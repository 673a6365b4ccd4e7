#pragma once

#include "views/common/page.h"

namespace stepscope {

Page* makeOperatorsPage(Workbench& bench);

} // namespace stepscope
