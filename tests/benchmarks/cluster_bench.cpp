// Times what the Ranks, Communication and Memory pages compute over all ranks of an indexed run.
#include "importers/open_run.h"
#include "model/core/error.h"
#include "model/reports/catalog.h"
#include "model/run/collectives.h"
#include "model/table/report.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <cstdio>

using namespace stepscope;

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (argc != 2) {
        std::fputs("Usage: cluster_bench PATH\n", stderr);
        return 2;
    }
    try {
        const RunPtr run = openRun({argv[1]});
        QElapsedTimer timer;
        timer.start();
        const auto held = matchCollectives(run);
        std::printf("match collectives\t%lld\tms\n", timer.restart());
        for (const char* name :
             {"balance", "collectives", "arrivals", "links", "bandwidth", "idle", "memory"}) {
            reportNamed(name).rows(run, {}, {});
            std::printf("report %s\t%lld\tms\n", name, timer.restart());
        }
    } catch (const Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
