#include "resources/demo/noise.h"
#include "resources/demo/text_file.h"
#include "tests/benchmarks/driver/generators.h"

#include <algorithm>
#include <array>

namespace stepscope::bench {
namespace {

namespace fs = std::filesystem;
using demo::scramble;
using demo::TextFile;

void writeOnedalStart(TextFile& log, const std::string& task)
{
    log << std::string(77, '-') << "\nFile: ./cpp/daal/src/algorithms/kmeans/kmeans_lloyd_impl.i, Line: 234\n"
        << "Profiler task_name: " << task << " Printed args: n: 41; nX: 1; \n";
}

void writeMindsporeStepTrace(const fs::path& path, std::uint64_t steps)
{
    TextFile file(path);
    file << "step_num,start_point,end_point,total,fp_point,bp_point,iteration_interval,fp_and_bp,tail,"
            "stream_10_parallel_0_start_point,stream_10_parallel_0_end_point,stream_10_parallel_0\n";
    std::uint64_t start = 70'000'000'000; // Ticks of 10 ns.
    for (std::uint64_t step = 1; step <= steps; ++step) {
        const std::uint64_t forward = start + (step == 1 ? 0 : 10'000 + scramble({step, 1}) % 5000);
        const std::uint64_t backward = forward + 900'000 + scramble({step, 2}) % 40'000;
        const std::uint64_t end = backward + 240'000 + scramble({step, 3}) % 20'000;
        file << step;
        for (const std::uint64_t ticks :
             {start, end, end - start, forward, backward, forward - start, backward - forward, end - backward,
              backward, end - 90'000, end - 90'000 - backward})
            file << "," << ticks;
        file << "\n";
        start = end;
    }
    file << "-,0,0,0,0,0,0,0,0,0,0,0\n";
    file.close();
}

} // namespace

void makeMxnetTrace(const fs::path& folder, std::int64_t bytes)
{
    constexpr std::array operators{
        "Convolution",           "BatchNorm",           "Activation",    "FullyConnected",
        "_backward_Convolution", "_backward_BatchNorm", "sgd_mom_update"};
    constexpr std::array threads{"7423166167323039302", "16140901064495857664", "11529215046068469761"};
    constexpr std::array processes{"cpu/0", "cpu pinned/", "cpu shared/", "operator"};
    TextFile file(folder / "profile.json");
    file << "{\n\"traceEvents\": [\n";
    demo::Comma comma;
    for (std::size_t pid = 0; pid < processes.size(); ++pid) {
        file << comma() << R"({"ph": "M", "args": {"name": ")" << processes[pid] << R"("}, "pid": )" << pid
             << R"(, "name": "process_name"})";
    }
    for (std::uint64_t index = 0; file.size() < bytes; ++index) {
        const char* thread = threads[index % threads.size()];
        const auto record = [&](std::string_view phase, std::uint64_t time, bool async) {
            file << ",\n{\"name\": \"" << operators[index % operators.size()]
                 << R"(", "cat": "operator", "ph": ")" << phase << R"(", "ts": )" << time << R"(, "pid": )"
                 << (async ? 3 : 0) << R"(, "tid": )" << thread;
            (async ? file << R"(, "id": )" << thread : file) << "}";
        };
        const std::uint64_t start = 1'559'670'569'000'000 + 100 * index;
        const std::uint64_t end = start + 10 + scramble({index}) % 280;
        record("B", start, false);
        record("E", end, false);
        record("b", start + 1, true);
        record("e", end - 1, true);
    }
    file << "\n],\n\"displayTimeUnit\": \"ms\"\n}\n";
    file.close();
}

void makeOnedalLog(const fs::path& folder, std::int64_t bytes)
{
    TextFile log(folder / "verbose.log");
    log << "Major version:          2025\nMinor version:          11\nUpdate version:         0\n"
           "Product status:         \nBuild:                  20260209\nBuild revision:         work\n"
           "Name:                   oneAPI Data Analytics Library\n"
           "Processor optimization: Intel(R) Advanced Vector Extensions 2\n\n";
    // No analyzer tree follows, as in a killed process, so every time must come from the logger's brackets.
    for (std::uint64_t call = 0; log.size() < bytes; ++call) {
        const std::string outer = "Algorithm" + std::to_string(call % 12) + "::compute";
        writeOnedalStart(log, outer);
        std::uint64_t total = 5;
        for (std::uint64_t part = 0; part < 6; ++part) {
            const std::string inner = "compute.part" + std::to_string(part);
            const std::uint64_t micros = 1 + scramble({call, part}) % 150;
            writeOnedalStart(log, inner);
            log << inner << " " << micros << ".25us\n";
            total += micros;
        }
        log << outer << " " << total << ".50us\n";
    }
    log.close();
}

void makeMindsporeSteps(const fs::path& folder, std::int64_t bytes)
{
    const auto steps = std::uint64_t(std::max<std::int64_t>(2, bytes / 10'000));
    writeMindsporeStepTrace(folder / "profiler/step_trace_raw_0_detail_time.csv", steps);
    TextFile host(folder / "profiler/device_queue_profiling_0.txt");
    TextFile device(folder / "profiler/minddata_aicpu_0.txt");
    for (std::uint64_t batch = 1; batch <= steps; ++batch) {
        const std::uint64_t stamp = 5'000'000 + 12 * batch;
        const std::uint64_t get = 8 + scramble({batch}) % 4;
        int extra = 0;
        for (const std::uint64_t time : {get, std::uint64_t{1}, get + 1})
            host << "0 " << extra++ << " " << batch << " " << time << " " << stamp << "\n";
        host << "1 16 " << batch << " " << 25 - get - 1 << " " << stamp << "\n";
        device << "GetNext_dequeue_wait " << 1000 * stamp << " " << 1000 * stamp + get << " " << 14 - get
               << "\n";
    }
    host.close();
    device.close();
}

} // namespace stepscope::bench
