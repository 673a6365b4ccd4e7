#pragma once

#include "model/store/import_context.h"

namespace stepscope {

/// Format::withoutEnvironment. torch_npu lists some variables in its metadata, be that a file or a table.
Path withoutAscendEnvironment(const Path& file, const Path& folder, const ImportContext& context);

} // namespace stepscope
