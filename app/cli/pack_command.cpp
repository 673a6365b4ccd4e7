#include "app/cli/commands.h"
#include "model/export/pack.h"

namespace stepscope::cli {

ExitCode runPack(const Request& request)
{
    const Opened opened = open(request);
    savePack(*opened.run, opened.scope.ranks, request.output);
    return opened.exitCode();
}

} // namespace stepscope::cli
