#include "views/shell/report_export.h"

#include "model/export/html_page.h"
#include "model/export/pack.h"
#include "model/table/table_writers.h"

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

void exportPack(Workbench& bench, const std::vector<int>& ranks)
{
    bench.exportFile(toQString(bench.run()->name) + ".tar.zst",
                     QCoreApplication::translate("Export", "Archive (*.tar.zst)"),
                     [run = bench.run(), ranks](const Path& file, const std::stop_token& stop) {
                         savePack(*run, ranks, file, stop);
                     });
}

void exportCsvFile(Workbench& bench, const QString& name, Workbench::Writer write)
{
    bench.exportFile(name + ".csv", QCoreApplication::translate("Export", "CSV table (*.csv)"),
                     std::move(write));
}

void exportWholeTable(Workbench& bench, const QString& name,
                      std::function<TablePtr(const std::stop_token&)> source)
{
    exportCsvFile(bench, name, [source = std::move(source)](const Path& file, const std::stop_token& stop) {
        const TablePtr table = source(stop);
        saveTable({*table, selectRows(*table, {}, stop)}, file, stop);
    });
}

} // namespace stepscope
