#pragma once

#include "importers/support/format.h"

namespace stepscope {

/// Perfetto's protobuf traces.
Format perfettoFormat();

} // namespace stepscope
