#include "app/cli/commands.h"

#include "importers/output_check.h"
#include "model/export/mindspore_files.h"
#include "model/reports/catalog.h"

#include <ranges>

namespace stepscope::cli {

namespace {

/// Its columns tell a table of an earlier export from a file of the user's with that name.
bool holdsTableOf(const Path& file, const Report& report)
{
    std::string header = "\xEF\xBB\xBF";
    for (const Column& column : report.columns | std::views::take(3))
        header += (&column == report.columns.data() ? "" : ",") + column.key;
    const auto status = platform::status(file);
    return status && status->isRegular && File::toRead(file).readAt(0, header.size()) == header;
}

} // namespace

ExitCode exportCsv(const Request& request)
{
    const Opened opened = open(request);
    const auto check = [&](const Path& file) { checkOutput(file, {opened.run}); };
    const auto fileOf = [&](const Report& report) { return Path(request.output) / (report.name + ".csv"); };
    ExportFolder folder(request.output, check);

    for (const Report& report : allReports()) {
        if (report.isAsLargeAsTrace || report.baseline == BaselineUse::Needed)
            continue;
        if (const TablePtr table = report.rows(opened.run, opened.scope, {}); table->rowCount() > 0) {
            check(fileOf(report));
            saveTable({*table, selectRows(*table, {})}, fileOf(report));
        } else if (holdsTableOf(fileOf(report), report)) {
            removeUnlessProtected(fileOf(report), check);
        }
    }
    exportMindsporeFiles(*opened.run, opened.scope, folder);
    return opened.exitCode();
}

} // namespace stepscope::cli
