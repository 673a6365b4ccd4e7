#pragma once

#include "importers/support/format.h"

namespace stepscope {

/// rocprofv3's databases and tables, and RPD files.
Format rocmFormat();

} // namespace stepscope
