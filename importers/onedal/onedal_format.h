#pragma once

#include "importers/format.h"

namespace stepscope {

Format onedalFormat();

} // namespace stepscope
