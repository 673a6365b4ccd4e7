#include "model/core/decimal.h"
#include "model/core/intervals.h"
#include "model/core/quantities.h"
#include "model/rank/device/kernel_names.h"
#include "model/table/declare.h"
#include "model/table/table_writers.h"
#include "tests/support/workspace.h"

#include <rapidcheck.h>

using namespace stepscope;
using namespace stepscope::test;

namespace {

struct Row {
    std::string name;
    std::optional<Nanos> time;
};

TablePtr tableOf(std::vector<Row> rows)
{
    return makeTable<Row>(
        {{"name", "", "", Unit::Text, [](const Row& row) { return textCell(row.name); }},
         {"time_us", "", "", Unit::Microseconds, [](const Row& row) { return numberCell(row.time); }}},
        {std::move(rows)});
}

std::string written(const TablePtr& table, TableFormat format)
{
    std::string text;
    writeTable({*table, selectRows(*table, {}), {}, format}, [&](std::string_view piece) { text += piece; });
    return text;
}

} // namespace

class NumbersAndTablesTest : public QObject {
    Q_OBJECT
private slots:
    void parsesDigitsExactly()
    {
        QCOMPARE(parseMicroseconds("1736400000123456.789"), 1736400000123456789);
        QCOMPARE(parseMicroseconds("1.736400000123456789E+15"), 1736400000123456789);
        QCOMPARE(parseMicroseconds("0.0005"), 1);
        QCOMPARE(parseMicroseconds("-0.0005"), -1);
        QCOMPARE(parseMicroseconds("0.00049999"), 0);
        QCOMPARE(parseMicroseconds("5e-400"), 0);
        for (const char* bad : {"", "-", ".", "1x", "1.2.3", "1e", "9223372036854775.808", "1e400"})
            QVERIFY2(!parseMicroseconds(bad), bad);
    }

    void printsWhatItParses()
    {
        QVERIFY(rc::check([](std::int64_t value) {
            RC_PRE(value != kNoTime);
            RC_ASSERT(*parseMicroseconds(plainText(value, Unit::Microseconds)) == value);
        }));
    }

    void roundsQuantitiesToThreeDigits()
    {
        QLocale::setDefault(QLocale::c());
        QCOMPARE(formatDuration(842), QStringLiteral("842 ns"));
        QCOMPARE(formatDuration(12'345), QStringLiteral("12.3 µs"));
        QCOMPARE(formatDuration(999'600'000), QStringLiteral("1.00 s"));
        QCOMPARE(formatShare(1, 5000), QStringLiteral("<0.1%"));
    }

    void shortensKernelNames()
    {
        QCOMPARE(shortKernelName("void at::(anonymous namespace)::add<a::b<1>, (c)2>(int, d::e)"), "add");
        QCOMPARE(shortKernelName("std::enable_if<!(false), void>::type internal::kernel<int>(x)"), "kernel");
        QCOMPARE(shortKernelName("void cutlass::Kernel<cutlass_80_gemm>(cutlass_80_gemm::Params)"),
                 "cutlass_80_gemm");
        QCOMPARE(shortKernelName("Memcpy HtoD (Pinned -> Device)"), "Memcpy HtoD");
    }

    void measuresUnionsAsCountingDoes()
    {
        QVERIFY(rc::check([](std::vector<std::pair<std::uint8_t, std::uint8_t>> spans, std::uint8_t from,
                             std::uint8_t length) {
            std::ranges::sort(spans);
            std::array<IntervalSet, 2> sets;
            std::array<std::array<bool, 512>, 2> covered{};
            for (const auto& [begin, size] : spans) {
                sets[size % 2].add({begin, begin + size / 16});
                std::fill_n(covered[size % 2].begin() + begin, size / 16, true);
            }
            Nanos expected = 0;
            for (int time = from; time < from + length; ++time)
                expected += covered[0][time] && !covered[1][time] ? 1 : 0;
            RC_ASSERT(sets[0].without(sets[1]).lengthWithin({from, from + length}) == expected);
        }));
    }

    void sortsNumbersAsNumbersWithMissingLast()
    {
        const TablePtr table = tableOf({{"b", 10'000}, {"a", {}}, {"Ab", 9'000}, {"b", -5}, {"c", 9'000}});
        COMPARE_JSON(selectRows(*table, {.sortColumn = 1}), {3, 2, 4, 0, 1});
        COMPARE_JSON(selectRows(*table, {.sortColumn = 1, .descending = true}), {0, 2, 4, 3, 1});
        COMPARE_JSON(selectRows(*table, {.text = "B", .sortColumn = 0}), {2, 0, 3});
        COMPARE_JSON(selectRows(*table, {.equals = {{1, "9"}}}), {2, 4});
    }

    void keepsTextFromRunning()
    {
        const TablePtr table = tableOf({{"=1+1", -1500}, {"-3", {}}, {"a,\"b\"\n", 0}, {"\x1b[2J", 1}});
        QCOMPARE(written(table, TableFormat::Csv),
                 "name,time_us\r\n'=1+1,-1.500\r\n-3,\r\n\"a,\"\"b\"\"\n\",0.000\r\n\x1b[2J,0.001\r\n");
        QVERIFY(!written(table, TableFormat::Aligned).contains("\x1b"));
        COMPARE_JSON(Json::parse(written(table, TableFormat::Json))[2]["name"], "a,\"b\"\n");
    }

    void aFailedSaveLeavesTheOldFile()
    {
        const Workspace workspace;
        const Path file = workspace.write("table.csv", "old");
        const auto cancel = [](const TextSink& sink) {
            sink("new");
            throw Cancelled();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, saveFile(file, cancel));
        QCOMPARE(readFile(file), "old");
        QCOMPARE(std::distance(std::filesystem::directory_iterator(workspace.path()), {}), 1);
    }
};

QTEST_GUILESS_MAIN(NumbersAndTablesTest)
#include "numbers_and_tables_test.moc"
