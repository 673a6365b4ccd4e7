#include "tests/support/torch_trace.h"
#include "tests/support/traces.h"
#include "tests/support/wire.h"

#include <random>
#include <set>

using namespace stepscope;
using namespace stepscope::test;

namespace {

enum Type : std::uint8_t { Begin = 1, End, Instant, Counter };

std::string packet(const Wire& fields)
{
    return Wire().part(1, fields).bytes;
}

std::string trackEvent(std::int64_t time, Type type, Wire fields, std::int64_t track = 1)
{
    return packet(Wire().number(8, time).number(10, 1).part(11, fields.number(9, type).number(11, track)));
}

std::string slice(std::int64_t start, std::int64_t end, const Wire& fields, std::int64_t track = 1)
{
    return trackEvent(start, Begin, fields, track) + trackEvent(end, End, {}, track);
}

Wire named(std::string_view name, std::string_view category = {})
{
    return Wire().text(23, name).text(22, category);
}

Wire entry(std::int64_t id, std::string_view text)
{
    return Wire().number(1, id).text(2, text);
}

std::string zlibPacket(const std::string& packets)
{
    return packet(Wire().text(50, qCompress(QByteArray::fromStdString(packets)).sliced(4).toStdString()));
}

/// As PyTorch's exporter writes a graph's launch and its two kernels.
std::string torchCapture()
{
    const auto stage = [](std::int64_t id, std::int64_t start, Wire fields) {
        return packet(Wire().number(8, start).number(10, 1).part(
            53, fields.number(1, id).number(2, 1000).number(11, 2).number(13, 1)));
    };
    return packet(Wire().number(10, 1).number(13, 1).part(
               12, Wire()
                       .part(24, entry(1, "stream 7"))
                       .part(24, entry(2, "Kernel").number(4, 2))
                       .part(24, entry(3, "Memcpy"))
                       .part(1000, Wire().number(1, 1).text(3, "gemm")))) +
           stage(8, 3000, Wire().number(14, 2).number(19, 1)) +
           stage(9, 4000, Wire().number(14, 3).text(17, "Memcpy DtoH")) +
           slice(0, 9000, named("ProfilerStep#4", "user_annotation")) +
           slice(
               100, 900,
               named("aten::mm", "cpu_op")
                   .part(4,
                         Wire()
                             .text(10, "Input Dims")
                             .part(12, Wire().part(12, Wire().number(4, 4)).part(12, Wire().number(4, 8))))) +
           slice(200, 300,
                 named("cudaLaunchKernel", "cuda_runtime").part(3000, Wire().number(1, 8).number(1, 9)));
}

} // namespace

class PerfettoTest : public QObject {
    Q_OBJECT
private slots:
    /// Each slice goes to a random sequence, with interned names and an incremental clock, and packets mix
    /// freely.
    void slicesComeBackFromAnyInterleaving()
    {
        for (unsigned seed = 0; seed < 12; ++seed) {
            std::mt19937 random(seed);
            std::multiset<Json> written;
            std::vector<std::vector<std::string>> sequences(1 + seed % 4);
            std::vector<std::int64_t> clocks(sequences.size());
            for (std::int64_t id = 0; auto& own : sequences)
                own.push_back(packet(
                    Wire()
                        .number(10, ++id)
                        .number(13, 1)
                        .number(42, 1)
                        .part(59, Wire().number(58, 64).part(11, Wire().number(11, 5)))
                        .part(6,
                              Wire()
                                  .part(1, Wire().number(1, 6).number(2, 7000))
                                  .part(1, Wire().number(1, 64).number(2, 0).number(3, 1).number(4, 10)))));
            std::vector<std::pair<std::string, std::int64_t>> open;
            for (std::int64_t tick = 1; tick < 200 || !open.empty(); tick += 1 + random() % 3) {
                const std::size_t writer = random() % sequences.size();
                Wire fields = Wire()
                                  .number(10, std::int64_t(writer) + 1)
                                  .number(13, 2)
                                  .number(8, tick - std::exchange(clocks[writer], tick));
                if (tick < 200 && (open.empty() || random() % 2 == 0)) {
                    open.emplace_back("name" + std::to_string(random() % 9), tick);
                    fields.part(11, Wire().number(9, Begin).number(10, 1))
                        .part(12, Wire().part(2, entry(1, open.back().first)));
                } else {
                    written.insert(Json{open.back().first, 7000 + 10 * open.back().second,
                                        10 * (tick - open.back().second)});
                    open.pop_back();
                    fields.part(11, Wire().number(9, End));
                }
                sequences[writer].push_back(packet(fields));
            }
            std::string bytes;
            while (!sequences.empty()) {
                auto& own = sequences[random() % sequences.size()];
                bytes += random() % 5 == 0 ? zlibPacket(own.front()) : own.front();
                own.erase(own.begin());
                std::erase(sequences, std::vector<std::string>());
            }
            const Workspace workspace;
            const RunPtr run = workspace.open(workspace.write("trace", bytes));
            QVERIFY(std::multiset<Json>(std::from_range, slicesOf(run)) == written);
            QVERIFY(noteKinds(run).empty());
        }
    }

    void clocksAndTracksMayBeDescribedLast()
    {
        const Workspace workspace;
        const RunPtr run = workspace.open(workspace.write(
            "trace", packet(Wire().number(8, 100).number(58, 3).number(10, 1).part(
                         11, named("work").number(9, Begin).number(11, 3))) +
                         trackEvent(5200, End, {}, 3) +
                         packet(Wire().part(60, Wire().number(1, 3).number(5, 2).text(2, "inner"))) +
                         packet(Wire().part(60, Wire().number(1, 2).number(5, 1).text(2, "outer"))) +
                         packet(Wire().part(
                             60, Wire().number(1, 1).part(3, Wire().number(1, 40).text(6, "trainer")))) +
                         packet(Wire().part(6, Wire()
                                                   .part(1, Wire().number(1, 3).number(2, 1000))
                                                   .part(1, Wire().number(1, 6).number(2, 6000))))));
        const Json row = rows(run, "slices").at(0);
        COMPARE_JSON(Json({row["process"], row["thread"], row["start_ns"], row["duration_ns"]}),
                     {"trainer", "outer / inner", 5100, 100});
    }

    void countersAddUpAndFlowsEnd()
    {
        const Workspace workspace;
        const RunPtr run = workspace.open(workspace.write(
            "trace",
            packet(Wire().part(
                60, Wire().number(1, 9).text(2, "bytes").part(8, Wire().number(4, 1024).number(5, 1)))) +
                trackEvent(1, Counter, Wire().number(30, 2), 9) +
                trackEvent(2, Counter, Wire().real(44, 1), 9) + slice(10, 11, named("a").word(47, 5)) +
                slice(20, 21, named("b").word(48, 5)) + slice(30, 31, named("c").word(47, 5))));
        COMPARE_JSON(rows(run, "counters").at(0)["max"], 3072);
        QCOMPARE(rows(run, "flows").size(), 1U);
    }

    void renderStagesAreKernels()
    {
        const Workspace workspace;
        const Json kernels =
            rows(workspace.open(workspace.write("a.pftrace.gz", gzipped(torchCapture()))), "kernels");
        COMPARE_JSON(valuesUnder(kernels, "class"), {"matrix product", "copy"});
        COMPARE_JSON(valuesUnder(kernels, "input_shapes"), {"4,8", "4,8"});
        COMPARE_JSON(valuesUnder(kernels, "step"), {4, 4});
    }

    void whatIsLostOrPassedOverIsNoted()
    {
        const Workspace workspace;
        const std::string lost = packet(Wire().number(8, 50).number(10, 1).number(13, 2).number(42, 1).part(
            11, Wire().number(9, Instant).number(10, 1)));
        const std::string whole =
            slice(1, 2, named("a")) + lost + packet(Wire().number(10, 2).part(1, entry(1, "ftrace")));
        const RunPtr run =
            workspace.open(workspace.write("trace", whole + slice(3, 4, named("b")).substr(0, 5)));
        COMPARE_JSON(noteKinds(run), {"cut-event", "lost-packets", "passed-over"});
        QCOMPARE(slicesOf(run).size(), 1U);
    }

    void nestingHasLimits()
    {
        const Workspace workspace;
        std::string packets = slice(1, 2, named("a"));
        Wire argument;
        for (int depth = 0; depth < 2000; ++depth)
            argument = Wire().part(12, argument);
        QCOMPARE(slicesOf(workspace.open(workspace.write("deep", slice(1, 2, named("a").part(4, argument)))))
                     .size(),
                 1U);
        for (int depth = 0; depth < 5; ++depth)
            packets = zlibPacket(packets);
        QVERIFY(failureOf(workspace, workspace.write("packed", packets)).contains("limit"));
    }

    void textThatStartsWithALineEndIsNoTrace()
    {
        const Workspace workspace;
        QVERIFY(
            failureOf(workspace, workspace.write("log.txt", "\n\nPPPPPPPPPP\n\nPPPPPPPPPP and more lines\n"))
                .contains("not a profile"));
    }

    void damageGivesAnErrorOrARun()
    {
        QVERIFY(openDamagedCopies(torchCapture(), 120) > 0);
        QVERIFY(openDamagedCopies(zlibPacket(torchCapture()) + torchCapture(), 45) > 0);
    }
};

QTEST_GUILESS_MAIN(PerfettoTest)
#include "perfetto_test.moc"
