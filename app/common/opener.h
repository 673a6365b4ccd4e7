#pragma once

#include "importers/open_run.h"

namespace stepscope {

/// Opens profiles with these options, and the demo when there are no paths.
RunOpener makeOpener(OpenOptions options);

} // namespace stepscope
