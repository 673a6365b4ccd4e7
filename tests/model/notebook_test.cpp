#include "model/user/notebook.h"
#include "model/user/notebook_names.h"
#include "tests/support/traces.h"
#include "tests/support/workspace.h"

#include <QTest>

using namespace stepscope;
using namespace stepscope::test;
namespace fs = std::filesystem;

class NotebookTest : public QObject {
    Q_OBJECT
private slots:
    void cleanup();
    void followsACapture_data();
    void followsACapture();
    void givesAMarkToTheCaptureThatHoldsIt();
    void twoWindowsKeepEachOthersMarks();
    void neverOverwritesWhatItCannotRead();
    void keepsTheNamesOfVersion2();
    void opensVersion1Whole();
    void findsVersion1AfterAFurtherCapture();
    void findsVersion1WhenALaterImporterReadsMoreFiles();
    void migratesVersion1AtTheFirstImport();
};

namespace {

const Mark kMark{{1'000'000'001, 1'000'000'003}, QStringLiteral("慢 \"here\"")};
const TrackSettings kTracks{{"p"}, {"h"}, {{"c", true}}, {{"o", {"2", "1"}}}, "f"};

NotebookFiles filesOf(const Workspace& workspace, const Path& run, std::size_t rank = 0)
{
    return NotebookFiles(workspace.open(run)->ranks.at(rank), workspace.path("../data/stepscope/timeline"));
}

std::vector<Mark> marksOf(const Workspace& workspace, const Path& run, std::size_t rank = 0)
{
    return filesOf(workspace, run, rank).load().notebook.marks;
}

/// The profiles and notebooks that release 0.1.0 saw and wrote, with the times that they had.
void restoreVersion1(const Workspace& workspace)
{
    RUN_SCRIPT(workspace, R"(from=$STEPSCOPE_SOURCE/tests/model/marks-version-1; cp -r "$from"/profiles/* .
        find . -type f -exec touch -d @1735689600.123456789 {} +
        mkdir -p ../data/stepscope; cp -r "$from/timeline" ../data/stepscope)");
}

Notebook writtenByVersion1(const char* name)
{
    return {{{{100'000, 110'000}, name}, {{200'000, 200'000}, QStringLiteral("慢")}}, kTracks};
}

Notebook sorted(Notebook notebook)
{
    std::ranges::sort(notebook.marks, {}, [](const Mark& mark) { return mark.span.begin; });
    return notebook;
}

} // namespace

void NotebookTest::cleanup()
{
    qunsetenv("XDG_DATA_HOME");
}

void NotebookTest::followsACapture_data()
{
    QTest::addColumn<QString>("script");
    QTest::newRow("copy") << "cp -r run new";
    QTest::newRow("touch") << "mv run new; touch -d 2001-01-01 new/*";
    QTest::newRow("rename") << "mkdir new; mv run/0.json new/other.json";
    QTest::newRow("gzip") << "mv run new; gzip new/*";
    QTest::newRow("zstd") << "mv run new; zstd -q --rm new/*";
    QTest::newRow("tar") << "tar czf new run";
    QTest::newRow("further capture") << "mv run new; mv later.json new/a.json";
    QTest::newRow("growth") << "mkdir new; mv longer.json new";
}

void NotebookTest::followsACapture()
{
    QFETCH(QString, script);
    for (const int operators : {3, 10'000}) {
        const Workspace workspace;
        workspace.write("run/0.json", rankTrace(0, 1, operators));
        workspace.write("run/1.json", rankTrace(1, 1, operators));
        workspace.write("later.json", rankTrace(0, 2));
        workspace.write("longer.json", rankTrace(0, 1, operators + 5));
        filesOf(workspace, "run").save({}, {{kMark}, kTracks});
        QVERIFY(marksOf(workspace, "run", 1).empty());
        RUN_SCRIPT(workspace, script.toStdString());
        QVERIFY((filesOf(workspace, "new").load().notebook == Notebook{{kMark}, kTracks}));
        filesOf(workspace, "new").save({{kMark}}, {});
        QVERIFY(marksOf(workspace, "new").empty());
    }
}

void NotebookTest::givesAMarkToTheCaptureThatHoldsIt()
{
    const Workspace workspace;
    workspace.write("run/a.json", rankTrace(0, 1));
    workspace.write("run/b.json", rankTrace(0, 2));
    const Mark later{{2'000'000'001, 2'000'000'002}, "later"};
    filesOf(workspace, "run").save({}, {{kMark, later}});
    QVERIFY(marksOf(workspace, "run/a.json") == std::vector{kMark});
    QVERIFY(marksOf(workspace, "run/b.json") == std::vector{later});
}

void NotebookTest::twoWindowsKeepEachOthersMarks()
{
    const Workspace workspace;
    workspace.write("t.json", rankTrace(0));
    const std::array windows{filesOf(workspace, ""), filesOf(workspace, "")};
    const Mark other{{5, 6}, "other"};
    windows[0].save({}, {{kMark}});
    windows[1].save({}, {{other}});
    QVERIFY((marksOf(workspace, "") == std::vector{kMark, other}));
}

void NotebookTest::neverOverwritesWhatItCannotRead()
{
    const Workspace workspace;
    const std::string name =
        "../data/stepscope/timeline/" + notebookNameFor(workspace.write("t.json", rankTrace(0)), {});
    const NotebookFiles files = filesOf(workspace, "");
    for (const auto& [damaged, aside] : {std::pair(R"({"version":2,"marks":[{"no)", ".damaged"),
                                         std::pair(R"({"version":2,"marks":7})", ".damaged-2")}) {
        workspace.write(name, damaged);
        QVERIFY(files.save({}, {{kMark}}).contains(QString::fromUtf8(aside)));
        QCOMPARE(readFile(workspace.path(name + aside)), damaged);
        QCOMPARE(files.load().notebook.marks.size(), 1U);
    }
    const Path later = workspace.write(name, R"({"version":3})");
    QVERIFY(!files.load().problem.isEmpty());
    QVERIFY_THROWS_EXCEPTION(Error, files.save({}, {{kMark}}));
    QCOMPARE(readFile(later), R"({"version":3})");
}

void NotebookTest::keepsTheNamesOfVersion2()
{
    const Workspace workspace;
    QCOMPARE(notebookNameFor(workspace.write("t.json", "[{\"ph\":\"X\",\"ts\":1}\n]\n"), 3),
             "07c6f532e444453ba3f89dd8c774bd8b-17-rank3.json");
}

void NotebookTest::opensVersion1Whole()
{
    const Workspace workspace;
    restoreVersion1(workspace);
    for (const char* name : {"pytorch", "ascend", "mindspore", "onedal"}) {
        const Notebook old = writtenByVersion1(name);
        QVERIFY2(sorted(filesOf(workspace, name).load().notebook) == old, name);
        // What the user removes stays away, although the old file is still there.
        filesOf(workspace, name).save(old, {{old.marks.front()}});
        QVERIFY((filesOf(workspace, name).load().notebook == Notebook{{old.marks.front()}}));
    }
    RUN_SCRIPT(workspace, R"(for old in "$STEPSCOPE_SOURCE"/tests/model/marks-version-1/timeline/*; do
            cmp "$old" "../data/stepscope/timeline/${old##*/}"; done)");
}

void NotebookTest::findsVersion1AfterAFurtherCapture()
{
    const Workspace workspace;
    restoreVersion1(workspace);
    workspace.write("pytorch/capture3.json", rankTrace(0, 3));
    QVERIFY(sorted(filesOf(workspace, "pytorch").load().notebook) == writtenByVersion1("pytorch"));
}

void NotebookTest::findsVersion1WhenALaterImporterReadsMoreFiles()
{
    const Workspace workspace;
    restoreVersion1(workspace);
    RankEntry entry = workspace.open("ascend")->ranks.at(0);
    std::vector<Path>& files = entry.sources.at(0).files;
    files.insert(files.begin(), files.front().parent_path() / "operator_details.csv");
    QVERIFY(NotebookFiles(entry, workspace.path("../data/stepscope/timeline")).load().notebook ==
            writtenByVersion1("ascend"));
}

void NotebookTest::migratesVersion1AtTheFirstImport()
{
    const Workspace workspace;
    restoreVersion1(workspace);
    qputenv("XDG_DATA_HOME", workspace.path("../data").c_str());
    RUN_SCRIPT(workspace, "stepscope-cli steps ascend; cp -r ascend copy");
    QVERIFY(filesOf(workspace, "copy").load().notebook == writtenByVersion1("ascend"));
}

QTEST_GUILESS_MAIN(NotebookTest)
#include "notebook_test.moc"
