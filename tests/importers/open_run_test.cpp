#include "model/store/index_folder.h"
#include "tests/support/traces.h"

#include <fstream>
#include <set>

using namespace stepscope;
using namespace stepscope::test;
namespace fs = std::filesystem;

namespace {

/// One step with one operator. The rank comes last in the file if it is `late`.
std::string traceOf(std::optional<int> rank, int step, bool late = false)
{
    const Json events = {
        {{"ph", "X"},
         {"cat", "user_annotation"},
         {"name", "ProfilerStep#" + std::to_string(step)},
         {"ts", step * 100},
         {"dur", 50}},
        {{"ph", "X"}, {"cat", "cpu_op"}, {"name", "aten::mm"}, {"ts", step * 100}, {"dur", 20}}};
    nlohmann::ordered_json trace;
    if (late) {
        trace["traceEvents"] = events;
        trace["padding"] = std::string(100'000, 'x');
    }
    if (rank)
        trace["distributedInfo"] = {{"rank", *rank}};
    trace["traceEvents"] = events;
    return trace.dump();
}

std::vector<int> numbersOf(const RunPtr& run)
{
    std::vector<int> numbers;
    std::ranges::transform(run->ranks, std::back_inserter(numbers), &RankEntry::number);
    return numbers;
}

std::set<Path> filesBelow(const Path& folder)
{
    return {fs::recursive_directory_iterator(folder), fs::recursive_directory_iterator()};
}

std::vector<SeveralRuns::Choice> choicesIn(const Workspace& workspace)
{
    try {
        workspace.open("");
        return {};
    } catch (const SeveralRuns& several) {
        return several.choices;
    }
}

} // namespace

class OpenRunTest : public QObject {
    Q_OBJECT
private slots:
    void profilesOfTwoFrameworksAreTwoRuns()
    {
        const Workspace workspace;
        workspace.write("gpu/trace.json", traceOf(0, 1));
        workspace.write("npu/rank/kernel_details.csv",
                        "Step Id,Name,Start Time(us),Duration(us)\n50,A,0,10\n");
        workspace.write("npu/rank/profiler_info_0.json", "{}");
        const auto choices = choicesIn(workspace);
        QCOMPARE(choices.size(), 2U);
        QCOMPARE(choices[0].name, "gpu");
        QCOMPARE(choices[1].name, "npu");
    }

    void findsRanksAmongOtherFilesAndWritesNothingThere()
    {
        const Workspace workspace;
        workspace.write("host a/x.json", traceOf(7, 1));
        workspace.write("主机/deep/no-extension", gzipped(traceOf(2, 1, true)));
        workspace.write("config.json", "{}");
        workspace.write("train.log", "loss 0.1");
        fs::create_directory_symlink(workspace.path(), workspace.path("host a/loop"));
        const auto before = filesBelow(workspace.path());
        COMPARE_JSON(numbersOf(workspace.open("")), {2, 7});
        QVERIFY(filesBelow(workspace.path()) == before);
    }

    void mergesLaterCapturesOfARank()
    {
        const Workspace workspace;
        workspace.write("a.json", traceOf(0, 1));
        workspace.write("b.json", traceOf(0, 5, true));
        const RunPtr run = workspace.open("");
        COMPARE_JSON(numbersOf(run), Json::array({0}));
        COMPARE_JSON(run->stepNumbers(), {1, 5});
        COMPARE_JSON(rows(run, "steps")[1]["computing_us"], 20.0);
    }

    void neverMergesRuns()
    {
        for (const std::string joint : {"/host/", "-"}) {
            const Workspace workspace;
            for (const std::string run : {"before", "after"}) {
                for (const int rank : {0, 1})
                    workspace.write((run + joint).append(std::to_string(rank)),
                                    traceOf(rank, 1) + std::string(run.size(), ' '));
            }
            const auto choices = choicesIn(workspace);
            QCOMPARE(choices.size(), 2U);
            for (const auto& choice : choices)
                COMPARE_JSON(numbersOf(openRun(choice.paths, workspace.options)), {0, 1});
        }
    }

    void loadsTheOthersWhenARankFails()
    {
        const Workspace workspace;
        workspace.write("a.pt.trace.json", traceOf(0, 1));
        workspace.write("b.pt.trace.json", "");
        const RunPtr run = workspace.open("");
        QVERIFY(run->ranks.at(0).rank);
        QVERIFY(run->ranks.at(1).error.contains(u"b.pt.trace.json") &&
                run->ranks[1].error.contains(u"empty"));
    }

    void saysWhatItLookedForAndFound()
    {
        const Workspace workspace;
        workspace.write("login.json", "<html>");
        const std::string failure = failureOf(workspace, "");
        QVERIFY2(failure.contains("kernel_details.csv") && failure.contains("login.json") &&
                     failure.contains("web page"),
                 failure.c_str());
    }

    void publishesEachRankAsItIsDone()
    {
        Workspace workspace;
        workspace.options.threads = 1;
        for (const int rank : {0, 1})
            workspace.write(std::to_string(rank), traceOf(rank, 1));
        std::vector<std::int64_t> pending;
        openRun({workspace.path()}, workspace.options, {[&](const RunPtr& run) {
                    pending.push_back(std::ranges::count_if(run->ranks, &RankEntry::isPending));
                }});
        COMPARE_JSON(pending, {2, 1, 0});
    }

    void cancellingLeavesNothing()
    {
        const Workspace workspace;
        workspace.write("t.json", traceOf(0, 1));
        std::stop_source stop;
        const OpenObserver observer{.progressed = [&](std::uint64_t, std::uint64_t) { stop.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 openRun({workspace.path()}, workspace.options, observer, stop.get_token()));
        QVERIFY(fs::is_empty(workspace.options.indexFolder));
    }

    void reusesTheIndexOfAMovedRunButNotOfAChangedOne()
    {
        const Workspace workspace;
        workspace.write("here/t.json", traceOf(0, 1));
        workspace.open("here");
        const auto indexes = filesBelow(workspace.options.indexFolder);
        fs::rename(workspace.path("here"), workspace.path("there"));
        bool imported = false;
        openRun({workspace.path("there")}, workspace.options, {[&](const RunPtr&) { imported = true; }});
        QVERIFY(!imported && filesBelow(workspace.options.indexFolder) == indexes);
        workspace.write("there/t.json", traceOf(0, 2));
        COMPARE_JSON(workspace.open("there")->stepNumbers(), Json::array({2}));
    }

    void reportsASourceThatVanishes()
    {
        const Workspace workspace;
        const Path file = workspace.write("t.json", traceOf(0, 1));
        const RunPtr run = openRun({file}, workspace.options, {[&](const RunPtr&) { fs::remove(file); }});
        QVERIFY(run->ranks.at(0).error.contains(u"t.json"));
    }

    void neverKeepsTheIndexOfASourceThatChangedMeanwhile()
    {
        const Workspace workspace;
        const Path file = workspace.write("t.json", traceOf(0, 1));
        const auto written = fs::last_write_time(file);
        openRun({file}, workspace.options,
                {[&](const RunPtr&) { workspace.write("t.json", traceOf(0, 2)); }});
        workspace.write("t.json", traceOf(0, 1));
        fs::last_write_time(file, written);
        COMPARE_JSON(workspace.open(file)->stepNumbers(), Json::array({1}));
    }

    void rebuildsADamagedIndex()
    {
        const Workspace workspace;
        workspace.write("t.json", traceOf(0, 1));
        const Json expected = everythingIn(workspace.open(""));
        const Path index = *filesBelow(workspace.options.indexFolder).begin();
        for (const std::uintmax_t size : {std::uintmax_t(0), std::uintmax_t(100), fs::file_size(index) / 2}) {
            fs::resize_file(index, size);
            COMPARE_JSON(everythingIn(workspace.open("")), expected);
        }
        std::ofstream(index) << "not a database";
        COMPARE_JSON(everythingIn(workspace.open("")), expected);
    }

    void explainsAnUnwritableIndexFolder()
    {
        Workspace workspace;
        const Path file = workspace.write("t.json", traceOf(0, 1));
        workspace.options.indexFolder = file / "below a file";
        QVERIFY(failureOf(workspace, file).contains("--index-dir"));
    }

    void keepsTheUsersCachePrivateAndWithinItsCap()
    {
        Workspace workspace;
        qputenv("XDG_CACHE_HOME", workspace.options.indexFolder.c_str());
        qunsetenv("STEPSCOPE_INDEX_DIR");
        workspace.options.indexFolder.clear();
        const IndexFolder cache;
        const Path old = workspace.openTrace(traceOf(0, 1))->ranks[0].rank->indexFile();
        const Path open = workspace.openTrace(traceOf(0, 2))->ranks[0].rank->indexFile();
        QCOMPARE(fs::status(open).permissions(), fs::perms::owner_read | fs::perms::owner_write);
        IndexFolder(cache.path()).tidy({}, 0);
        QVERIFY(fs::exists(old));
        cache.tidy({open}, 0);
        QVERIFY(!fs::exists(old) && fs::exists(open));
    }

    void opensArchivesWithinTheCache()
    {
        const Workspace workspace;
        workspace.write("run/第 0/t.json", traceOf(4, 1));
        workspace.write("outside.json", traceOf(5, 1));
        RUN_SCRIPT(
            workspace,
            "cd run && ln -s /etc link && cmake -E tar cf ../run.zip --format=zip * && tar czPf ../run.tgz * ../outside.json");
        for (const char* archive : {"run.zip", "run.tgz"})
            COMPARE_JSON(numbersOf(workspace.open(archive)), Json::array({4}));
        for (const Path& file : filesBelow(workspace.options.indexFolder))
            QVERIFY(file.filename() != "outside.json" && !fs::is_symlink(file));
    }

    void shardsCoverEachRankOnceAndBalanceBytes()
    {
        Workspace workspace;
        for (const int rank : {0, 1, 2, 3})
            workspace.write(std::to_string(rank), traceOf(rank, 1) + std::string(rank == 2 ? 9000 : 0, ' '));
        workspace.options.shard = {0, 2};
        COMPARE_JSON(numbersOf(workspace.open("")), Json::array({2}));
        workspace.options.shard = {1, 2};
        COMPARE_JSON(numbersOf(workspace.open("")), {0, 1, 3});
    }

    void readsMoreRanksThanItKeepsOpen()
    {
        constexpr int kRanks = 300;
        const Workspace workspace;
        for (int rank = 0; rank < kRanks; ++rank)
            workspace.write(std::to_string(rank), traceOf(rank, 1));
        const RunPtr run = workspace.open("");
        QCOMPARE(rows(run, "slices").size(), 2U * kRanks);
        QVERIFY(std::distance(fs::directory_iterator("/dev/fd"), {}) < kRanks);
    }

    void takesAHundredThousandNestedOrOverlappingSlices()
    {
        constexpr int kCount = 100'000;
        for (const int shrink : {2, 0}) {
            std::string text;
            for (int i = 0; i < kCount; ++i)
                text += Json{{"ph", "X"},
                             {"name", std::to_string(i)},
                             {"ts", i + 1},
                             {"dur", 3 * kCount - shrink * i}}
                            .dump();
            Workspace workspace;
            QCOMPARE(workspace.openTrace(text)->ranks[0].rank->tracks()->all[0].lanes.size(),
                     std::size_t(kCount));
        }
    }
};

QTEST_GUILESS_MAIN(OpenRunTest)
#include "open_run_test.moc"
