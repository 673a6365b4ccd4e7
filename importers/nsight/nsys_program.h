#pragma once

#include "model/store/import_context.h"

namespace stepscope {

/// Has the user's own nsys export a report, and keeps the result in the index folder without the environment
/// and all else that is not read. Throws Error, with the command to run, if there is no nsys.
Path exportedReport(const Path& report, const ImportContext& context);

/// A copy of an export in `folder`, with as little as such a result holds.
Path copyWithoutSecrets(const Path& exported, const Path& folder, const ImportContext& context);

} // namespace stepscope
