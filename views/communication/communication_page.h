#pragma once

#include "views/common/page.h"

namespace stepscope {

Page* makeCommunicationPage(Workbench& bench);

} // namespace stepscope
