#pragma once

#include "importers/support/format.h"

namespace stepscope {

Format ascendFormat();

} // namespace stepscope
