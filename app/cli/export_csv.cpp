#include "app/cli/commands.h"

#include "model/pipeline/mindspore_files.h"

#include <QCoreApplication>

namespace stepscope::cli {

ExitCode exportCsv(const Request& request)
{
    const Opened opened = open(request);
    const Path folder = request.output;
    if (std::error_code error; !std::filesystem::create_directories(folder, error) && error)
        throw Error(folder, QCoreApplication::translate("Cli", "Cannot make the folder: %1.")
                                .arg(toQString(error.message())));
    for (const Report& report : allReports()) {
        if (report.isAsLargeAsTrace || report.baseline == BaselineUse::Needed)
            continue;
        const TablePtr table = report.rows(opened.run, opened.scope, {});
        if (table->rowCount() > 0)
            saveTable({*table, selectRows(*table, {})}, folder / (report.name + ".csv"));
    }
    exportMindsporeFiles(*opened.run, opened.scope, folder);
    return opened.exitCode();
}

} // namespace stepscope::cli
