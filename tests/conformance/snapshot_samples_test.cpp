#include "model/rank/memory/memory.h"
#include "model/store/rank.h"
#include "tests/support/torch_trace.h"
#include "tests/support/traces.h"

#include <ranges>

using namespace stepscope;
using namespace stepscope::test;

namespace {

RunPtr openSample(const Workspace& workspace, const std::string& name)
{
    return workspace.open(samplePath("snapshots/" + name + ".pickle.gz"));
}

Json courseOf(const std::vector<MemoryLevel>& levels, std::int64_t MemoryLevel::* field)
{
    return {{"start", levels.front().*field},
            {"peak", std::ranges::max(levels, {}, field).*field},
            {"end", levels.back().*field}};
}

} // namespace

class SnapshotSamplesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { REQUIRE_SAMPLES(); }

    void curvesAreThoseCounted_data()
    {
        QTest::addColumn<QString>("file");
        const Json counts = sampleJson("snapshots/counts.json");
        for (const auto& each : counts.items())
            QTest::newRow(each.key().c_str()) << toQString(each.key());
    }

    void curvesAreThoseCounted()
    {
        QFETCH(QString, file);
        const Workspace workspace;
        const RunPtr run = workspace.open(samplePath("snapshots/" + file.toStdString()));
        const Json expected = sampleJson("snapshots/counts.json")[file.toStdString()]["devices"];
        const Rank& rank = *run->ranks.at(0).rank;
        const auto use = rank.result<MemoryUse>();
        QCOMPARE(use->devices.size(), expected.size());
        COMPARE_JSON(noteKinds(run), Json::array());
        for (const DeviceMemory& device : use->devices) {
            QCOMPARE(device.name.starts_with("NPU:"), file.startsWith(u"npu"));
            const Json& counted = expected.at(device.name.substr(device.name.find(':') + 1));
            const auto curves = curvesOf(rank, device);
            COMPARE_JSON(courseOf(curves->levels, &MemoryLevel::reserved), counted["reserved"]);
            COMPARE_JSON(courseOf(curves->levels, &MemoryLevel::allocated), counted["blocks_rebuilt"]);
            COMPARE_JSON(courseOf(curves->levels, &MemoryLevel::requested), counted["requested"]);
            COMPARE_JSON(*device.allocations, counted["actions"]["alloc"]);
            COMPARE_JSON(*device.releases, counted["actions"]["free_requested"]);

            const auto sum = [&](const char* report, const char* key, const char* at) {
                std::int64_t bytes = 0;
                for (const Json& row : rows(run, report, {.options = {{"device", device.name}, {"at", at}}}))
                    bytes += row[key].get<std::int64_t>();
                return bytes;
            };
            COMPARE_JSON(sum("memory-stacks", "bytes", ""), counted["blocks_rebuilt"]["peak"]);
            COMPARE_JSON(sum("memory-segments", "allocated_bytes", ""), counted["blocks_rebuilt"]["peak"]);
            COMPARE_JSON(sum("memory-segments", "allocated_bytes", "end"), counted["allocated_bytes_end"]);
            COMPARE_JSON(sum("memory-segments", "size_bytes", "end"), counted["reserved"]["end"]);
        }
    }

    void theFusedLossSavesThreeCopiesOfTheLogits()
    {
        const Workspace workspace;
        const RunPtr plain = openSample(workspace, "cuda_vanilla_ce");
        const Json peak = rows(plain, "findings").at(0);
        COMPARE_JSON(peak["cost_bytes"].get<std::int64_t>() >> 20, 750);
        QVERIFY(peak["advice"].get<std::string>().contains("fused"));
        const Json changes = rows(openSample(workspace, "cuda_liger_ce"), "memory-stacks",
                                  {.options = {{"by", "operator"}}, .baseline = plain});
        for (std::size_t row = 0; row < 3; ++row) {
            COMPARE_JSON(std::llround(changes[row]["change_bytes"].get<double>() / (1 << 20)), -250);
            QVERIFY(changes[row]["operator"].get<std::string>().starts_with("aten::"));
        }
    }

    void aLeakIsNamedByItsLineAndASteadyJobHasNone()
    {
        const Workspace workspace;
        const Json leak = rows(openSample(workspace, "npu_empty_cache"), "findings").at(0);
        COMPARE_JSON(leak["rule"], "memory-growth");
        COMPARE_JSON(leak["subject"], "test/memory_leaks_demo.py(11): train_one_step");
        COMPARE_JSON(leak["cost_bytes"], 3 * 41'943'552);
        COMPARE_JSON(valuesUnder(rows(openSample(workspace, "npu_from_empty"), "findings"), "rule"),
                     Json::array({"memory-peak"}));
    }
};

QTEST_GUILESS_MAIN(SnapshotSamplesTest)
#include "snapshot_samples_test.moc"
