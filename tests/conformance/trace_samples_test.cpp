#include "tests/support/traces.h"

using namespace stepscope;
using namespace stepscope::test;

namespace {

void addFiles(const std::string& folder)
{
    REQUIRE_SAMPLES();
    QTest::addColumn<QString>("file");
    const Json expected = sampleJson(folder + "/expected.json");
    for (const auto& [name, values] : expected.items())
        QTest::newRow(name.c_str()) << toQString(name);
}

void compareCounts(const RunPtr& run, const Json& expected)
{
    const Json rank = rows(run, "ranks").at(0);
    for (const char* key : {"instants", "counter_samples", "flows"})
        COMPARE_JSON(rank[key], expected[key]);
    if (!expected["warns"].is_null())
        QCOMPARE(!noteKinds(run).empty(), expected["warns"].get<bool>());
}

} // namespace

class TraceSamplesTest : public QObject {
    Q_OBJECT
private slots:
    void cases_data() { addFiles("trace-event/cases"); }
    void cases()
    {
        QFETCH(QString, file);
        const Json expected = sampleJson("trace-event/cases/expected.json")[file.toStdString()];
        const Path path = samplePath("trace-event/cases") / toPath(file);
        for (const std::size_t chunkBytes : {1, 7, 50, 130, 1 << 20}) {
            Workspace workspace;
            workspace.options.chunkBytes = chunkBytes;
            const std::string failure = failureOf(workspace, path);
            QVERIFY2(failure.empty() == (expected["outcome"] == "opens"), failure.c_str());
            if (!failure.empty())
                continue;
            const RunPtr run = workspace.open(path);
            Json slices = slicesOf(run);
            for (std::size_t i = 0; i < std::min(slices.size(), expected["slices"].size()); ++i) {
                if (expected["slices"][i][0].is_null())
                    slices[i][0] = nullptr;
            }
            COMPARE_JSON(slices, expected["slices"]);
            compareCounts(run, expected);
        }
    }

    void producers_data() { addFiles("trace-event/producers"); }
    void producers()
    {
        QFETCH(QString, file);
        const Json expected = sampleJson("trace-event/producers/expected.json")[file.toStdString()];
        const Workspace workspace;
        const RunPtr run = workspace.open(samplePath("trace-event/producers") / toPath(file));
        const Json slices = slicesOf(run);
        std::map<std::string, Nanos> byName;
        Nanos total = 0;
        for (const Json& slice : slices) {
            byName[slice[0]] += slice[2].get<Nanos>();
            total += slice[2].get<Nanos>();
        }
        std::vector<std::pair<std::string, Nanos>> top(byName.begin(), byName.end());
        std::ranges::stable_sort(top, std::greater(), [](const auto& entry) { return entry.second; });
        top.resize(std::min<std::size_t>(3, top.size()));
        COMPARE_JSON(slices.size(), expected["slice_count"]);
        COMPARE_JSON(total, expected["total_duration_ns"]);
        for (std::size_t i = 0; i < top.size(); ++i)
            COMPARE_JSON(top[i], expected["top_names"][i]);
        compareCounts(run, expected);
    }
};

QTEST_GUILESS_MAIN(TraceSamplesTest)
#include "trace_samples_test.moc"
