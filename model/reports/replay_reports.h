#pragma once

#include "model/run/replay/critical_path.h"
#include "model/table/table.h"

namespace stepscope {

/// The table of the report `critical-path`.
TablePtr criticalPathTable(const CriticalPath& path);

} // namespace stepscope
