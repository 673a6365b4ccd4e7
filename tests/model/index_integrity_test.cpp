#include "model/store/index_file.h"
#include "model/store/index_folder.h"
#include "model/store/sqlite.h"
#include "tests/support/stored_types.h"
#include "tests/support/traces.h"
#include "tests/support/workspace.h"

#include <QTest>

#include <rapidcheck.h>
#include <sys/resource.h>

#include <fstream>
#include <random>

using namespace stepscope;
using namespace stepscope::test;
namespace fs = std::filesystem;

class IndexIntegrityTest : public QObject {
    Q_OBJECT
private slots:
    void storedStructsChangeOnlyWithTheVersion();
    void decodesAnyBytesWithinBounds();
    void noFlippedBitChangesAnAnswer();
    void rebuildsAfterBlobsAreSwappedOrLost();
    void ignoresFractionsOfASecondButNotContent();
    void replacesTheIndexOfAGrowingTrace();
    void isNoMoreReadableThanItsSource();
    void leavesUnfinishedIndexesOfOtherContainers();
    void neverCachesAPassingFailure();
};

namespace {

std::set<Path> indexesOf(const Workspace& workspace)
{
    return {fs::directory_iterator(workspace.options.indexFolder), {}};
}

/// As the programs do, it opens the run again once a damaged index has been removed.
Json contentAfterRecovery(const Workspace& workspace)
{
    try {
        return everythingIn(workspace.open(""));
    } catch (const DamagedIndex&) {
        return everythingIn(workspace.open(""));
    }
}

bool importsAgain(const Workspace& workspace)
{
    bool imported = false;
    openRun({workspace.path()}, workspace.options, {[&](const RunPtr&) { imported = true; }});
    return imported;
}

} // namespace

void IndexIntegrityTest::storedStructsChangeOnlyWithTheVersion()
{
    std::uint64_t layouts = 0;
    forEachStoredType([&]<typename T>(const T&) { layouts = codec::mixLayout(layouts, codec::kLayout<T>); });
    // If this fails, raise kIndexVersion, and then enter both numbers.
    COMPARE_JSON(Json({kIndexVersion, layouts}), {5, 7604284360599575072U});
    const ProgramResult named =
        runScript(Workspace(), R"(grep -r 'kResultName =' "$STEPSCOPE_SOURCE"/{model,importers} | wc -l)");
    QCOMPARE(named.output, std::to_string(std::tuple_size_v<NamedResults>) + '\n');
}

void IndexIntegrityTest::decodesAnyBytesWithinBounds()
{
    Workspace workspace;
    const RunPtr run = workspace.openTrace(rankTrace(0, 1, 50));
    const Rank& rank = *run->ranks[0].rank;
    const std::array valid{codec::encode(rank.summary()), codec::encode(*rank.kernels()),
                           codec::encode(*rank.tracks()), codec::encode(*rank.labels())};
    QVERIFY(rc::check([&](unsigned seed) {
        std::mt19937 random(seed);
        std::string bytes = valid[random() % valid.size()];
        RC_ASSERT(decodeAsEveryType(bytes) > 0);
        RC_ASSERT(decodeAsEveryType(bytes.substr(0, bytes.size() - 1)) == 0);
        for (int change = 0; change < 20; ++change) {
            bytes[random() % bytes.size()] = char(random());
            decodeAsEveryType(bytes);
        }
    }));
}

void IndexIntegrityTest::noFlippedBitChangesAnAnswer()
{
    const Workspace workspace;
    workspace.write("t.json", rankTrace(0, 1, 5));
    const Json expected = everythingIn(workspace.open(""));
    const Path index = *indexesOf(workspace).begin();
    const std::string sound = readFile(index);
    std::mt19937 random(1);
    for (std::size_t at = 0; at < sound.size(); at += 1 + random() % 8) {
        if (sound[at] == 0)
            continue;
        std::string bytes = sound;
        bytes[at] = char(bytes[at] ^ 1 << random() % 8);
        std::ofstream(index, std::ios::binary) << bytes;
        COMPARE_JSON(contentAfterRecovery(workspace), expected);
    }
}

void IndexIntegrityTest::rebuildsAfterBlobsAreSwappedOrLost()
{
    const Workspace workspace;
    workspace.write("t.json", rankTrace(0, 1, 5));
    const Json expected = everythingIn(workspace.open(""));
    for (const char* damage :
         {"UPDATE blobs SET (checksum, data) = (SELECT checksum, data FROM blobs WHERE id = 1) WHERE id > 1",
          "UPDATE blobs SET layout = layout + 1 WHERE id > 0", "DELETE FROM blobs WHERE id % 2 = 1"}) {
        Database(*indexesOf(workspace).begin(), Database::Mode::Private).execute(damage);
        COMPARE_JSON(contentAfterRecovery(workspace), expected);
    }
}

void IndexIntegrityTest::ignoresFractionsOfASecondButNotContent()
{
    Workspace workspace;
    std::string trace = rankTrace(0, 1, 5000);
    workspace.write("t.json", trace);
    RUN_SCRIPT(workspace,
               "touch -d @1700000000.5 t.json; stepscope-cli index .; touch -d @1700000000 t.json");
    QVERIFY(!importsAgain(workspace));
    workspace.options.rebuilds = true;
    QVERIFY(importsAgain(workspace));
    workspace.options.rebuilds = false;

    // A download that was damaged in the middle, and then made again.
    workspace.write("t.json", std::string(trace).replace(trace.size() / 2, 3000, 3000, '\0'));
    RUN_SCRIPT(workspace, "touch -d @1800000000 t.json");
    QVERIFY(workspace.open("")->ranks[0].rank->summary().slices < 5001);
    QVERIFY(!importsAgain(workspace));
    workspace.write("t.json", trace);
    RUN_SCRIPT(workspace, "touch -d @1800000000 t.json");
    QCOMPARE(workspace.open("")->ranks[0].rank->summary().slices, 5001U);
}

void IndexIntegrityTest::replacesTheIndexOfAGrowingTrace()
{
    const Workspace workspace;
    workspace.write("other/t.json", rankTrace(0, 7));
    workspace.open("other");
    for (const int operators : {1, 2, 3}) {
        workspace.write("run/t.json", rankTrace(0, 1, operators));
        workspace.open("run");
    }
    workspace.write("run/u.json", rankTrace(0, 2));
    workspace.open("run");
    QCOMPARE(indexesOf(workspace).size(), 2U);
}

void IndexIntegrityTest::isNoMoreReadableThanItsSource()
{
    const Workspace workspace;
    workspace.write("run/t.json", rankTrace(0));
    const std::string show = "umask 022; stepscope-cli index run >&2; stat -c %a ../index/*";
    QCOMPARE(runScript(workspace, "chmod 755 . run; chmod 644 run/*; " + show).output, "644\n");
    QCOMPARE(runScript(workspace, "chmod 750 run; " + show).output, "640\n");
    QCOMPARE(runScript(workspace, "rm -r ../index; chmod 755 run; chmod 600 run/*; " + show).output, "600\n");
    RUN_SCRIPT(workspace, "rm -r ../index; tar cf t run; rm -r run; mv t run; chmod 600 run");
    QCOMPARE(runScript(workspace, show + " | sort").output, "600\n700\n");
}

void IndexIntegrityTest::leavesUnfinishedIndexesOfOtherContainers()
{
    const Workspace workspace;
    const IndexFolder folder(workspace.options.indexFolder);
    std::string own;
    folder.makeFile(folder.indexPath("a"), {}, [&](const Path& draft) { own = draft; });
    // No process has this id.
    const std::string prefix = own.substr(0, own.find(".part-") + 6);
    const Path ended = own.substr(0, own.find('-', prefix.size())) + "-99999999-0";
    const Path foreign = prefix + "0123456789ab-99999999-0";
    std::ofstream(ended).put('x');
    std::ofstream(foreign).put('x');
    folder.tidy({});
    QVERIFY(!fs::exists(ended) && fs::exists(foreign));
}

void IndexIntegrityTest::neverCachesAPassingFailure()
{
#ifdef __SANITIZE_ADDRESS__
    QSKIP("The sanitizers need spare file descriptors for their own checks.");
#endif
    Workspace workspace;
    workspace.options.threads = 1;
    workspace.write("trace_view.json", R"([{"ph":"X","name":"a","ts":1,"dur":1}])");
    workspace.write("kernel_details.csv", "Step Id,Name,Start Time(us),Duration(us)\n8,A,0,1\n");
    rlimit usual{};
    getrlimit(RLIMIT_NOFILE, &usual);
    int failures = 0;
    for (rlim_t files = 3; files < 24; ++files) {
        fs::remove_all(workspace.options.indexFolder);
        const rlimit tight{files, usual.rlim_max};
        setrlimit(RLIMIT_NOFILE, &tight);
        const std::string failure = failureOf(workspace, "");
        setrlimit(RLIMIT_NOFILE, &usual);
        QVERIFY2(failure.empty() || failure.contains("Too many open files"), failure.c_str());
        failures += failure.empty() ? 0 : 1;
        const RunPtr run = workspace.open("");
        QCOMPARE(run->ranks.at(0).rank->summary().kernels, 1U);
        QVERIFY(noteKinds(run).empty());
    }
    QVERIFY(failures > 0);
}

QTEST_GUILESS_MAIN(IndexIntegrityTest)
#include "index_integrity_test.moc"
