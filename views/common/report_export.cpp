#include "views/common/report_export.h"

#include "model/share/html_page.h"
#include "views/common/workbench.h"

#include <QCoreApplication>

namespace stepscope {

void exportReport(Workbench& bench)
{
    // The window compares one rank, and the page must have the figures that the user has seen.
    const Scope scope = bench.baseline() ? bench.scope() : Scope{.step = bench.step()};
    bench.exportFile(toQString(bench.run()->name) + ".html",
                     QCoreApplication::translate("Export", "Web page (*.html)"),
                     [run = bench.run(), scope](const Path& file, const std::stop_token& stop) {
                         saveHtmlPage(run, scope, file, stop);
                     });
}

} // namespace stepscope
