#include "app/cli/commands.h"

#include "model/export/html_page.h"

namespace stepscope::cli {

ExitCode exportHtml(const Request& request)
{
    const Opened opened = open(request);
    saveHtmlPage(opened.run, opened.scope, request.output);
    return opened.exitCode();
}

} // namespace stepscope::cli
