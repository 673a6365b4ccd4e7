#include "app/cli/commands.h"

namespace stepscope::cli {

ExitCode exportTrace(const Request& /*request*/)
{
    return WrongUsage;
}

} // namespace stepscope::cli
