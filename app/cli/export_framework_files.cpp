#include "app/cli/commands.h"

namespace stepscope::cli {

void exportFrameworkFiles(const Opened& /*opened*/, const Path& /*folder*/) {}

} // namespace stepscope::cli
