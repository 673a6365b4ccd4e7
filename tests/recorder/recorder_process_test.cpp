#include "written_trace.h"

#include <QDir>
#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace stepscope;

namespace {

class Host : public QProcess {
public:
    Host(const QString& scenario, const QStringList& variables)
    {
        setEnvironment(variables);
        start(SCENARIOS, {scenario});
    }

    /// Standard error, line by line. Fails the test unless the host ends well.
    QStringList finish()
    {
        if (!waitForFinished(120'000) || exitStatus() != NormalExit || exitCode() != 0)
            QTest::qFail("The host did not exit with 0", __FILE__, __LINE__);
        return QString::fromUtf8(readAllStandardError()).split('\n', Qt::SkipEmptyParts);
    }
};

QStringList console(const QString& scenario, const QString& level)
{
    return Host(scenario, {"STEPSCOPE_VERBOSE=" + level}).finish();
}

/// The tree's rows without their times.
QStringList treeOf(const QStringList& lines)
{
    return lines.filter("|-- ").replaceInStrings(QRegularExpression(R"( time: \S+ \S+| times in a| region)"),
                                                 "");
}

QStringList outsideGrammar(QStringList lines)
{
    const QString time = R"((\d+\.\d\d[mu]?s|\d+ns))";
    const QStringList forms{
        "-{77}",
        R"(File: .+, Line: \d+)",
        R"(Profiler task_name: \S+( Printed args: ([^:;]+: [^;]*; )+)?)",
        R"(THREADING Profiler task started on the main rank: \S+)",
        R"(\S+ )" + time,
        R"(THREADING \S+ finished on the main rank\(time could be different for other ranks\): )" + time,
        "Algorithm tree analyzer",
        R"((\|  )*\|-- \S+ time: )" + time + R"( \d+\.\d\d% \d+ times in a (sequential|parallel) region)",
        R"(\|--\(end\))",
        "DAAL KERNEL_PROFILER: kernels total time " + time};
    const QRegularExpression grammar(QRegularExpression::anchoredPattern(forms.join('|')));
    lines.removeIf([&](const QString& line) { return line.contains(grammar); });
    return lines;
}

constexpr int bannerLines = 8;

} // namespace

class RecorderProcessTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QString m_path = m_folder.filePath("trace.json");
    QString m_toFile = "STEPSCOPE_TRACE=" + m_path;

private slots:
    void init() { QFile::remove(m_path); }

    void isSilentUnlessAsked()
    {
        QCOMPARE(Host("team", {"OTHER=1"}).finish(), QStringList());
        QCOMPARE(console("team", "0"), QStringList());
        QCOMPARE(console("team", ""), QStringList());
    }

    void printsEachLevel_data()
    {
        QTest::addColumn<int>("level");
        for (int level = 1; level <= 5; ++level)
            QTest::addRow("%d", level) << level;
    }

    void printsEachLevel()
    {
        QFETCH(int, level);
        const QStringList lines = console("team", QString::number(level));
        const int logs = level == 1 || level >= 4;
        const int traces = level == 2 || level >= 4;

        QVERIFY(lines.value(0).startsWith("Major version:"));
        QCOMPARE(lines.count("Profiler task_name: fit_model Printed args: rows: 41; file: a  b; "), logs);
        QCOMPARE(lines.count("Profiler task_name: round"), 3 * logs);
        QCOMPARE(!lines.filter("scenarios.cpp, Line: ").isEmpty(), logs == 1);
        QCOMPARE(lines.filter(QRegularExpression("^round ")).size(), 3 * traces);
        QCOMPARE(lines.filter("block").size(), logs + traces + (level >= 3));
        QCOMPARE(!lines.filter("copy").isEmpty(), level == 5);

        QStringList tree{"|-- fit_model 1 sequential", "|  |-- round 3 sequential",
                         "|  |-- spread 1 sequential", "|  |  |-- block 250 parallel"};
        if (level == 5)
            tree.insert(2, "|  |  |-- copy 3 sequential");
        QCOMPARE(treeOf(lines), level >= 3 ? tree : QStringList());
        const QStringList others = outsideGrammar(lines.mid(bannerLines));
        QCOMPARE(others, level == 5 ? others.filter("::team()") : QStringList());
    }

    void neverInterleavesLines()
    {
        const QStringList lines = console("chatter", "4");
        QCOMPARE(outsideGrammar(lines.mid(bannerLines)), QStringList());
        QCOMPARE(lines.size(), bannerLines + 900 * 5 + 3);
    }

    void reportsABadLevel()
    {
        for (const QString value : {"6", "-1", "yes", "3x", "99999999999"}) {
            const QStringList lines = console("team", value);
            QCOMPARE(lines.size(), 1);
            QVERIFY(lines[0].contains("STEPSCOPE_VERBOSE=" + value));
        }
    }

    void changesLevelAtRunTime()
    {
        const QStringList lines = console("change-level", "").mid(bannerLines);
        QCOMPARE(lines.size(), 2);
        QVERIFY(lines[0].contains("level 9 is ignored"));
        QVERIFY(lines[1].startsWith("during "));
    }

    void keepsOverlappingTasksFlatInTheTree()
    {
        QCOMPARE(treeOf(console("overlap", "3")),
                 (QStringList{"|-- request 2 sequential", "|-- next 1 sequential"}));
    }

    void writesAtExit()
    {
        QCOMPARE(Host("team", {m_toFile}).finish(), QStringList());
        QCOMPARE(WrittenTrace(m_path).named("block").size(), 250);
        QCOMPARE(Host("destructors", {m_toFile}).finish(), QStringList());
        QCOMPARE(WrittenTrace(m_path).named("late").size(), 2);
        QCOMPARE(Host("statistics", {m_toFile}).finish(), QStringList());
        QCOMPARE(WrittenTrace(m_path).named("task").size(), 2);
    }

    void reportsTasksRunningAtExit()
    {
        const QStringList lines = Host("exit-inside", {m_toFile, "STEPSCOPE_VERBOSE=3"}).finish();
        QCOMPARE(lines.filter("still running").size(), 1);
        QVERIFY(treeOf(lines).contains("|-- open 1 sequential"));
        QCOMPARE(WrittenTrace(m_path).named("done").size(), 2);
    }

    void leavesWholeEventsWhenKilled()
    {
        Host host("until-killed", {m_toFile, "STEPSCOPE_TRACE_PERIOD_MS=5"});
        for (int tries = 0; tries < 6000 && QFileInfo(m_path).size() < 50'000; ++tries)
            QTest::qSleep(10);
        host.kill();
        QVERIFY(host.waitForFinished());

        const auto endsBetweenEvents = [](const QByteArray& bytes) {
            return bytes.count('{') == bytes.count('}');
        };
        QFile file(m_path);
        QVERIFY(file.open(QIODevice::ReadWrite));
        const QByteArray bytes = file.readAll();
        QVERIFY(endsBetweenEvents(bytes));
        for (qsizetype page = 4096; page < 50'000; page += 4096) // Wherever else the kill could have cut it.
            QVERIFY(endsBetweenEvents(bytes.left(page)));
        QVERIFY(file.resize(bytes.lastIndexOf('}') + 1)); // A last comma is allowed, but not by Qt.
        const WrittenTrace trace(m_path, true);
        QVERIFY(trace.named("tick").size() > 100);
        QCOMPARE(trace.only("distributedInfo").value("args")["rank"], 3);
    }

    void reportsAnUnwritableFileOnce()
    {
        const QString unreadPipe = m_folder.filePath("unread");
        QCOMPARE(mkfifo(qPrintable(unreadPipe), 0600), 0);
        for (const QString& path : {m_folder.filePath("missing/trace.json"), m_folder.path(), unreadPipe}) {
            Host host("flood", {"STEPSCOPE_TRACE=" + path});
            const QStringList lines = host.finish();
            QCOMPARE(lines.size(), 1);
            QVERIFY(lines[0].contains("cannot write " + path));
            QCOMPARE(host.readAllStandardOutput(), "survived");
        }
    }

    void keepsWholeEventsWhenTheDiskFills()
    {
        QCOMPARE(Host("small-disk", {m_toFile}).finish().size(), 1);
        QVERIFY(WrittenTrace(m_path, true).named("flood").size() > 1000);
    }

    void survivesAReaderThatLeaves()
    {
        QCOMPARE(mkfifo(qPrintable(m_path), 0600), 0);
        const int reader = open(qPrintable(m_path), O_RDWR | O_CLOEXEC);
        Host host("flood", {m_toFile});
        char first = 0;
        QCOMPARE(read(reader, &first, 1), 1);
        close(reader);
        QCOMPARE(host.finish().filter("Broken pipe").size(), 1);
    }

    void continuesTheTraceAfterExec()
    {
        for (int round = 0; round < 2; ++round) { // A later process starts afresh.
            QCOMPARE(Host("exec", {m_toFile}).finish(), QStringList());
            QCOMPARE(WrittenTrace(m_path).named("before").size(), 3);
            QCOMPARE(WrittenTrace(m_path).named("block").size(), 250);
        }
    }

    void staysOutOfTheProgramsDescriptors()
    {
        Host host("close", {m_toFile});
        QCOMPARE(host.finish(), QStringList());
        QCOMPARE(host.readAllStandardOutput(), "0");
        QCOMPARE(WrittenTrace(m_path).named("after").size(), 2);
        QCOMPARE(Host("no-output", {"FILE=" + m_path}).finish(), QStringList());
        QCOMPARE(WrittenTrace(m_path).named("task").size(), 1);
    }

    void letsASignalHandlerExit()
    {
        for (int round = 0; round < 70; ++round) {
            Host host("signal", {m_toFile});
            QVERIFY(host.waitForReadyRead());
            QTest::qSleep(round % 7);
            host.terminate();
            host.finish();
            QVERIFY(!WrittenTrace(m_path).events.empty());
        }
    }

    void protectsTheFileFromChildProcesses()
    {
        const QStringList lines = Host("children", {m_toFile}).finish();
        QCOMPARE(lines.filter("another process").size(), 1);
        const WrittenTrace trace(m_path);
        QCOMPARE(trace.named("parent").size(), 1);
        QCOMPARE(trace.events.size(), 3); // With the names of the process and the thread.

        QCOMPARE(Host("children", {"STEPSCOPE_TRACE=" + m_folder.filePath("each-%p.json")}).finish(),
                 QStringList());
        QCOMPARE(QDir(m_folder.path()).entryList({"each-*.json"}).size(), 2);
    }
};

QTEST_GUILESS_MAIN(RecorderProcessTest)
#include "recorder_process_test.moc"
