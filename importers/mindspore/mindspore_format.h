#pragma once

#include "importers/support/format.h"

namespace stepscope {

Format mindsporeFormat();

} // namespace stepscope
