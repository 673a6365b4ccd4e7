#include "model/core/sorting.h"
#include "model/store/arguments.h"
#include "model/store/label_totals.h"
#include "tests/support/workspace.h"

#include <rapidcheck.h>

#include <numeric>
#include <random>

using namespace stepscope;
using namespace stepscope::test;

class StoreTest : public QObject {
    Q_OBJECT
private slots:
    void sortsRunsWithLateValues();
    void findsBoundsFromAnyHint();
    void keepsManyDistinctNamesWhole();
    void readsArgumentsInAnyOrder();
};

namespace {

/// `event(index)` gives the members that follow the phase.
std::string traceOf(int events, const std::function<std::string(int)>& event)
{
    std::string text = "[";
    for (int index = 0; index < events; ++index)
        text.append(R"({"ph":"X",)").append(event(index)).append(index + 1 < events ? "},\n" : "}]");
    return text;
}

} // namespace

void StoreTest::sortsRunsWithLateValues()
{
    QVERIFY(rc::check([](unsigned seed) {
        std::mt19937 random(seed);
        const unsigned jitter = 1U << random() % 8;
        std::vector<unsigned> values;
        for (auto runs = random() % (seed % 2 == 0 ? 6 : 150); runs > 0; --runs) {
            for (auto next = random() % 3000, end = next + random() % 200; next < end; ++next)
                values.push_back(unsigned(next + random() % jitter));
        }
        std::vector<unsigned> expected = values;
        std::ranges::sort(expected);
        sortNearlySorted(std::span(values));
        RC_ASSERT(values == expected);
    }));
}

void StoreTest::findsBoundsFromAnyHint()
{
    using Item = std::pair<std::int8_t, bool>;
    QVERIFY(rc::check([](std::vector<Item> items, std::uint8_t hint, std::int8_t value) {
        std::ranges::sort(items);
        const auto expected = std::ranges::lower_bound(items, value, {}, &Item::first) - items.begin();
        RC_ASSERT(lowerBoundNear<Item>(items, hint, value, &Item::first) == std::size_t(expected));
    }));
}

/// More names than a thread keeps totals of, and more bytes than one part of a result holds.
void StoreTest::keepsManyDistinctNamesWhole()
{
    constexpr int kNames = 30'000;
    const auto nameOf = [](int number) { return std::string(80, 'n') + std::to_string(number); };
    Workspace workspace;
    workspace.options.threads = 3;
    const RunPtr run = workspace.openTrace(traceOf(3 * kNames, [&](int index) {
        return R"("name":")" + nameOf(index % kNames) + R"(","tid":)" + std::to_string(index % 7) +
               R"(,"ts":)" + std::to_string(10 * index + 1) + R"(,"dur":)" +
               std::to_string(1 + index / kNames);
    }));
    const auto labels = run->ranks[0].rank->labels();
    const auto totals = run->ranks[0].rank->result<LabelTotals>();
    QCOMPARE(labels->size(), LabelId(kNames));
    for (int id = 0; id < kNames; ++id) {
        QVERIFY(labels->at(id).name == nameOf(id));
        const SliceTotal& total = totals->byLabel[id];
        QCOMPARE(std::tuple(total.count, total.sum, total.min, total.max),
                 std::tuple(std::uint64_t(3), Nanos(6000), Nanos(1000), Nanos(3000)));
    }
}

/// Enough jumps between enough blocks that the reader moves them to its scratch file.
void StoreTest::readsArgumentsInAnyOrder()
{
    constexpr int kEvents = 4000;
    const auto argumentsOf = [](int index) {
        return index % 50 == 0 ? std::string() : R"({"n":)" + std::to_string(index) + '}';
    };
    Workspace workspace;
    workspace.options.chunkBytes = 2000;
    const RunPtr run = workspace.openTrace(traceOf(kEvents, [&](int index) {
        const std::string arguments = argumentsOf(index);
        return R"("name":"op","ts":1,"dur":1)" + (arguments.empty() ? "" : R"(,"args":)" + arguments);
    }));
    std::vector<int> order(kEvents);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, std::mt19937(1));
    ArgumentReader reader(*run->ranks[0].rank);
    for (const int index : order)
        QCOMPARE(reader.json(index), argumentsOf(index));
}

QTEST_GUILESS_MAIN(StoreTest)
#include "store_test.moc"
