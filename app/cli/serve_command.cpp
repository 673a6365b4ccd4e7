#include "app/cli/commands.h"
#include "app/common/language.h"
#include "model/remote/server.h"

namespace stepscope::cli {

ExitCode runServe(const std::string& language)
{
    installLanguage(toQString(language));
    remote::serve(
        [](const remote::Opening& opening, const OpenObserver& observer, const std::stop_token& stop) {
            return openRun(opening.paths,
                           {.indexFolder = opening.indexFolder,
                            .ranks = opening.ranks,
                            .rebuilds = opening.rebuilds,
                            .stepMarker = opening.stepMarker},
                           observer, stop);
        });
    return Success;
}

} // namespace stepscope::cli
