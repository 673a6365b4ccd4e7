#pragma once

#include "views/shell/page.h"

namespace stepscope {

Page* makeCommunicationPage(Workbench& bench);

} // namespace stepscope
