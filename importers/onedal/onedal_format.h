#pragma once

#include "importers/support/format.h"

namespace stepscope {

Format onedalFormat();

} // namespace stepscope
