#include "importers/support/export_database.h"
#include "model/core/inflater.h"
#include "model/store/sqlite.h"
#include "tests/support/traces.h"
#include "tests/support/workspace.h"

#include <QTest>

#include <fstream>
#include <sqlite3.h>

using namespace stepscope;
using namespace stepscope::test;
namespace fs = std::filesystem;

class RealFoldersTest : public QObject {
    Q_OBJECT
private slots:
    void namesARankWhoseFileIsUnusable_data();
    void namesARankWhoseFileIsUnusable();
    void takesAFailedRanksNumberFromItsPath();
    void tellsUnreadableRanksFromOtherUnreadableThings();
    void passesOverWhatOnlyLooksLikeATrace();
    void readsUnrelatedFilesBrieflyAndOnce();
    void opensEveryPacking_data();
    void opensEveryPacking();
    void offersTheArchivesOfSeveralRuns();
    void refusesADamagedArchive_data();
    void refusesADamagedArchive();
    void neverUnpacksACheckpoint();
    void readsStandardInput();
    void keepsPathsThatAreNotUtf8();
    void unpacksUtf8NamesUnderAnyLocale();
    void readsGzipMembersWhereverAReadEnds();
    void readsADatabasesLogAndLeavesItAsItIs();
    void neverTakesOverAnIndexThatItCannotRead();
};

namespace {

void writeRanks(const Workspace& workspace, int operators = 1)
{
    for (const int rank : {0, 1, 2, 3})
        workspace.write("run/trace_rank" + std::to_string(rank) + ".json", rankTrace(rank, 1, operators));
}

/// Root can read everything, so it runs the command as nobody.
constexpr const char* kAsUser =
    R"(chmod 755 ..; mkdir -pm 1777 ../index; cp $(command -v stepscope-cli) ../cli
    user() { if ((EUID == 0)); then setpriv --reuid 65534 --regid 65534 --clear-groups ../cli "$@"; else ../cli "$@"; fi; }
)";

std::uint64_t bytesReadSoFar()
{
    std::string key;
    std::uint64_t bytes = 0;
    std::ifstream("/proc/self/io") >> key >> bytes;
    return bytes;
}

const Json kAllLoaded = {{0, 1, 2, 3}, Json::array()};

} // namespace

void RealFoldersTest::namesARankWhoseFileIsUnusable_data()
{
    QTest::addColumn<QString>("script");
    QTest::addColumn<QString>("reason");
    QTest::newRow("empty") << ": >$f" << "empty";
    QTest::newRow("cut in its header") << "truncate -s 12 $f" << "cut short";
    QTest::newRow("cut after its rank") << "truncate -s 45 $f" << "cut short";
    QTest::newRow("zeroed") << "truncate -s 0 $f; truncate -s 9000 $f" << "zeros";
    QTest::newRow("dangling") << "ln -sf gone $f" << "link to gone";
    QTest::newRow("cut gzip") << "gzip $f; truncate -s 12 $f.gz" << "compressed";
    QTest::newRow("named otherwise") << "rm $f; : >run/spare_trace_rank2x.json" << "empty";
}

void RealFoldersTest::namesARankWhoseFileIsUnusable()
{
    QFETCH(QString, script);
    QFETCH(QString, reason);
    const Workspace workspace;
    writeRanks(workspace);
    RUN_SCRIPT(workspace, "f=run/trace_rank2.json; " + script.toStdString());
    const RunPtr run = workspace.open("run");
    COMPARE_JSON(loadedAndFailed(run), {{0, 1, 3}, {2}});
    const QString error = run->find(2)->error;
    QVERIFY2(error.contains(u"trace_rank2") && error.contains(reason), qPrintable(error));
}

void RealFoldersTest::takesAFailedRanksNumberFromItsPath()
{
    const Workspace workspace;
    workspace.write("rank4/t.json", rankTrace(4));
    workspace.write("rank6/t.json", "");
    COMPARE_JSON(loadedAndFailed(workspace.open("")), {{4}, {6}});
}

void RealFoldersTest::tellsUnreadableRanksFromOtherUnreadableThings()
{
    const Workspace workspace;
    for (const int rank : {0, 1, 2, 3})
        workspace.write("run/r" + std::to_string(rank) + "/t.json", rankTrace(rank));
    const ProgramResult whole =
        runScript(workspace, kAsUser + std::string("mkdir -m 0 run/lost+found; user ranks run"));
    QCOMPARE(whole.errors, "");
    QCOMPARE(whole.exitCode, 0);
    const ProgramResult part = runScript(
        workspace,
        kAsUser +
            std::string("chmod 0 run/r1 run/r2/t.json; trap 'chmod -R u+rwx run' EXIT; user ranks run"));
    QCOMPARE(part.exitCode, 1);
    QVERIFY2(part.errors.contains("rank 1: ") && part.errors.contains("rank 2: ") &&
                 part.errors.contains("Permission denied"),
             part.errors.c_str());
}

void RealFoldersTest::passesOverWhatOnlyLooksLikeATrace()
{
    const Workspace workspace;
    writeRanks(workspace);
    workspace.write("run/merge.py", "import json\nout = {\"traceEvents\": [{\"ph\": \"X\", \"ts\": 1}]}\n");
    workspace.write("run/a.pt.trace.json.md5", "d41d8cd98f00b204e9800998ecf8427e\n");
    workspace.write("run/config.json", R"({"key": "traceEvents", "ph": "7.5"})");
    workspace.write("run/trace_rank9.json", R"({"valid": "but no trace"})");
    RUN_SCRIPT(workspace, "ln -s trace_rank0.json run/latest.json; ln run/trace_rank1.json run/x.json");
    const RunPtr run = workspace.open("run");
    COMPARE_JSON(loadedAndFailed(run), kAllLoaded);
    QCOMPARE(run->ranks[0].location.filename(), "trace_rank0.json");
}

void RealFoldersTest::readsUnrelatedFilesBrieflyAndOnce()
{
    constexpr std::uint64_t kShards = 40;
    const Workspace workspace;
    writeRanks(workspace);
    for (std::uint64_t shard = 0; shard < kShards; ++shard)
        workspace.write("run/data/part-" + std::to_string(shard) + ".jsonl",
                        R"({"text":")" + std::string(300'000, 'x') + "\"}\n");
    workspace.open("run/trace_rank0.json");
    const auto costOfOpening = [&](const char* path) {
        const std::uint64_t before = bytesReadSoFar();
        workspace.open(path);
        return bytesReadSoFar() - before;
    };
    RUN_SCRIPT(workspace, "mkdir alone; cp -a run/*.json alone; stepscope-cli index alone");
    const std::uint64_t alone = costOfOpening("alone");
    QVERIFY(costOfOpening("run") < alone + kShards * 5000);
    QVERIFY(costOfOpening("run") < alone + kShards * 100);
}

void RealFoldersTest::opensEveryPacking_data()
{
    QTest::addColumn<QString>("script");
    QTest::newRow("zst") << "zstd -q --rm run/*; mv run packed";
    QTest::newRow("xz") << "xz run/*; mv run packed";
    QTest::newRow("tar.zst") << "tar --zstd -cf packed run";
    QTest::newRow("tar.xz") << "tar cJf packed run";
    QTest::newRow("archive in a folder") << "mkdir packed; tar czf packed/run.tar.gz run";
    QTest::newRow("archive per rank")
        << "mkdir packed; cd run; for f in *; do tar czf ../packed/$f.tgz $f; done";
    QTest::newRow("one rank packed") << "mv run packed; cd packed; tar czf 2.tgz --remove-files *2.json";
    QTest::newRow("backup beside") << "mkdir packed; tar czf packed/backup.tgz run; mv run packed";
    QTest::newRow("joined tars") << "tar cf packed run/*[01].json; tar c run/*[23].json >>packed";
}

void RealFoldersTest::opensEveryPacking()
{
    QFETCH(QString, script);
    const Workspace workspace;
    writeRanks(workspace, 2000);
    const Json expected = rows(workspace.open("run"), "operators");
    RUN_SCRIPT(workspace, script.toStdString());
    const RunPtr run = workspace.open("packed");
    COMPARE_JSON(loadedAndFailed(run), kAllLoaded);
    COMPARE_JSON(rows(run, "operators"), expected);
}

void RealFoldersTest::offersTheArchivesOfSeveralRuns()
{
    const Workspace workspace;
    writeRanks(workspace);
    RUN_SCRIPT(workspace, "mkdir both; tar cf both/after.tar run; tar czf both/before.tgz run");
    const std::string failure = failureOf(workspace, "both");
    QVERIFY2(failure.contains("both/after.tar") && failure.contains("both/before.tgz"), failure.c_str());
}

void RealFoldersTest::refusesADamagedArchive_data()
{
    QTest::addColumn<QString>("script");
    QTest::newRow("CRC")
        << "tar czf bad.tgz run; printf xxxx | dd of=bad.tgz bs=1 seek=$(($(stat -c %s bad.tgz) - 8)) conv=notrunc";
    QTest::newRow("between members") << "tar c run/* | head -c 2048 >bad.tgz";
    QTest::newRow("between members, gzipped") << "tar c run/* | head -c 2048 | gzip >bad.tgz";
    QTest::newRow("in a member") << "tar c run/* | head -c 1700 >bad.tgz";
    QTest::newRow("zstd") << "tar --zstd -cf bad.tgz run; truncate -s -2 bad.tgz";
    QTest::newRow("zip") << "cmake -E tar cf bad.tgz --format=zip run; truncate -s 700 bad.tgz";
}

void RealFoldersTest::refusesADamagedArchive()
{
    QFETCH(QString, script);
    const Workspace workspace;
    writeRanks(workspace);
    RUN_SCRIPT(workspace, script.toStdString());
    const std::string failure = failureOf(workspace, "bad.tgz");
    QVERIFY2(failure.contains("bad.tgz") && (failure.contains("cut short") || failure.contains("Truncated")),
             failure.c_str());
    QVERIFY(!fs::exists(workspace.options.indexFolder) || fs::is_empty(workspace.options.indexFolder));
}

void RealFoldersTest::neverUnpacksACheckpoint()
{
    const Workspace workspace;
    workspace.write("model/data.pkl", "\x80\x02}q.");
    RUN_SCRIPT(workspace, "cmake -E tar cf model.pt --format=zip model");
    QVERIFY(failureOf(workspace, "model.pt").contains("no profile in it"));
    QVERIFY(!fs::exists(workspace.options.indexFolder));
}

void RealFoldersTest::readsStandardInput()
{
    const Workspace workspace;
    writeRanks(workspace);
    RUN_SCRIPT(workspace,
               R"(f=run/trace_rank2.json; stepscope-cli steps $f >one; stepscope-cli steps run >all
            stepscope-cli steps - <$f | cmp - one; gzip <$f | stepscope-cli steps /dev/stdin | cmp - one
            stepscope-cli steps <(cat $f) | cmp - one; tar cz run | stepscope-cli steps - | cmp - all)");
}

void RealFoldersTest::keepsPathsThatAreNotUtf8()
{
    const Workspace workspace;
    writeRanks(workspace);
    RUN_SCRIPT(workspace, R"(gbk=$'\xd0\xd4\xc4\xdc'; stepscope-cli steps run >all; cp -r run "$gbk"
            mv "$gbk/trace_rank1.json" "$gbk/$gbk.json"; tar cf "$gbk.tar" "$gbk"
            for path in "$gbk" "$gbk.tar"; do
                STEPSCOPE_INDEX_DIR=$gbk.index stepscope-cli steps "$path" --output "$gbk.txt"; cmp "$gbk.txt" all
            done; test -d "$gbk.index")");
}

void RealFoldersTest::unpacksUtf8NamesUnderAnyLocale()
{
    const Workspace workspace;
    workspace.write("性能/kernel_details.csv", "Step Id,Name,Start Time(us),Duration(us)\n8,A,0,1\n");
    RUN_SCRIPT(
        workspace,
        "cmake -E tar cf run.zip --format=zip 性能; LC_ALL=C stepscope-cli compute-detail run.zip; ls ../index/*/性能");
}

void RealFoldersTest::readsGzipMembersWhereverAReadEnds()
{
    const Workspace workspace;
    std::string member = gzipped("text");
    member[3] = 8; // It has a name, which lengthens its header.
    member.insert(10, std::string(40, 'n') + '\0');
    std::string bytes;
    std::string expected;
    for (int count = 0; count < 20'000; ++count) {
        bytes += member;
        expected += "text";
    }
    Inflater inflater(workspace.write("members.gz", bytes));
    std::string text(expected.size() + 1, '\0');
    text.resize(inflater.read(text.data(), text.size()));
    QVERIFY(text == expected && !inflater.damagedAt());
}

void RealFoldersTest::readsADatabasesLogAndLeavesItAsItIs()
{
    const Workspace workspace;
    const Path live = workspace.write("live.db", "");
    sqlite3* writer = nullptr;
    sqlite3_open(live.c_str(), &writer);
    sqlite3_exec(writer,
                 "PRAGMA journal_mode = WAL; CREATE TABLE t (id, name); INSERT INTO t VALUES (1, 'logged')",
                 nullptr, nullptr, nullptr);
    RUN_SCRIPT(workspace, "mkdir copy; cp live.db live.db-wal copy; cksum copy/* >sums");
    sqlite3_close(writer);
    QCOMPARE(ExportDatabase(workspace.path("copy/live.db")).names("t").at(1), "logged");
    RUN_SCRIPT(workspace, "cksum copy/* | cmp - sums");
}

void RealFoldersTest::neverTakesOverAnIndexThatItCannotRead()
{
    const Workspace workspace;
    writeRanks(workspace);
    RUN_SCRIPT(workspace,
               kAsUser +
                   std::string(R"sh(stepscope-cli steps run >all; chmod 777 ../index; theirs=(../index/*)
            chmod 0 "${theirs[@]}"; before=$(ls -li "${theirs[@]}"); user steps run | cmp - all
            test "$(ls -li "${theirs[@]}")" = "$before")sh"));
}

QTEST_GUILESS_MAIN(RealFoldersTest)
#include "real_folders_test.moc"
