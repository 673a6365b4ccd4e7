#include "model/export/trace_export.h"
#include "model/store/arguments.h"
#include "model/store/scan.h"
#include "tests/support/workspace.h"

#include <algorithm>

using namespace stepscope;
using namespace stepscope::test;

namespace {

/// Every slice and instant with its arguments, on the wall clock, sorted. Tracks count only for one rank.
QStringList eventsOf(const RunPtr& run, bool withTracks = true)
{
    QStringList events;
    for (const RankEntry& entry : run->ranks) {
        const auto labels = entry.rank->labels();
        const auto tracks = entry.rank->tracks();
        ArgumentReader arguments(*entry.rank);
        for (const Track& track : tracks->all) {
            if (track.kind == TrackKind::Counter || track.kind == TrackKind::Summary)
                continue;
            const std::string place =
                withTracks ? tracks->processes[track.process].title() + '/' + track.title() : "";
            scanNested(*entry.rank, track, kAllTime, {}, [&](const Slice& slice) {
                const Label label = labels->at(slice.label);
                const std::string json = arguments.json(slice.id);
                events += toQString(std::string(label.name) + '|' + std::string(label.category) + '|' +
                                    std::to_string(slice.start + entry.rank->summary().clockBase) + '|' +
                                    std::to_string(slice.duration) + '|' + std::to_string(slice.depth) + '|' +
                                    place + '|' + (json.starts_with('{') && json != "{}" ? json : ""));
            });
        }
    }
    events.sort();
    return events;
}

} // namespace

class TimelineExportTest : public QObject {
    Q_OBJECT

    void compareWithItsExport(const Workspace& workspace, const RunPtr& run)
    {
        const Path file = workspace.write("export.json", {});
        saveTrace(wholeRanks(Scope().ranksOf(*run)), file);
        QVERIFY(Json::accept(readFile(file)));
        const RunPtr again = workspace.open(file);
        QCOMPARE(eventsOf(again, run->ranks.size() == 1), eventsOf(run, run->ranks.size() == 1));
        for (const auto count : {&RankSummary::arrows, &RankSummary::counterSamples}) {
            std::uint64_t before = 0;
            for (const RankEntry& entry : run->ranks)
                before += entry.rank->summary().*count;
            std::uint64_t after = 0;
            for (const RankEntry& entry : again->ranks)
                after += entry.rank->summary().*count;
            QCOMPARE(after, before);
        }
    }

private slots:
    void importingTheExportGivesTheSameEvents();
    void putsSeveralRanksOnOneClock();
    void exportsATimeRangeFromTheCommandLine();
    void roundTripsRealProfiles_data();
    void roundTripsRealProfiles();
};

constexpr const char* kEveryPhase = R"([
    {"ph":"M","name":"process_name","pid":"gpu \"0\"","args":{"name":"Device"}},
    {"ph":"M","name":"thread_name","pid":"gpu \"0\"","tid":"007","args":{"name":"Stream"}},
    {"ph":"X","name":"outer\n<b>","cat":"c","pid":"gpu \"0\"","tid":"007","ts":1736400000123456.789,"dur":2000,"args":{"n":[1,2.50]}},
    {"ph":"X","name":"twin","pid":"gpu \"0\"","tid":"007","ts":1736400000123456.789,"dur":2000},
    {"ph":"B","name":"paired","pid":1,"tid":1,"ts":1736400000126000}, {"ph":"E","pid":1,"tid":1,"ts":1736400000127000},
    {"ph":"b","name":"request","cat":"net","id":1,"pid":1,"tid":1,"ts":1736400000124000},
    {"ph":"e","name":"request","cat":"net","id":1,"pid":1,"tid":1,"ts":1736400000125000},
    {"ph":"i","name":"tick","s":"g","pid":1,"tid":1,"ts":1736400000129000},
    {"ph":"C","name":"queue","pid":1,"ts":1736400000124000,"args":{"in":0.1,"out":1e300}},
    {"ph":"s","name":"f","id":1,"pid":"gpu \"0\"","tid":"007","ts":1736400000124000},
    {"ph":"f","name":"f","id":1,"pid":1,"tid":1,"ts":1736400000126000,"bp":"e"}])";

void TimelineExportTest::importingTheExportGivesTheSameEvents()
{
    Workspace workspace;
    compareWithItsExport(workspace, workspace.openTrace(kEveryPhase));
}

void TimelineExportTest::putsSeveralRanksOnOneClock()
{
    const Workspace workspace;
    const QString trace = R"({"baseTimeNanoseconds":%1000001,"distributedInfo":{"rank":%1},
        "traceEvents":[{"ph":"X","name":"a","pid":1,"tid":1,"ts":5,"dur":9000}]})";
    for (const char* rank : {"1", "2"})
        workspace.write(std::string("run/") + rank + ".json",
                        QString(trace).replace("%1", rank).toStdString());
    compareWithItsExport(workspace, workspace.open("run"));
}

void TimelineExportTest::exportsATimeRangeFromTheCommandLine()
{
    const Workspace workspace;
    const std::string trace = workspace.write("trace.json", kEveryPhase);
    const std::string output = workspace.path("part.json");
    const auto exportRange = [&](const char* from, const char* to) {
        return runCli(workspace,
                      {"export", "trace", trace, "--output", output, "--from-ms", from, "--to-ms", to})
            .exitCode;
    };
    QCOMPARE(exportRange("2", "1"), 2);
    QCOMPARE(exportRange("900", "901"), 2);
    QVERIFY(!std::filesystem::exists(output));
    QCOMPARE(runCli(workspace, {"export", "trace", trace, "--output", trace}).exitCode, 1);
    QCOMPARE(readFile(trace), kEveryPhase);
    QCOMPARE(exportRange("2", "3"), 0);
    const Json slices = rows(workspace.open(output), "slices");
    QCOMPARE(slices.size(), 1U);
    COMPARE_JSON(slices[0]["name"], "paired");
    COMPARE_JSON(slices[0]["duration_ns"], 1'000'000);
    QCOMPARE(runCli(workspace, {"export", "trace", trace, "--output", workspace.path("no/such/folder.json")})
                 .exitCode,
             1);
}

void TimelineExportTest::roundTripsRealProfiles_data()
{
    QTest::addColumn<QString>("sample");
    for (const char* sample : {"pytorch/nccl", "pytorch/gpu_memory", "pytorch/old_categories",
                               "ascend/text_level1", "mxnet/mnist_gpu.json.gz"})
        QTest::newRow(sample) << QString::fromUtf8(sample);
}

void TimelineExportTest::roundTripsRealProfiles()
{
    REQUIRE_SAMPLES();
    QFETCH(QString, sample);
    const Workspace workspace;
    compareWithItsExport(workspace, workspace.open(samplePath(sample.toStdString())));
}

QTEST_GUILESS_MAIN(TimelineExportTest)
#include "timeline_export_test.moc"
