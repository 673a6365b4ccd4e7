// Imports each input under the name of a trace, a kernel table or a log.
// Formats that are known by content, such as XPlane, Perfetto, snapshots and databases, take any name.
// docs/architecture.md says how to run it.
#include "importers/open_run.h"
#include "model/reports/catalog.h"
#include "model/table/report.h"

#include <QTemporaryDir>

#include <cstdlib>
#include <fstream>

#ifndef FUZZ_TARGET
#define FUZZ_TARGET "trace"
#endif

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace stepscope;
    static const QTemporaryDir folder;
    constexpr std::string_view kTarget = FUZZ_TARGET;
    const Path file = toPath(folder.path()) / (kTarget == "trace"    ? "input.trace.json"
                                               : kTarget == "table"  ? "kernel_details.csv"
                                               : kTarget == "binary" ? "input"
                                                                     : "input.log");
    std::ofstream(file, std::ios::binary).write(reinterpret_cast<const char*>(data), std::streamsize(size));
    const OpenOptions options{.indexFolder = toPath(folder.filePath(QStringLiteral("index"))),
                              .threads = 1,
                              .chunkBytes = 16 + size % 500,
                              .spoolBytes = 2048};
    try {
        const RunPtr run = openRun({file}, options);
        if (run->ranks.front().error.contains(
                u"could not be repaired")) // The repairing reader wrote invalid JSON.
            std::abort();
        for (const char* report :
             {"slices", "steps", "compute-detail", "call-tree", "memory-stacks", "memory-segments"})
            reportNamed(report).rows(run, {}, {});
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): refusing bad input is right.
    }
    std::filesystem::remove_all(options.indexFolder);
    return 0;
}
