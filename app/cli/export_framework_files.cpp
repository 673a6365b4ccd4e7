#include "app/cli/commands.h"
#include "model/pipeline/mindspore_files.h"

namespace stepscope::cli {

void exportFrameworkFiles(const Opened& opened, const Path& folder)
{
    exportMindsporeFiles(*opened.run, opened.scope, folder);
}

} // namespace stepscope::cli
