#include "resources/demo/writers.h"
#include "tests/support/traces.h"

#include <rapidcheck.h>

#include <numeric>

using namespace stepscope;
using namespace stepscope::test;

// Declared first, because moc misreads raw strings.
class ImportPropertiesTest : public QObject {
    Q_OBJECT
private slots:
    void resultIgnoresChunkSizeAndThreadCount();
    void repairsIgnoreChunkSizeAndThreadCount();
    void tornEventsCostNoWholeOne();
    void simulatedRunsIgnoreChunkSizeAndThreadCount();
    void nestingMatchesBruteForce();
};

namespace {

template <typename T>
T within(T least, T most)
{
    return *rc::gen::resize(100, rc::gen::inRange<T>(least, most + 1));
}

template <typename T>
T oneOf(const std::vector<T>& choices)
{
    return choices[within<std::size_t>(0, choices.size() - 1)];
}

/// Any phase, with text and arguments that look like events.
std::string anyEvent()
{
    Json event = {{"ph", oneOf<std::string>({"X", "X", "X", "B", "E", "b", "e", "i", "C", "s", "t", "f"})},
                  {"name", oneOf<std::string>(
                               {"a", "b", R"(},{"ph":"X","ts":1},{"name":")", "ProfilerStep#1", "数据\\"})},
                  {"cat", oneOf<std::string>({"cpu_op", "kernel", "cuda_runtime"})},
                  {"tid", within(0, 2)},
                  {"ts", within(1, 60)},
                  {"dur", within(0, 20)},
                  {"id", within(0, 2)}};
    event["args"] = within(0, 1) == 0 ? Json{{"correlation", within(0, 5)}}
                                      : Json{{"l", {{{"ph", "X"}, {"ts", 1}}, {{"ph", "X"}, {"ts", 2}}}}};
    return event.dump(within(-1, 1));
}

Json importWith(const Path& path, std::size_t chunkBytes, int threads, std::size_t spoolBytes)
{
    Workspace workspace;
    workspace.options.chunkBytes = chunkBytes;
    workspace.options.threads = threads;
    workspace.options.spoolBytes = spoolBytes;
    try {
        return everythingIn(workspace.open(path));
    } catch (const Error&) {
        return "refused";
    }
}

void checkAnySettingsAgree(const Path& path)
{
    const Json reference = importWith(path, 1 << 24, 1, 1 << 20);
    RC_ASSERT(
        importWith(path, within<std::size_t>(1, 3000), within(1, 4), within<std::size_t>(100, 5000)).dump() ==
        reference.dump());
}

std::string anyTrace()
{
    const bool isObject = within(0, 1) == 0;
    std::string text = isObject ? R"({"traceEvents": [)" : "[";
    for (int count = within(1, 60); count > 0; --count)
        text += anyEvent() + (count > 1 ? ",\n" : "");
    return text + (isObject ? R"(], "distributedInfo": {"rank": 3}})" : "]");
}

} // namespace

void ImportPropertiesTest::resultIgnoresChunkSizeAndThreadCount()
{
    QVERIFY(rc::check([] {
        const Workspace files;
        checkAnySettingsAgree(files.write("t.json", anyTrace()));
    }));
}

void ImportPropertiesTest::repairsIgnoreChunkSizeAndThreadCount()
{
    QVERIFY(rc::check([] {
        std::string text = anyTrace();
        for (int faults = within(1, 6); faults > 0; --faults)
            text.replace(within<std::size_t>(0, text.size()), within<std::size_t>(0, 12),
                         oneOf<std::string>({"", "\"", "\\", ",", "{", "}", "]", "NaN", "\xFF", "\n",
                                             std::string(1, '\0')}));
        const Workspace files;
        checkAnySettingsAgree(files.write("t.trace.json", text));
    }));
}

void ImportPropertiesTest::tornEventsCostNoWholeOne()
{
    QVERIFY(rc::check([] {
        std::string text = R"({"traceEvents":[)";
        Json expected = Json::array();
        for (int i = 1, count = within(1, 20); i <= count; ++i) {
            const std::string event = R"({"ph": "X", "name": "op", "ts": )" + std::to_string(i) +
                                      R"(, "args": {"dims": [[1, 2]], "s": "text"}, "dur": 1})";
            if (within(0, 2) == 0)
                text += event.substr(0, within<std::size_t>(1, event.size() - 1)) +
                        oneOf<std::string>({"", "\n"});
            text += event + ",\n";
            expected.push_back({"op", i * 1000, 1000});
        }
        Workspace workspace;
        workspace.options.chunkBytes = within<std::size_t>(1, 500);
        RC_LOG() << text;
        RC_ASSERT(slicesOf(workspace.openTrace(text + "]}")).dump() == expected.dump());
    }));
}

void ImportPropertiesTest::simulatedRunsIgnoreChunkSizeAndThreadCount()
{
    for (const demo::Format format : {demo::Format::Kineto, demo::Format::Ascend}) {
        const Workspace files;
        demo::writeRun(demo::Simulation({.dataParallel = 2}), format, files.path());
        const Json reference = importWith(files.path(), 1 << 24, 1, 1 << 24);
        QVERIFY(reference["compute-detail"].size() > 100);
        QVERIFY(importWith(files.path(), 5000, 6, 4000) == reference);
    }
}

void ImportPropertiesTest::nestingMatchesBruteForce()
{
    QVERIFY(rc::check([] {
        std::vector<TimeSpan> spans(within(1, 40));
        Json events;
        for (TimeSpan& span : spans) {
            span.begin = within(1, 30);
            span.end = span.begin + within(1, 15);
            events.push_back({{"ph", "X"},
                              {"name", std::to_string(events.size())},
                              {"ts", span.begin},
                              {"dur", span.length()}});
        }
        std::vector<std::size_t> order(spans.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {},
                                 [&](std::size_t i) { return std::pair(spans[i].begin, -spans[i].end); });
        std::vector<int> depths(spans.size());
        for (std::size_t child = 0; child < order.size(); ++child) {
            for (std::size_t parent = 0; parent < child; ++parent) {
                if (spans[order[parent]].end >= spans[order[child]].end)
                    depths[order[child]] = depths[order[parent]] + 1;
            }
        }
        Workspace workspace;
        const Json slices = rows(workspace.openTrace(events.dump()), "slices");
        RC_ASSERT(slices.size() == spans.size());
        for (const Json& slice : slices)
            RC_ASSERT(slice["depth"].get<int>() == depths[std::stoul(slice["name"].get<std::string>())]);
    }));
}

QTEST_GUILESS_MAIN(ImportPropertiesTest)
#include "import_properties_test.moc"
