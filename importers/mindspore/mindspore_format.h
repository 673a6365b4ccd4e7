#pragma once

#include "importers/format.h"

namespace stepscope {

Format mindsporeFormat();

} // namespace stepscope
