#pragma once

#include "importers/format.h"

namespace stepscope {

Format ascendFormat();

} // namespace stepscope
