#include "tests/support/traces.h"
#include "tests/support/workspace.h"

#include <QTest>

using namespace stepscope;
using namespace stepscope::test;
namespace fs = std::filesystem;

class ResourceLimitsTest : public QObject {
    Q_OBJECT
private slots:
    void opensManyRanksWithFewDescriptors();
    void opensManyCapturesAndStreamsInLittleMemory();
    void namesTheLimitWhenMemoryRunsOut();
    void stopsAQueryAtItsMemoryOrRowLimit();
};

namespace {

/// Sanitizers reserve terabytes of addresses.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool kCanLimitMemory = false;
#else
constexpr bool kCanLimitMemory = true;
#endif

} // namespace

void ResourceLimitsTest::opensManyRanksWithFewDescriptors()
{
    const Workspace workspace;
    for (int rank = 0; rank < 256; ++rank)
        workspace.write(std::to_string(rank) + ".json", rankTrace(rank, 1, 1, 256));
    QCOMPARE(runScript(workspace, "ulimit -n 64; stepscope-cli slices . --format csv | wc -l").output,
             "513\n");
}

void ResourceLimitsTest::opensManyCapturesAndStreamsInLittleMemory()
{
    if (!kCanLimitMemory)
        QSKIP("Memory cannot be limited under a sanitizer.");
    const Workspace workspace;
    const auto stepOf = [](int step, int stream) {
        const auto event = [&](const char* category, const std::string& name, int track, int delay,
                               int duration) {
            return Json{{"ph", "X"},
                        {"cat", category},
                        {"name", name},
                        {"tid", track},
                        {"ts", step * 100 + delay},
                        {"dur", duration},
                        {"args", {{"correlation", step}, {"stream", stream}}}}
                       .dump() +
                   '\n';
        };
        return event("user_annotation", "ProfilerStep#" + std::to_string(step), 0, 0, 90) +
               event("cuda_runtime", "cudaLaunchKernel", 0, 1, 2) + event("kernel", "k", stream, 10, 5);
    };
    std::string streams;
    for (int step = 1; step <= 5000; ++step)
        streams += stepOf(step, step) + stepOf(step + 5000, step);
    workspace.write("streams.json", streams);
    for (int step = 1; step <= 200; ++step)
        workspace.write("captures/w." + std::to_string(1'700'000'000 + step) + ".pt.trace.json",
                        stepOf(step, 1));
    const std::string limited =
        "export MALLOC_ARENA_MAX=2; ulimit -v 1000000; stepscope-cli steps --format csv ";
    QCOMPARE(runScript(workspace, limited + "streams.json | wc -l").output, "10001\n");
    QCOMPARE(runScript(workspace, limited + "captures | wc -l").output, "201\n");
}

void ResourceLimitsTest::namesTheLimitWhenMemoryRunsOut()
{
    if (!kCanLimitMemory)
        QSKIP("Memory cannot be limited under a sanitizer.");
    const Workspace workspace;
    workspace.write("big.json",
                    R"([{"ph":"X","ts":1,"dur":1,"args":{"a":")" + std::string(100 << 20, 'x') + "\"}}]");
    const ProgramResult result = runScript(workspace, "ulimit -v 300000; stepscope-cli steps big.json");
    QCOMPARE(result.exitCode, 1);
    QVERIFY2(result.errors.contains("big.json") && result.errors.contains("limit of 292 MiB"),
             result.errors.c_str());
}

void ResourceLimitsTest::stopsAQueryAtItsMemoryOrRowLimit()
{
    const Workspace workspace;
    const std::string endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i";
    const std::string trace = workspace.write("t.json", rankTrace(0));
    QCOMPARE(runCli(workspace, {"sql", trace, endless + " FROM n; -- all", "--limit", "2"}).output,
             "i\n1\n2\n");
    const ProgramResult sorted =
        runCli(workspace, {"sql", trace, endless + ", zeroblob(100000) FROM n ORDER BY -i"});
    QCOMPARE(sorted.exitCode, 1);
    QVERIFY2(sorted.errors.contains("1 GiB of memory"), sorted.errors.c_str());
}

QTEST_GUILESS_MAIN(ResourceLimitsTest)
#include "resource_limits_test.moc"
