#include "app/cli/commands.h"

namespace stepscope::cli {

ExitCode runCompare(const Request& /*request*/)
{
    return WrongUsage;
}

} // namespace stepscope::cli
