#include "app/cli/commands.h"

namespace stepscope::cli {

ExitCode runSql(const Request& /*request*/)
{
    return WrongUsage;
}

} // namespace stepscope::cli
