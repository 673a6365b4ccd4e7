// Times the largest table of kernels on the Ranks page.

#include "model/reports/catalog.h"
#include "model/table/row_query.h"
#include "tests/benchmarks/window_driver.h"
#include "views/tables/report_table.h"

#include <QScrollBar>
#include <QTableView>

namespace stepscope {
namespace {

/// The rank, and the row of its `compute` report, with the most kernels.
std::optional<std::pair<int, std::string>> busiestCore(const RunPtr& run)
{
    const TablePtr cores = reportNamed("compute").rows(run, {}, {});
    const RowOrder rows = selectRows(*cores, {.sortColumn = cores->findColumn("count"), .descending = true});
    if (rows.empty())
        return std::nullopt;
    return std::pair(int(std::get<std::int64_t>(cores->cell(rows.front(), *cores->findColumn("rank")))),
                     plainText(cores->cell(rows.front(), *cores->findColumn("core")), Unit::Text));
}

void timeTable(Driver& driver, ReportTable& table, const Path& csv)
{
    print("detail rows", double(table.table()->rowCount()), "rows");
    print("sort by number", driver.time([&] { table.sortBy("wait_us", true); }), "ms", 300);
    print("sort by name", driver.time([&] { table.sortBy("name", false); }), "ms", 300);
    const std::string name =
        plainText(table.table()->cell(0, *table.table()->findColumn("name")), Unit::Text);
    print("filter", driver.time([&] { table.setFilter(toQString(name).left(3)); }), "ms", 300);
    driver.time([&] { table.setFilter({}); });
    QScrollBar* bar = table.view()->verticalScrollBar();
    print("jump to the end", driver.time([&] { bar->setValue(bar->maximum()); }), "ms");
    print("select all rows", driver.time([&] { table.view()->selectAll(); }), "ms");
    print("export as CSV", driver.time([&] { table.exportCsvTo(csv); }), "ms", 2000);
}

void timeRanksPage(MainWindow& window, Driver& driver, const Path& profile)
{
    const QTemporaryDir scratch;
    driver.time([&] { window.open({{profile}, "ranks"}); });
    if (const auto core = busiestCore(window.bench().run())) {
        driver.time([&] { window.bench().setRank(core->first); });
        auto* summary = window.findChild<ReportTable*>("compute");
        print("expand a core", driver.time([&] { summary->selectWhere("core", core->second, true); }), "ms");
        // The kernels of all its cores make a longer table still.
        auto* details = summary->findChild<ReportTable*>();
        driver.time([&] { details->loadReport("compute-detail", window.bench().scope()); });
        timeTable(driver, *details, toPath(scratch.filePath("kernels.csv")));
    }
    print("table of kernels, longest stall", driver.longestStall, "ms", 50);
}

} // namespace
} // namespace stepscope

int main(int argc, char** argv)
{
    return stepscope::benchmarkWindow(argc, argv, stepscope::timeRanksPage);
}
