#include "model/store/arguments.h"
#include "tests/support/traces.h"

#include <QStringEncoder>

using namespace stepscope;
using namespace stepscope::test;

// Declared first, because moc misreads raw strings.
class AscendTablesTest : public QObject {
    Q_OBJECT
private slots:
    void splitsCommunicationAndFiltersByStep();
    void readsTablesAsPeopleSaveThem_data();
    void readsTablesAsPeopleSaveThem();
    void keepsOddNumbersInArgumentsAsText();
    void namesTheCause_data();
    void namesTheCause();
    void skipsAndCountsBadRows();
    void keepsTheRankWhenOneFileFails();
    void assignsStepsByLaunch();
};

namespace {

const QString kTable =
    QStringLiteral("Step Id,Name,Accelerator Core,Start Time(us),Duration(us),Input Shapes,mac_ratio\n"
                   "1,MatMul,AI_CORE,1736400000000000.001\t,1010.5,\"\"\"2,3;3\"\"\",0.25\n"
                   "1,hcom_allReduce__1_0,HCCL,1736400000001000.001\t,20.25,N/A,N/A\n"
                   "1,hcom_allReduce__1_1,HCCL,1736400000001005.001\t,25.25,N/A,N/A\n"
                   "2,Add,N/A,1736400000002000.001\t,3.125,N/A,0.5\n");

RunPtr openTable(const Workspace& workspace, const QByteArray& bytes)
{
    workspace.write("运行 1/ASCEND_PROFILER_OUTPUT/kernel_details.csv", bytes.toStdString());
    return workspace.open("");
}

QString replaced(QString text, const char* before, const char* after)
{
    return text.replace(QString::fromUtf8(before), QString::fromUtf8(after));
}

QString separatedBy(const char* separator)
{
    return replaced(replaced(replaced(replaced(kTable, "\t", ""), "2,3", "2#3"), ",", separator), "#", ",");
}

} // namespace

void AscendTablesTest::splitsCommunicationAndFiltersByStep()
{
    const Workspace workspace;
    const RunPtr run = openTable(workspace, kTable.toUtf8());
    COMPARE_JSON(rows(run, "communication")[0], {{"rank", 0},
                                                 {"count", 2},
                                                 {"overlapped_us", 10.5},
                                                 {"not_overlapped_us", 19.75},
                                                 {"duration_us", 45.5}});
    COMPARE_JSON(rows(run, "communication-detail")[1]["overlapped_us"], 5.5);
    COMPARE_JSON(rows(run, "compute", {.step = 2}),
                 {{{"rank", 0}, {"core", "N/A"}, {"count", 1}, {"duration_us", 3.125}}});
    const Json kernel = rows(run, "compute-detail", {.step = 1}).at(0);
    COMPARE_JSON(kernel["start_ns"], 1736400000000000001);
    COMPARE_JSON(kernel["input_shapes"], "2,3;3");
    COMPARE_JSON(kernel["block_num"], nullptr);
    COMPARE_JSON(rows(run, "steps")[0]["span_us"], 1030.25);
}

void AscendTablesTest::readsTablesAsPeopleSaveThem_data()
{
    QTest::addColumn<QByteArray>("bytes");
    const auto add = [](const char* name, const QString& text) { QTest::newRow(name) << text.toUtf8(); };
    add("CRLF", replaced(kTable, "\n", "\r\n"));
    add("CR", replaced(kTable, "\n", "\r"));
    add("no last line end", kTable.trimmed());
    add("blank rows", replaced(kTable, "\n", "\n\n,,,,,,\n"));
    add("title", "Kernels of Monday,,,\n\n" + kTable);
    add("header case and spaces",
        replaced(replaced(kTable, "Duration(us)", " DURATION (us) "), "Name", "name"));
    add("tabs", separatedBy("\t"));
    add("semicolons", separatedBy(";"));
    add("decimal commas", replaced(separatedBy(";"), ".", ","));
    add("decimal commas beside timestamps kept as text",
        replaced(replaced(separatedBy(";"), ".", ","), ",001", ".001"));
    add("full-width brackets", replaced(kTable, "(us)", "（us）"));
    add("thousands", replaced(kTable, "1010.5", "\"1,010.5\""));
    add("thousands and decimal commas", replaced(replaced(separatedBy(";"), ".", ","), "1010,5", "1.010,5"));
    add("a ratio as a percentage", replaced(kTable, ",0.25", ",25%"));
    add("byte-order mark", QChar(0xFEFF) + kTable);
    QTest::newRow("UTF-16") << QByteArray(
        QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(kTable));
}

void AscendTablesTest::keepsOddNumbersInArgumentsAsText()
{
    const Workspace workspace;
    const RunPtr run =
        openTable(workspace, "Name,Start Time(us),Duration(us),a,b,c,d,e,f\nk,1,2,-0.5e3,007,.5,5.,1x,0\n");
    const Rank& rank = *run->ranks[0].rank;
    QCOMPARE(ArgumentReader(rank).json(rank.kernels()->kernels[0].id),
             R"({"a":-0.5e3,"b":"007","c":".5","d":"5.","e":"1x","f":0})");
}

void AscendTablesTest::readsTablesAsPeopleSaveThem()
{
    QFETCH(QByteArray, bytes);
    const Workspace clean;
    const Workspace saved;
    const RunPtr run = openTable(saved, bytes);
    COMPARE_JSON(everythingIn(run), everythingIn(openTable(clean, kTable.toUtf8())));
    const Rank& rank = *run->ranks[0].rank;
    QCOMPARE(ArgumentReader(rank).json(rank.kernels()->kernels[0].id), R"({"mac_ratio":0.25})");
}

void AscendTablesTest::namesTheCause_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("cause");
    QTest::newRow("exponent") << replaced(kTable, "1736400000000000.001", "1.7364E+15") << "spreadsheet";
    QTest::newRow("15 digits") << replaced(replaced(kTable, "5.001", "0"), ".001", "") << "spreadsheet";
    QTest::newRow("comma") << "Name,Start Time(us),Duration(us)\na,1,\"1,250\"\n" << "decimals or thousands";
    QTest::newRow("no header") << "a,b\n1,2\n" << "No header";
    QTest::newRow("column") << replaced(kTable, "Duration", "Length") << "Duration(us)";
}

void AscendTablesTest::namesTheCause()
{
    QFETCH(QString, text);
    QFETCH(QString, cause);
    const Workspace workspace;
    const QString error = openTable(workspace, text.toUtf8())->ranks[0].error;
    QVERIFY2(error.contains(cause) && error.contains(u"kernel_details.csv"), qPrintable(error));
}

void AscendTablesTest::skipsAndCountsBadRows()
{
    const Workspace workspace;
    const RunPtr run = openTable(
        workspace,
        kTable.toUtf8() + "2,5\" disk,AI_CORE,1736400000003000.5,1,,\n2,Bad,AI_CORE,soon,1,,\n2,Cut,AI_C");
    COMPARE_JSON(rows(run, "ranks")[0]["kernels"], 5);
    COMPARE_JSON(rows(run, "notes").at(0)["count"], 2);
}

void AscendTablesTest::keepsTheRankWhenOneFileFails()
{
    const Workspace workspace;
    workspace.write("运行 1/ASCEND_PROFILER_OUTPUT/trace_view.json", "<html>");
    const RunPtr run = openTable(workspace, kTable.toUtf8());
    COMPARE_JSON(rows(run, "ranks").at(0)["kernels"], 4);
    COMPARE_JSON(rows(run, "notes").at(0)["file"], "ASCEND_PROFILER_OUTPUT/trace_view.json");
}

void AscendTablesTest::assignsStepsByLaunch()
{
    const Workspace workspace;
    workspace.write("运行 1/ASCEND_PROFILER_OUTPUT/trace_view.json", R"([
        {"ph":"X","cat":"cpu_op","name":"ProfilerStep#1","pid":1,"ts":10,"dur":10},
        {"ph":"X","cat":"cpu_op","name":"ProfilerStep#2","pid":1,"ts":20,"dur":10},
        {"ph":"s","cat":"async_npu","id":1,"pid":1,"ts":19},{"ph":"f","cat":"async_npu","id":1,"pid":2,"ts":22.001}])");
    const Json kernels =
        rows(openTable(workspace, "Name,Start Time(us),Duration(us)\nlate,22,1\nown,25,1\nafter,31,1\n"),
             "compute-detail");
    COMPARE_JSON(Json::array({kernels[0]["step"], kernels[1]["step"], kernels[2]["step"]}),
                 {1, 1, 1}); // Those without a launch follow the one before.
}

QTEST_GUILESS_MAIN(AscendTablesTest)
#include "ascend_tables_test.moc"
