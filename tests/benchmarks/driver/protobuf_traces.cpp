#include "tests/benchmarks/driver/generators.h"
#include "tests/support/xplane_writer.h"

#include <format>
#include <fstream>

namespace stepscope::bench {

using test::PlaneWriter;
using test::Wire;

void makeXplane(const std::filesystem::path& folder, std::int64_t bytes)
{
    constexpr std::int64_t kBytesPerKernel = 385;
    constexpr std::int64_t kKernelsInPlane =
        1'000'000; // A larger file repeats the planes, which keeps each small.
    const std::int64_t kernels = std::max<std::int64_t>(100, bytes / kBytesPerKernel);
    std::filesystem::create_directories(folder);
    std::ofstream file(folder / "host.xplane.pb", std::ios::binary);
    for (std::int64_t first = 0; first < kernels; first += kKernelsInPlane) {
        PlaneWriter host("/host:CPU");
        PlaneWriter device("/device:GPU:0");
        for (std::int64_t n = first; n < std::min(kernels, first + kKernelsInPlane); ++n) {
            const std::int64_t time = n * 40'000;
            const std::string name = std::format("loop_fusion_{}", n * 7 % 200);
            const PlaneWriter::Stats stats{
                {"correlation_id", n + 1},
                {"hlo_op", name},
                {"hlo_module", "jit_train_step"},
                {"name", std::format("jit(train_step)/transpose(jvp(layer_{}))/mlp/mul", n * 7 % 200 / 10)}};
            if (n % 2000 == 0)
                host.event("python", "train", time, 79'990'000, {{"step_num", n / 2000}});
            host.event("python", "$model.py:40 layer", time + 100, 30'000)
                .event("python", "Thunk::Execute", time + 200, 20'000 + n % 700)
                .event("python", "cuLaunchKernel", time + 4000, 5000, stats);
            device.event(
                "Stream #7(Compute)", name, time + 30'000, 2000 + n * 7919 % 30'000,
                {stats[0],
                 stats[1],
                 stats[2],
                 stats[3],
                 {"kernel_details",
                  "regs:32 static_shared:0 dynamic_shared:0 grid:4096,1,1 block:128,1,1 occ_pct:100"}});
        }
        file << device.bytes() << host.bytes();
    }
}

void makePerfettoTrace(const std::filesystem::path& folder, std::int64_t bytes)
{
    std::filesystem::create_directories(folder);
    std::ofstream file(folder / "results.pftrace", std::ios::binary);
    const auto write = [&](Wire packet) {
        file << Wire().part(1, packet.number(3, 1000).number(10, 1).number(79, 74441)).bytes;
    };
    Wire interned;
    for (std::int64_t id = 0; const char* name : {"hip_api", "kernel_dispatch"})
        interned.part(1, Wire().number(1, ++id).text(2, name));
    for (std::int64_t id = 0; const char* name : {"corr_id", "begin_ns", "end_ns", "delta_ns", "tid", "kind",
                                                  "agent", "queue", "grid_size"})
        interned.part(3, Wire().number(1, ++id).text(2, name));
    for (std::int64_t id = 1; id <= 202; ++id)
        interned.part(
            2, Wire().number(1, id).text(2, id == 201   ? "hipLaunchKernel"
                                            : id == 202 ? "hipGetLastError"
                                                        : std::format("void kernel_{}<float>(int).kd", id)));
    write(Wire().number(13, 1).part(12, interned));
    // As rocprofv3 writes them.
    const auto slice = [&](std::int64_t category, std::int64_t name, std::int64_t start,
                           std::int64_t duration, std::int64_t correlation) {
        const std::int64_t track = 4'325'230'352'780'222'635 + category;
        const std::array<std::int64_t, 9> values{correlation, start, start + duration, duration, 74441, 5,
                                                 4,           1,     4096 * name};
        Wire begin =
            Wire().number(9, 1).number(3, category).number(10, name).number(11, track).word(47, correlation);
        for (std::int64_t id = 0; id < (category == 1 ? 6 : 9); ++id)
            begin.part(4, Wire().number(1, id + 1).number(3, values.at(id)));
        write(Wire().number(8, start).number(58, 6).number(13, 2).part(11, begin));
        write(Wire()
                  .number(8, start + duration)
                  .number(58, 6)
                  .number(13, 2)
                  .part(11, Wire().number(9, 2).number(3, category).number(11, track)));
    };
    for (std::int64_t n = 0; n % 100 != 0 || file.tellp() < bytes; ++n) {
        const std::int64_t time = 2'054'412'267'720'328 + n * 40'000;
        for (std::int64_t call = 0; call < 3; ++call)
            slice(1, call == 0 ? 201 : 202, time + 6000 * call, 5000 - n % 700, 3 * n + call + 1);
        slice(2, 1 + n * 7 % 200, time + 30'000, 2000 + n * 7919 % 30'000, 3 * n + 1);
    }
}

} // namespace stepscope::bench
