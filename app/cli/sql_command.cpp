#include "app/cli/commands.h"

#include "model/sql/query.h"

#include <QCoreApplication>

#include <algorithm>

namespace stepscope::cli {

ExitCode runSql(const Request& request)
{
    if (request.step)
        throw UsageError(QCoreApplication::translate("Cli", "A query takes no --step. Use a WHERE clause."));
    const Opened opened = open(request);
    auto run = std::make_shared<Run>(*opened.run);
    std::erase_if(run->ranks, [&](const RankEntry& entry) {
        return !request.ranks.empty() &&
               std::ranges::find(request.ranks, entry.number) == request.ranks.end();
    });
    // Stepscope's own filter and order need every row.
    const bool takesFirstRows = request.limit && request.conditions.empty() && request.sortKey.empty();
    printTable(*runQuery(run, request.query, {}, takesFirstRows ? *request.limit : kAllRows).table, request);
    return opened.exitCode();
}

} // namespace stepscope::cli
