#include "app/cli/commands.h"

namespace stepscope::cli {

ExitCode exportHtml(const Request& /*request*/)
{
    return WrongUsage;
}

} // namespace stepscope::cli
