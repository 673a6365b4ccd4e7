#include "model/store/arguments.h"
#include "model/store/scan.h"
#include "tests/support/traces.h"

using namespace stepscope;
using namespace stepscope::test;
using namespace std::string_literals;

// Declared first, because moc misreads raw strings.
class TraceRulingsTest : public QObject {
    Q_OBJECT
private slots:
    void reads_data();
    void reads();
    void keepsArguments_data();
    void keepsArguments();
    void mergesTheArgumentsOfBeginAndEnd();
    void joinsFlows();
    void readsIdsThatWereSavedAsDoubles();
    void leavesLostTimesOutOfTheLength();
    void notesEachKindOnceWithCountAndOffset();
    void refuses_data();
    void refuses();
};

namespace {

const std::string kA = R"({"ph":"X","name":"a","ts":1,"dur":2})";
const std::string kB = R"({"ph":"X","name":"b","ts":5,"dur":1})";
const std::string kBoth = R"([["a",1000,2000],["b",5000,1000]])";
const std::string kFirst = R"([["a",1000,2000]])";

void add(const char* name, const std::string& text, const std::string& slices, const char* notes = "")
{
    QTest::newRow(name) << QByteArray::fromStdString(text) << toQString(slices) << QString::fromUtf8(notes);
}

/// A trace whose first slice has these further members.
std::string with(const std::string& members)
{
    return R"([{"ph":"X","ts":1,"dur":2,)" + members + "},\n" + kB + "]";
}

std::string named(const std::string& name)
{
    return Json{{name, 1000, 2000}, {"b", 5000, 1000}}.dump();
}

std::string half(const char* phase, const char* name, int time, const char* more = "")
{
    return R"({"ph":")"s + phase + R"(","name":")" + name + R"(","ts":)" + std::to_string(time) + more + "},";
}

Json firstArguments(const RunPtr& run)
{
    const Rank& rank = *run->ranks[0].rank;
    std::vector<EventId> ids;
    scanNested(rank, rank.tracks()->all[0], kAllTime, {},
               [&](const Slice& slice) { ids.push_back(slice.id); });
    return Json::parse(ArgumentReader(rank).json(ids.at(0)));
}

void addContainers()
{
    add("object", R"({"a":[{"name":1},{"name":2}],"traceEvents":[)" + kA + "," + kB + R"(],"b":{}})", kBoth);
    add("lines", kA + "\r\n\r\n" + kB + "\r\n", kBoth);
    add("lines with an unknown first key",
        R"({"x":1,"ph":"X","name":"a","ts":1,"dur":2})"
        "\n" +
            kB,
        kBoth);
    add("array without its end", "[" + kA + "," + kB + ",", kBoth);
    add("byte-order mark", "\xEF\xBB\xBF[" + kA + "," + kB + "]", kBoth);
    add("gzip members", gzipped("[" + kA.substr(0, 9)) + gzipped(kA.substr(9) + "," + kB + "]"), kBoth);
    add("gzip and other bytes", gzipped("[" + kA + "," + kB + "]") + "rest", kBoth, "damaged-gzip");
    const std::string whole = gzipped("[" + kA + "," + kB + "]");
    add("gzip cut short", whole.substr(0, whole.size() - 6), kBoth, "damaged-gzip");
    add("never closed", R"({"traceEvents":[)" + kA + "," + kB + "\0\0\0"s, kBoth, "never-closed");
    add("cut in a number", "[" + kA + "," + kB.substr(0, kB.size() - 1), kFirst, "cut-event");
    add("cut in a string", R"({"traceEvents":[)" + kA + R"(,{"ph":"X","name":"b)", kFirst, "cut-event");
    add("cut after args", "[" + kA + R"(,{"ph":"X","ts":1,"dur":1,"args":{"k":1})", kFirst, "cut-event");
    add("start missing", kA + "," + kB + R"(],"displayTimeUnit":"ms"})", kBoth, "start-missing");
    add("two documents", R"({"traceEvents":[)" + kA + R"(]} {"traceEvents":[)" + kB + "]}", kBoth);
    add("two arrays", "[" + kA + "][" + kB + "]", kBoth);
    add("stray commas", "[," + kA + ",," + R"({"ph":"X",,"name":"b","ts":5,"dur":1,"args":{"l":[,1,],},},])",
        kBoth);
    add("foreign text", "[" + kA + ",\n[INFO] saved {x} \"\n" + kB + "]", kBoth, "foreign-text");
    add("log lines first", "[INFO] tracing\n[" + kA + "," + kB + "]", kBoth, "foreign-text");
    for (const std::string torn :
         {R"({"ph":"X","name":"to)", R"({"ph":"X","ts":12)", R"({"ph":"X","args":{"k":)",
          R"({"ph":"X","args":)", R"({"p)", R"({"name":"x",)"})
        add(("torn " + torn).c_str(), ("[" + kA).append(",").append(torn).append(kB).append("]"), kBoth,
            "foreign-text");
    add("empty event", "[" + kA + "," + kB + ",{}]", kBoth);
    add("no events", R"({"traceEvents":[]})", "[]", "empty");
    add("not an object", "[" + kA + ",7,null," + kB + "]", kBoth, "foreign-text");
    add("damaged key", R"({"info":{"a":"x"y"},"traceEvents":[)" + kA + "," + kB + "]}", kBoth,
        "damaged-value");
}

void addText()
{
    add("escapes", with(R"("name":"\u0061\"\n")"), named("a\"\n"));
    add("escaped key", with(R"("n\u0061me":"a")"), kBoth);
    add("last key wins", with(R"("name":"x","name":"a")"), kBoth);
    add("no name", with(R"("cat":"c")"), named("(unnamed)"));
    add("event text in a name", with(R"("name":"},{\"ph\":\"X\"")"), named(R"(},{"ph":"X")"));
    add("event in args", with(R"("name":"a","args":{"l":[)" + kB + "," + kB + "]}"), kBoth);
    add("backslashes", with(R"("name":"lib\nn\mod.py")"), named(R"(lib\nn\mod.py)"), "unescaped-backslash");
    add("backslash last", with(R"("name":"C:\temp\","cat":"c")"), named(R"(C:\temp\)"),
        "unescaped-backslash");
    add("quotes", with(R"("name":"say "hi", "you"","cat":"c")"), named(R"(say "hi", "you")"),
        "unescaped-quote");
    add("quotes in the last member", with(R"("name":"f[{"k"}]")"), named(R"(f[{"k"}])"), "unescaped-quote");
    add("control characters", with("\"name\":\"a\tb\n\""), named("a\tb\n"), "control-character");
    add("invalid UTF-8", with("\"name\":\"a\xE4\""), named("a\uFFFD"), "invalid-utf8");
    add("decimal comma", R"([{"ph":"X","name":"a","ts":1,5,"dur":2,25}])", R"([["a",1500,2250]])",
        "decimal-comma");
}

void addValues()
{
    add("exact times", R"([{"ph":"X","name":"a","ts":"1736400000123456.789","dur":1.5e-3}])",
        R"([["a",1736400000123456789,2]])");
    add("negative time", R"([{"ph":"X","name":"a","ts":-1.0005,"dur":0}])", R"([["a",-1001,0]])");
    add("bad time", "[" + kA + R"(,{"ph":"X","dur":1},{"ph":"X","ts":1e17,"dur":1}])", kFirst, "bad-time");
    add("bad duration", R"([{"ph":"X","name":"a","ts":1,"dur":-1}])", R"([["a",1000,0]])", "bad-duration");
    add("bad phase", "[" + kA + R"(,{"ph":"?","ts":1},{"ts":1},{"ph":"b","ts":1}])", kFirst, "bad-event");
    add("identical", "[" + kA + "," + kA + "]", R"([["a",1000,2000],["a",1000,2000]])");
    add("ends by name", "[" + half("B", "a", 1) + half("B", "b", 2) + half("E", "a", 3) + half("E", "", 6),
        R"([["a",1000,2000],["b",2000,4000]])");
    add("end written first", "[" + half("E", "a", 3) + half("B", "a", 1), kFirst);
    add("stray end", "[" + half("B", "a", 1) + half("E", "x", 2) + half("E", "a", 3), kFirst,
        "end-without-begin");
    add("unfinished",
        "[" + half("B", "o", 0) + half("B", "a", 1) + half("B", "u", 2) + half("E", "a", 3) +
            half("B", "v", 4) + half("E", "o", 5) + half("B", "w", 6) + half("i", "i", 9),
        R"([["o",0,5000],["a",1000,2000],["u",2000,1000],["v",4000,1000],["w",6000,3000]])", "unfinished");
    add("ids are text",
        "[" + half("b", "a", 1, R"(,"id":17)") + half("e", "a", 2, R"(,"id":"0x11")") +
            half("e", "a", 3, R"(,"id":"17","tid":4)"),
        kFirst, "end-without-begin");
    add("global ids",
        "[" + half("b", "a", 1, R"(,"id2":{"global":1},"pid":1)") +
            half("e", "a", 3, R"(,"id2":{"global":1},"pid":2)"),
        kFirst);
}

} // namespace

void TraceRulingsTest::reads_data()
{
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("slices");
    QTest::addColumn<QString>("notes");
    addContainers();
    addText();
    addValues();
}

void TraceRulingsTest::reads()
{
    QFETCH(QByteArray, text);
    QFETCH(QString, slices);
    QFETCH(QString, notes);
    for (const std::size_t chunkBytes : {1, 13, 45, 1 << 20}) {
        Workspace workspace;
        workspace.options.chunkBytes = chunkBytes;
        const RunPtr run = workspace.openTrace(text.toStdString());
        QCOMPARE(run->ranks[0].error, QString());
        COMPARE_JSON(slicesOf(run), Json::parse(slices.toStdString()));
        COMPARE_JSON(noteKinds(run), notes.isEmpty() ? Json::array() : Json::array({notes.toStdString()}));
    }
}

void TraceRulingsTest::keepsArguments_data()
{
    QTest::addColumn<QString>("written");
    QTest::addColumn<QString>("kept");
    QTest::newRow("bare words") << R"({"a":NaN,"b":-inf,"c":,"d":0x7f})"
                                << R"({"a":"NaN","b":"-inf","c":null,"d":"0x7f"})";
    QTest::newRow("commas") << R"({"a":1,5,"l":[1,5]})" << R"({"a":1.5,"l":[1,5]})";
    QTest::newRow("raw") << R"({"a":"x"y","o":{"k":1}})" << R"("{\"a\":\"x\"y\",\"o\":{\"k\":1}}")";
    QTest::newRow("array") << "[1]" << "[1]";
}

void TraceRulingsTest::keepsArguments()
{
    QFETCH(QString, written);
    QFETCH(QString, kept);
    for (const std::string& members : {R"("name":"a","args":)" + written.toStdString(),
                                       R"("args":)" + written.toStdString() + R"(,"name":"a")"}) {
        Workspace workspace;
        const RunPtr run = workspace.openTrace(with(members));
        COMPARE_JSON(slicesOf(run), Json::parse(kBoth));
        COMPARE_JSON(firstArguments(run), Json::parse(kept.toStdString()));
    }
}

void TraceRulingsTest::mergesTheArgumentsOfBeginAndEnd()
{
    Workspace workspace;
    const RunPtr run = workspace.openTrace("[" + half("B", "a", 1, R"(,"args":{"x":1,"y":1})") +
                                           half("E", "a", 2, R"(,"args":{"y":2})"));
    COMPARE_JSON(firstArguments(run), {{"x", 1}, {"y", 2}});
}

void TraceRulingsTest::joinsFlows()
{
    Workspace workspace;
    const RunPtr run =
        workspace.openTrace("[" + half("f", "skewed", 1, R"(,"id":1)") +
                            half("s", "skewed", 2, R"(,"id":1)") + half("s", "chain", 3, R"(,"id":1)") +
                            half("t", "chain", 4, R"(,"id":1)") + half("f", "chain", 5, R"(,"id":1)") +
                            half("f", "chain", 6, R"(,"id":1)") + half("f", "alone", 7, R"(,"id":1)") +
                            half("X", "out", 8, R"(,"dur":0,"bind_id":"k","flow_out":true)") +
                            half("X", "in", 9, R"(,"dur":0,"bind_id":"k","flow_in":true)"));
    Json arrows;
    scanArrows(*run->ranks[0].rank, kAllTime,
               [&](const Arrow& arrow) { arrows.push_back({arrow.fromTime / 1000, arrow.toTime / 1000}); });
    COMPARE_JSON(arrows, {{2, 1}, {3, 4}, {4, 5}, {4, 6}, {8, 9}});
}

void TraceRulingsTest::readsIdsThatWereSavedAsDoubles()
{
    Workspace workspace;
    const RunPtr run = workspace.openTrace(
        "[" + half("X", "k", 1, R"(,"pid":3.0,"tid":7.0,"cat":"kernel","dur":5,"args":{"device":3.0})") +
        half("s", "flow", 2, R"(,"pid":3.0,"tid":7.0,"id":9.0)") +
        half("f", "flow", 3, R"(,"pid":3,"tid":7,"id":9)"));
    QCOMPARE(run->ranks[0].rank->summary().arrows, 1U);
    COMPARE_JSON(rows(run, "compute").at(0).at("core"), "device 3 stream 7");
}

void TraceRulingsTest::leavesLostTimesOutOfTheLength()
{
    Workspace workspace;
    const RunPtr run =
        workspace.openTrace(R"([{"ph":"X","ts":0,"dur":1},{"ph":"X","ts":4000000000,"dur":5}])");
    QCOMPARE(run->ranks[0].rank->summary().extent->length(), 5000);
    QCOMPARE(slicesOf(run).size(), 2U);
    COMPARE_JSON(noteKinds(run), Json::array({"lost-time"}));
}

void TraceRulingsTest::notesEachKindOnceWithCountAndOffset()
{
    Workspace workspace;
    const std::string bad = R"({"ph":"X","dur":1},)";
    const Json notes = rows(workspace.openTrace("[" + kA + "," + bad + bad + bad + kB + "]"), "notes");
    QCOMPARE(notes.size(), 1U);
    COMPARE_JSON(notes[0]["count"], 3);
    COMPARE_JSON(notes[0]["offset"], kA.size() + 2);
}

void TraceRulingsTest::refuses_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("reason");
    QTest::newRow("nothing") << "" << "empty";
    QTest::newRow("web page") << "<html>{}</html>" << "web page";
    QTest::newRow("other JSON") << R"({"a":[1]})" << "neither traceEvents nor events";
    QTest::newRow("other array") << "[[1,2],[3,4]]" << "neither traceEvents nor events";
    QTest::newRow("long span") << R"([{"ph":"X","ts":-9e15,"dur":1},{"ph":"X","ts":9e15,"dur":1}])"
                               << "292 years";
    QTest::newRow("long sum")
        << R"([{"ph":"X","cat":"kernel","ts":1,"dur":9e15},{"ph":"X","cat":"kernel","ts":2,"dur":9e15}])"
        << "292 years";
    QTest::newRow("deep") << toQString(with(R"("args":)" + std::string(100'000, '['))) << "limit";
}

void TraceRulingsTest::refuses()
{
    QFETCH(QString, text);
    QFETCH(QString, reason);
    const Workspace workspace;
    const std::string failure = failureOf(workspace, workspace.write("t.json", text.toStdString()));
    QVERIFY2(failure.contains(reason.toStdString()) && failure.contains("t.json"), failure.c_str());
}

QTEST_GUILESS_MAIN(TraceRulingsTest)
#include "trace_rulings_test.moc"
