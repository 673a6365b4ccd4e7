// Times the replay of an indexed run: the first critical path, and then further questions.

#include "importers/open_run.h"
#include "model/run/replay/critical_path.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <cstdio>

using namespace stepscope;

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (argc != 2) {
        std::fputs("Usage: replay_bench PATH\n", stderr);
        return 2;
    }
    try {
        const RunPtr run = openRun({argv[1]});
        QElapsedTimer timer;
        timer.start();
        const auto replay = replayOf(run);
        if (!replay)
            return 0;
        criticalPathOf(*replay, {}, replay->unchanged(), {});
        std::printf("critical path\t%lld\tms\n", timer.restart());
        for (const auto& [name, change] : {std::pair("without host", WhatIf::without(StepCause::Host)),
                                           std::pair("scale all", WhatIf{.scales = {{"*", 0.5}}})}) {
            criticalPathOf(*replay, change, replay->play(change, {}), {});
            std::printf("%s, with its path\t%lld\tms\n", name, timer.restart());
        }
        std::printf("graph\t%zu\tnodes\n", replay->graph().order.size());
    } catch (const Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
