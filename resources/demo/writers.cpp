#include "resources/demo/writers.h"

#include "resources/demo/ascend.h"
#include "resources/demo/mindspore.h"

namespace stepscope::demo {

void writeRun(const Simulation& simulation, Format format, const std::filesystem::path& folder)
{
    const Job& job = simulation.job();
    for (const int rank : simulation.capturedRanks()) {
        const Capture capture = simulation.capture(rank);
        const std::string worker = capture.host + "_" + std::to_string(capture.pid);
        if (format == Format::Kineto) {
            const std::string name = worker + "." + std::to_string(capture.span.end) + ".pt.trace.json";
            writeKinetoTrace(job, capture, folder / name);
            continue;
        }
        const auto root =
            folder / (worker + "_20250301120000000_ascend_" + (format == Format::MindSpore ? "ms" : "pt"));
        const auto output = root / "ASCEND_PROFILER_OUTPUT";
        writeProfilerInfo(job, capture, root);
        writeAscendTrace(capture, format, output / "trace_view.json");
        writeKernelDetails(capture, output / "kernel_details.csv");
        writeStepTraceTime(capture, output / "step_trace_time.csv");
        writeMemoryTables(capture, output);
        if (!capture.exchanges.empty())
            writeCommunicationFiles(capture, output);
        if (format == Format::MindSpore)
            writePipelineFiles(job, capture, root / "FRAMEWORK");
    }
}

} // namespace stepscope::demo
