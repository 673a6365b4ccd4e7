#include "importers/open_run.h"
#include "model/rank/operators/operators.h"
#include "model/reports/catalog.h"
#include "model/sql/query.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <algorithm>
#include <cstdio>

using namespace stepscope;

namespace {

/// Prints the median of a few runs. Each opens the run anew, so that nothing is decoded yet.
void measure(const Path& path, const char* name, int limit, const std::function<void(const RunPtr&)>& work)
{
    std::array<double, 5> times{};
    for (double& time : times) {
        const RunPtr run = openRun({path});
        QElapsedTimer timer;
        timer.start();
        work(run);
        time = double(timer.nsecsElapsed()) / 1e6;
    }
    std::ranges::sort(times);
    std::printf("%s\t%.1f\tms%s\n", name, times[times.size() / 2],
                limit > 0 ? ('\t' + std::to_string(limit)).c_str() : "");
}

void measureAll(const Path& path)
{
    const RunPtr run = openRun({path});
    if (!run->ranks.front().rank)
        throw Error(run->ranks.front().error);
    const std::vector<Operator> operators = operatorsOf(*run->ranks.front().rank);
    if (operators.empty())
        throw Error(path, QStringLiteral("It has no operators."));
    const std::string commonest = toQString(std::ranges::max(operators, {}, &Operator::count).key.name)
                                      .replace(u'\'', QStringLiteral("''"))
                                      .toStdString();

    const auto report = [](const char* name, const Scope& scope = {}) {
        return [name, scope](const RunPtr& opened) { reportNamed(name).rows(opened, scope, {}); };
    };
    const auto query = [&](const std::string& result) {
        return [sql = "SELECT " + result + " FROM slices WHERE name = '" + commonest +
                      "'"](const RunPtr& opened) { runQuery(opened, sql); };
    };
    measure(path, "Totals by name", 30, report("operators"));
    measure(path, "Call tree", 300, report("call-tree"));
    measure(path, "SQL count filtered by name", 100, query("count(*)"));
    measure(path, "SQL sum filtered by name", 0, query("sum(duration_ns)"));
    measure(path, "Call tree by device time", 0, report("call-tree", {.options = {{"measure", "device"}}}));
    measure(path, "Operators with percentiles and metrics", 0, report("operator-details"));
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (argc != 2) {
        std::fputs("Usage: operators_bench PATH\n", stderr);
        return 2;
    }
    try {
        measureAll(argv[1]);
    } catch (const Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
