#include "written_trace.h"

#include <stepscope/recorder.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QSet>
#include <QTemporaryDir>
#include <QTest>

#include <cmath>
#include <cstdlib>
#include <thread>
#include <vector>

using namespace stepscope;
using namespace std::chrono_literals;

namespace {

thread_local int allocations = 0;

template <typename Work>
void onThreads(int count, Work work)
{
    std::vector<std::jthread> threads(count);
    for (int index = 0; index < count; ++index)
        threads[index] = std::jthread(work, index);
}

QList<double> valuesOf(const WrittenTrace& trace, const QString& counter)
{
    QList<double> values;
    for (const QJsonObject& sample : trace.named(counter))
        values += sample["args"]["value"].toDouble();
    return values;
}

QJsonArray statisticsRows(const char* section, recorder::StatisticsOptions options = {})
{
    options.format = recorder::Format::Json;
    const QByteArray json = QByteArray::fromStdString(recorder::statistics(options));
    return QJsonDocument::fromJson(json)[section].toArray();
}

QStringList namesOf(const QJsonArray& rows)
{
    QStringList names;
    for (const QJsonValue row : rows)
        names += row["name"].toString();
    return names;
}

} // namespace

[[gnu::noinline]] void* operator new(std::size_t size)
{
    ++allocations;
    return std::malloc(size);
}

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept
{
    return operator new(size);
}

[[gnu::noinline]] void operator delete(void* memory) noexcept
{
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept
{
    std::free(memory);
}

class RecorderApiTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QString m_path = m_folder.filePath("trace.json");

    WrittenTrace finish() const
    {
        recorder::stop();
        return WrittenTrace(m_path);
    }

private slots:
    void init() { QVERIFY(recorder::start({.file = m_path.toStdString(), .periodMs = 0})); }
    void cleanup() { recorder::stop(); }

    void writesNestedTasksWithArguments()
    {
        {
            STEPSCOPE_TASK_IN("io", "outer", "rows", -3, "ok", true, "rate", 0.25, "file",
                              std::string("a.csv"), "none", static_cast<const char*>(nullptr), "big",
                              UINT64_MAX, "odd", NAN);
            STEPSCOPE_EVENT("inner");
            std::this_thread::sleep_for(2ms);
        }
        const WrittenTrace trace = finish();
        const QJsonObject outer = trace.only("outer");
        const QJsonObject inner = trace.only("inner");
        QCOMPARE(outer["ph"], "X");
        QCOMPARE(outer["cat"], "io");
        QCOMPARE(inner["cat"], "event");
        QVERIFY(inner["dur"].toDouble() >= 2000);
        QVERIFY(outer["dur"].toDouble() >= inner["dur"].toDouble());
        QVERIFY(outer["ts"].toDouble() <= inner["ts"].toDouble());
        QVERIFY(trace.bytes.contains(R"({"rows":-3,"ok":true,"rate":0.25,"file":"a.csv","none":"",)"
                                     R"("big":18446744073709551615,"odd":"nan"})"));
        QCOMPARE(trace.trackName("thread_name", outer), "Main thread");
    }

    void keepsAnyName_data()
    {
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QString>("expected");
        QTest::newRow("quotes") << QByteArray("a\"b\\n") << "a\"b\\n";
        QTest::newRow("controls") << QByteArray("a\n\0\x1f", 4) << QString::fromLatin1("a\n\0\x1f", 4);
        QTest::newRow("unicode") << QByteArray("é矩阵😀") << "é矩阵😀";
        QTest::newRow("latin-1") << QByteArray("caf\xe9") << "caf\uFFFD";
        QTest::newRow("surrogate") << QByteArray("\xed\xa0\x80") << "\uFFFD\uFFFD\uFFFD";
        QTest::newRow("overlong") << QByteArray("\xe0\x80\xa2") << "\uFFFD\uFFFD\uFFFD";
        QTest::newRow("longer than a buffer") << QByteArray(200'000, 'x') << QString(200'000, 'x');
    }

    void keepsAnyName()
    {
        QFETCH(QByteArray, name);
        QFETCH(QString, expected);
        {
            STEPSCOPE_TASK(name.toStdString()); // One site, many names, each a temporary.
            STEPSCOPE_TASK("holder", name.toStdString(), name.toStdString());
        }
        const WrittenTrace trace = finish();
        QCOMPARE(trace.named(expected).size(), 1);
        QCOMPARE(trace.only("holder").value("args")[expected], expected);
        QVERIFY(namesOf(statisticsRows("time")).contains(expected));
    }

    void tellsApartNamesThatDifferInOneByte()
    {
        const auto record = [](auto site, std::size_t size) {
            site(std::string(size, 'a'));
            for (std::size_t at = 0; at < size; ++at)
                site(std::string(size, 'a').replace(at, 1, "b"));
        };
        record([](const std::string& name) { STEPSCOPE_TASK(name); }, 3);
        record([](const std::string& name) { STEPSCOPE_TASK(name); }, 7);
        record([](const std::string& name) { STEPSCOPE_TASK(name); }, 16);
        record([](const std::string& name) { STEPSCOPE_TASK(name); }, 17);
        QCOMPARE(statisticsRows("time").size(), 4 + 3 + 7 + 16 + 17);
    }

    void allocatesNothingOnTheUsualPath()
    {
        recorder::Counter memory("steady", recorder::Category::Memory);
        const auto record = [&] {
            const recorder::ScopeName scope("a name too long for a short string");
            STEPSCOPE_TASK("plain");
            STEPSCOPE_OPERATOR("gpu/0", "with arguments", "n", 1, "text", "some text");
            STEPSCOPE_MARKER(Thread, "marker");
            memory.add(1);
        };
        int allocated = -1;
        onThreads(1, [&](int) {
            record();
            allocations = 0;
            for (int index = 0; index < 50; ++index)
                record();
            allocated = allocations;
        });
        QCOMPARE(allocated, 0);
    }

    void makesStartedTasksAsyncOnlyWhenTheyDoNotNest()
    {
        recorder::Span nested;
        recorder::Span early;
        recorder::Span late;
        recorder::Span moved;
        STEPSCOPE_START(nested, Task, "net", "nested");
        {
            STEPSCOPE_TASK("child");
        }
        nested.stop();
        STEPSCOPE_START(early, Task, "net", "early");
        {
            STEPSCOPE_TASK("scope");
            early.stop();
            STEPSCOPE_START(late, Task, "net", "late");
        }
        late.stop();
        STEPSCOPE_START(moved, Task, "net", "moved", "n", 1);
        onThreads(1, [&](int) { moved.stop(); });

        const WrittenTrace trace = finish();
        QCOMPARE(trace.only("nested")["ph"], "X");
        QCOMPARE(trace.only("scope")["ph"], "X");
        QSet<int> ids;
        for (const char* name : {"early", "late", "moved"}) {
            const QList<QJsonObject> pair = trace.named(name);
            QCOMPARE(pair.size(), 2);
            QCOMPARE(pair[0]["ph"].toString() + pair[1]["ph"].toString(), "be");
            QCOMPARE(pair[0]["id"], pair[1]["id"]);
            ids += pair[0]["id"].toInt();
        }
        QCOMPARE(ids.size(), 3);
    }

    void placesFramesOperatorsMarkersAndRank()
    {
        recorder::setRank(7);
        onThreads(1, [](int) {
            STEPSCOPE_FRAME("step");
            STEPSCOPE_OPERATOR("gpu/1", "conv", "kernel", "(3, 3)");
            STEPSCOPE_MARKER(Thread, "t");
            STEPSCOPE_MARKER(Process, "p", "n", 1);
            STEPSCOPE_MARKER_IN("phases", Global, "g");
            recorder::dump();
            recorder::setThreadName("Engine");
        });
        const WrittenTrace trace = finish();
        QCOMPARE(trace.only("distributedInfo").value("args")["rank"], 7);
        QCOMPARE(trace.only("step")["cat"], "frame");
        QCOMPARE(trace.trackName("thread_name", trace.only("step")), "Frames");
        const QJsonObject conv = trace.only("conv");
        QCOMPARE(conv["cat"], "operator");
        QCOMPARE(conv["args"]["kernel"], "(3, 3)");
        QCOMPARE(trace.trackName("process_name", conv), "Device gpu/1");
        QCOMPARE(trace.trackName("thread_name", conv), "Engine");
        for (const char* reach : {"t", "p", "g"}) {
            QCOMPARE(trace.only(reach)["s"], reach);
            QCOMPARE(trace.trackName("thread_name", trace.only(reach)), "Engine");
        }
    }

    void countsAndLabelsMemory()
    {
        recorder::Counter queue("queue");
        recorder::Counter memory("heap", recorder::Category::Memory);
        const char* owner = nullptr;
        {
            const recorder::ScopeName scope("encoder");
            owner = recorder::ScopeName::current();
            STEPSCOPE_COUNTER_SET(queue, 5);
            STEPSCOPE_COUNTER_ADD(queue, 2.5);
            STEPSCOPE_COUNTER_SUBTRACT(queue, 7);
            memory.add(100);
            {
                const recorder::ScopeName inner("attention");
                memory.add(20);
            }
            memory.add(1);
        }
        memory.subtract(100, owner);
        recorder::pause();
        memory.add(1000);
        recorder::resume();
        memory.add(1);
        queue.set(NAN);

        const WrittenTrace trace = finish();
        QCOMPARE(valuesOf(trace, "queue"), (QList<double>{5, 7.5, 0.5}));
        QCOMPARE(valuesOf(trace, "heap"), (QList<double>{100, 120, 121, 21, 1022}));
        QCOMPARE(valuesOf(trace, "heap [encoder]"), (QList<double>{100, 101, 1}));
        QCOMPARE(valuesOf(trace, "heap [attention]"), QList<double>{20});
        QVERIFY(trace.named("queue [encoder]").isEmpty());
        QCOMPARE(recorder::lostEvents(), 1U);
        const QJsonValue busiest = statisticsRows("counters", {.sortKey = recorder::SortKey::Count})[0];
        QCOMPARE(busiest["last"], 1022);
        QCOMPARE(busiest["min"], 21);
        QCOMPARE(busiest["mean"].toDouble(), 276.8);
    }

    void evaluatesNothingWhileOff()
    {
        int evaluated = 0;
        recorder::Counter memory("switched", recorder::Category::Memory);
        const auto record = [&] {
            evaluated = 0;
            STEPSCOPE_TASK("task", "n", evaluated += 1);
            STEPSCOPE_OPERATOR("cpu", "operator", "n", evaluated += 2);
            STEPSCOPE_API_CALL("call", "n", evaluated += 4);
            STEPSCOPE_COUNTER_ADD(memory, evaluated += 8);
            STEPSCOPE_SERVICE_TASK("service", "n", evaluated += 16);
            return evaluated;
        };
        using enum recorder::Category;
        QCOMPARE(record(), 15);
        for (const recorder::Category category : {General, Operators, ApiCalls, Memory, Service}) {
            recorder::setEnabled(category, category == Service);
            QCOMPARE(record(), 15 ^ int(category));
            recorder::setEnabled(category, category != Service);
        }
        recorder::pause();
        QCOMPARE(record(), 0);
        recorder::resume();
        const WrittenTrace trace = finish();
        QCOMPARE(record(), 0);
        QCOMPARE(trace.named("operator").size(), 5);
        QCOMPARE(trace.named("service").size(), 1);
    }

    void writesEachEventOnceUnderPressure()
    {
        constexpr int threads = 4;
        constexpr int each = 5000;
        QVERIFY(recorder::start(
            {.file = m_path.toStdString(), .periodMs = 1, .memoryLimit = 1, .maxWaitMs = 600'000}));
        recorder::Counter shared("shared");
        onThreads(threads, [&](int thread) {
            for (int index = 0; index < each; ++index) {
                STEPSCOPE_TASK("work", "n", thread * each + index);
                shared.add(1);
                if (index % 1000 == 0)
                    recorder::dump();
            }
        });
        QVERIFY(recorder::dump());
        const WrittenTrace trace(m_path); // Complete JSON, though the recording goes on.
        QSet<int> seen;
        for (const QJsonObject& event : trace.named("work"))
            seen += event["args"]["n"].toInt();
        QCOMPARE(seen.size(), threads * each);
        QCOMPARE(trace.named("work").size(), threads * each);
        QCOMPARE(shared.value(), threads * each);
        QCOMPARE(recorder::lostEvents(), 0U);
        QCOMPARE(finish().bytes, trace.bytes);
    }

    void countsWhatItDrops()
    {
        constexpr int scopes = 50'000;
        QVERIFY(recorder::start({.file = m_path.toStdString(), .memoryLimit = 1, .maxWaitMs = 0}));
        for (int index = 0; index < scopes; ++index) {
            STEPSCOPE_TASK("burst");
        }
        STEPSCOPE_MARKER(Thread, std::string(100'000, 'x'));
        STEPSCOPE_TASK("still running");

        const WrittenTrace trace = finish();
        const qint64 lost = qint64(recorder::lostEvents());
        QCOMPARE(trace.named("burst").size() + lost, scopes + 2);
        QCOMPARE(trace.named("Events lost").last().value("args")["total"].toInteger(), lost);
    }

    void keepsRecordingsApart()
    {
        recorder::Span span;
        STEPSCOPE_START(span, Task, "task", "old");
        STEPSCOPE_MARKER(Thread, "old");
        init();
        span.stop();
        STEPSCOPE_MARKER(Thread, "new");
        const WrittenTrace trace = finish();
        QVERIFY(trace.named("old").isEmpty());
        QCOMPARE(trace.trackName("thread_name", trace.only("new")), "Main thread");
        QCOMPARE(recorder::lostEvents(), 0U);
    }

    void sortsAndResetsStatistics()
    {
        for (const auto& [name, sleep] : {std::pair{"twice", 3ms}, {"twice", 0ms}, {"once", 2ms}}) {
            STEPSCOPE_TASK(name);
            STEPSCOPE_UNCOUNTED_TASK("uncounted");
            std::this_thread::sleep_for(sleep);
        }
        using enum recorder::SortKey;
        for (const auto& [key, field] : {std::pair{Total, "total_us"},
                                         {Mean, "mean_us"},
                                         {Min, "min_us"},
                                         {Max, "max_us"},
                                         {Count, "count"}}) {
            const QJsonArray rows = statisticsRows("time", {.sortKey = key});
            QCOMPARE(rows.size(), 2);
            QVERIFY(rows[0][field].toDouble() >= rows[1][field].toDouble());
            QCOMPARE(statisticsRows("time", {.sortKey = key, .ascending = true})[0], rows[1]);
        }
        QVERIFY(QString::fromStdString(recorder::statistics()).contains(QRegularExpression("\ntwice +2 ")));

        const QJsonValue twice = statisticsRows("time", {.sortKey = Count, .reset = true})[0];
        QCOMPARE(recorder::statistics(), "");
        const WrittenTrace trace = finish();
        const double first = trace.named("twice")[0].value("dur").toDouble();
        const double second = trace.named("twice")[1].value("dur").toDouble();
        QCOMPARE(twice["total_us"].toDouble(), first + second);
        QCOMPARE(twice["min_us"].toDouble(), std::min(first, second));
        QCOMPARE(twice["max_us"].toDouble(), std::max(first, second));
        QCOMPARE(trace.named("uncounted").size(), 3);
    }

    void boundsTheNamesInStatistics()
    {
        QVERIFY(recorder::start({.maxWaitMs = 600'000}));
        for (int index = 0; index < 65536 + 10; ++index) {
            STEPSCOPE_TASK(std::to_string(index));
        }
        const QJsonValue first = statisticsRows("time")[0];
        QCOMPARE(first["name"], "(other)");
        QCOMPARE(first["count"], 10);
    }

    void forwardsScopesWithoutARecording()
    {
        recorder::stop();
        std::string seen;
        recorder::setCallback(
            [](const recorder::ScopeInfo& scope, void* context) {
                STEPSCOPE_TASK("not forwarded");
                auto& text = *static_cast<std::string*>(context);
                text.append(scope.begins ? " +" : " -").append(scope.domain).append(":").append(scope.name);
                QCOMPARE(std::string(scope.name).size(), qstrlen(&scope.name.front()));
            },
            &seen);
        {
            STEPSCOPE_TASK("a");
            STEPSCOPE_OPERATOR("gpu", "b", "n", 1);
            recorder::setCallback(nullptr);
            STEPSCOPE_TASK("c");
        }
        QCOMPARE(seen, " +task:a +gpu:b -gpu:b -task:a");
    }
};

QTEST_APPLESS_MAIN(RecorderApiTest)
#include "recorder_api_test.moc"
