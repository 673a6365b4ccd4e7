#include "model/store/scan.h"
#include "model/timeline/alignment.h"
#include "model/timeline/argument_list.h"
#include "model/timeline/arrangement.h"
#include "model/timeline/flows.h"
#include "model/timeline/range_statistics.h"
#include "model/timeline/reduction.h"
#include "model/timeline/search.h"
#include "model/timeline/slice_lookup.h"
#include "model/timeline/viewport.h"
#include "tests/support/random_trace.h"
#include "tests/support/workspace.h"

#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

using namespace stepscope;
using namespace stepscope::test;

namespace {

std::vector<ShownRank> shownRanks(const RunPtr& run)
{
    std::vector<int> numbers;
    std::ranges::transform(run->ranks, std::back_inserter(numbers), &RankEntry::number);
    return ranksToShow(*run, numbers);
}

SliceRef firstNamed(const ShownRank& shown, const QString& name)
{
    return Search({eventTracksOf(shown)}, namesContaining(name, true)).nth(0).value();
}

Json namesOf(const ShownRank& shown, const std::vector<SliceRef>& refs)
{
    Json names = Json::array();
    for (const SliceRef& ref : refs)
        names.push_back(shown.rank->labels()->at(ref.slice.label).name);
    return names;
}

/// Count, total, self, min and max by name.
using Totals = std::map<std::string, std::array<Nanos, 5>>;

Totals totalsOf(const Table& table)
{
    Totals totals;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        auto* value = totals[plainText(table.cell(row, 0), Unit::Text)].data();
        for (const char* key : {"count", "total_us", "self_us", "min_us", "max_us"})
            *value++ = std::get<std::int64_t>(table.cell(row, *table.findColumn(key)));
    }
    return totals;
}

} // namespace

class TimelineModelTest : public QObject {
    Q_OBJECT

    /// Of any length from a nanosecond up, and often on the edges of slices.
    TimeSpan anySpan() const
    {
        const auto anyEdge = [this] {
            const Slice& slice =
                m_all[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, m_all.size()))].slice;
            return *rc::gen::element(slice.start, slice.end(), slice.start + slice.duration / 2,
                                     slice.start - 1);
        };
        const Nanos one = anyEdge();
        const Nanos other = *rc::gen::arbitrary<bool>()
                                ? anyEdge()
                                : one + (Nanos(1) << *rc::gen::resize(100, rc::gen::inRange(0, 36)));
        return {std::min(one, other), std::max(one, other) + (one == other ? 1 : 0)};
    }

    Workspace m_workspace;
    ShownRank m_shown;
    TrackId m_thread = 0;
    TrackId m_counter = 0;
    std::vector<SliceRef> m_all; ///< By start, then lane.

private slots:
    void initTestCase();
    void groupsAccountForEverySliceInView();
    void countersKeepTheirPeaks();
    void rangeTotalsEqualThoseOfAFullScan();
    void cutsSlicesToTheRangeAndCountsRecursionOnce();
    void findsWhatAFullScanFinds();
    void findsParentsAndNeighbours();
    void followsAFlowFromOperatorToKernelAndBack_data();
    void followsAFlowFromOperatorToKernelAndBack();
    void bindsAHeadToTheNextSlice();
    void arrangesTracksAsTheProducerAndThenTheUserSays();
    void alignsRanks();
    void zoomsToANanosecondWithoutDrift();
    void listsArgumentsAsWritten();
};

#ifndef Q_MOC_RUN // It cannot read raw strings.

constexpr const char* kTwoProcesses = R"([
    {"ph":"X","name":"a","pid":1,"tid":1,"ts":0,"dur":5}, {"ph":"X","name":"b","pid":1,"tid":2,"ts":0,"dur":5},
    {"ph":"X","name":"c","pid":2,"tid":1,"ts":0,"dur":5}, {"ph":"C","name":"depth","pid":2,"ts":1,"args":{"value":3}},
    {"ph":"M","name":"process_name","pid":1,"args":{"name":"Host"}},
    {"ph":"M","name":"process_name","pid":2,"args":{"name":"Device"}},
    {"ph":"M","name":"process_sort_index","pid":1,"args":{"sort_index":2}},
    {"ph":"M","name":"process_sort_index","pid":2,"args":{"sort_index":1}},
    {"ph":"M","name":"thread_name","pid":1,"tid":1,"args":{"name":"main"}},
    {"ph":"M","name":"thread_name","pid":1,"tid":2,"args":{"name":"loader"}},
    {"ph":"M","name":"thread_name","pid":1,"tid":3,"args":{"name":"empty"}}])";

void TimelineModelTest::initTestCase()
{
    m_shown = shownRanks(m_workspace.openTrace(randomTrace(1, 150'000))).front();
    m_thread = m_shown.outline->groups.front().tracks.front();
    m_counter = m_shown.outline->groups.front().tracks.back();
    const Track& track = m_shown.track(m_thread);
    for (std::uint32_t lane = 0; lane < track.lanes.size(); ++lane) {
        scanBlocks(*m_shown.rank, {.lanes = {track.lanes[lane]}}, kAllTime, {},
                   [&](std::span<const Slice> slices) {
                       for (const Slice& slice : slices)
                           m_all.push_back({m_shown.number, m_thread, lane, slice});
                   });
    }
    std::ranges::stable_sort(m_all, {}, [](const SliceRef& ref) { return ref.slice.start; });
    QVERIFY(std::ranges::any_of(track.lanes, [](const Lane& lane) { return lane.levels.size() >= 3; }));
}

void TimelineModelTest::groupsAccountForEverySliceInView()
{
    QVERIFY(rc::check([this] {
        const TimeSpan span = anySpan();
        const auto lane = *rc::gen::resize(100, rc::gen::inRange<std::uint32_t>(0, 4));
        const Buckets buckets =
            Buckets::covering(span, double(span.length()) / *rc::gen::element(50, 700, 1920));
        const auto groups = reduceSlices(*m_shown.rank, m_shown.track(m_thread).lanes[lane], buckets);
        RC_ASSERT(groups.size() <= std::size_t(2 * (buckets.span.length() >> buckets.shift) + 6));

        std::vector<Slice> slices;
        for (const SliceRef& ref : m_all) {
            if (ref.lane == lane)
                slices.push_back(ref.slice);
        }
        auto next = std::ranges::lower_bound(slices, span.begin, {}, &Slice::end);
        for (const SliceGroup& group : groups) {
            if (group.start <= buckets.span.begin || group.finish >= buckets.span.end) {
                // It may have been cut at the edge; it must still cover what lies under it.
                while (next != slices.end() &&
                       encloses({group.start, group.finish}, {next->start, next->end()}) &&
                       (next->start < group.finish ||
                        next->start >> buckets.shift == group.start >> buckets.shift))
                    ++next;
                continue;
            }
            auto first = std::ranges::lower_bound(slices, group.start, {}, &Slice::start);
            RC_ASSERT((first <= next));
            SliceGroup expected = SliceGroup::of(*first);
            for (std::uint64_t member = 1; member < group.count; ++member)
                expected.absorb(SliceGroup::of(*++first));
            RC_ASSERT(
                std::tie(group.start, group.finish, group.busy, group.longest, group.label) ==
                std::tie(expected.start, expected.finish, expected.busy, expected.longest, expected.label));
            RC_ASSERT(group.count == 1U || group.longest < buckets.width());
            next = std::max(next, first + 1);
        }
        RC_ASSERT((next == slices.end() || next->start > span.end));
    }));
}

void TimelineModelTest::countersKeepTheirPeaks()
{
    std::vector<Sample> samples;
    for (const LaneNode& block : m_shown.track(m_counter).lanes.front().levels.front())
        std::ranges::copy(*m_shown.rank->cachedBlob<std::vector<Sample>>(block.blob),
                          std::back_inserter(samples));
    QCOMPARE(wholeCounter(m_shown, m_counter).max, 1e6);
    QVERIFY(rc::check([&] {
        const TimeSpan span = anySpan();
        const Buckets buckets = Buckets::covering(span, double(span.length()) / 1000);
        const auto groups = reduceSamples(m_shown, m_counter, buckets);
        auto sample = std::ranges::lower_bound(samples, span.begin, {}, &Sample::start);
        for (const SampleGroup& group : groups) {
            for (; sample != samples.end() && sample->start <= std::min(group.finish, span.end); ++sample) {
                if (sample->start < group.start || sample->value < group.min || sample->value > group.max)
                    RC_FAIL("A sample lies outside its group.");
            }
        }
        RC_ASSERT((sample == samples.end() || sample->start > span.end));
    }));
}

void TimelineModelTest::rangeTotalsEqualThoseOfAFullScan()
{
    const auto labels = m_shown.rank->labels();
    std::vector<Slice> nested;
    scanNested(*m_shown.rank, m_shown.track(m_thread), kAllTime, {},
               [&](const Slice& slice) { nested.push_back(slice); });
    QVERIFY(rc::check([&] {
        const TimeSpan range = anySpan();
        const auto within = [&](const Slice& slice) {
            return std::max<Nanos>(0, std::min(slice.end(), range.end) - std::max(slice.start, range.begin));
        };
        std::vector<Nanos> self(nested.size());
        std::vector<std::size_t> open;
        for (std::size_t index = 0; index < nested.size(); ++index) {
            open.resize(nested[index].depth);
            self[index] = within(nested[index]);
            if (!open.empty())
                self[open.back()] -= self[index];
            open.push_back(index);
        }
        std::vector<SliceTotal> byLabel(labels->size());
        for (std::size_t index = 0; index < nested.size(); ++index) {
            Slice cut = nested[index];
            if (!reachesInto({cut.start, cut.end()}, range))
                continue;
            cut.duration = within(cut);
            cut.self = std::max<Nanos>(0, self[index]);
            byLabel[cut.label].add(cut);
        }
        Totals expected;
        for (std::size_t label = 0; label < byLabel.size(); ++label) {
            if (const SliceTotal& total = byLabel[label]; total.count > 0)
                expected[std::string(labels->names[label])] = {Nanos(total.count), total.total, total.self,
                                                               total.min, total.max};
        }
        RC_ASSERT(totalsOf(*rangeStatistics({eventTracksOf(m_shown)}, range)) == expected);
    }));
}

void TimelineModelTest::cutsSlicesToTheRangeAndCountsRecursionOnce()
{
    const ShownRank shown = shownRanks(m_workspace.openTrace(R"([
        {"ph":"X","name":"f","ts":0,"dur":10}, {"ph":"X","name":"f","ts":1,"dur":5},
        {"ph":"X","name":"g","ts":3,"dur":1}, {"ph":"X","name":"g","ts":8,"dur":1}])"))
                                .front();
    COMPARE_JSON(totalsOf(*rangeStatistics({eventTracksOf(shown)}, {2000, 8000})),
                 Totals{{"f", {2, 6000, 5000, 4000, 6000}}, {"g", {1, 1000, 1000, 1000, 1000}}});
}

void TimelineModelTest::findsWhatAFullScanFinds()
{
    const auto labels = m_shown.rank->labels();
    for (const auto& [text, isExpression] : {std::pair("RARE", false), std::pair("^op[35]$", true)}) {
        const LabelTest test = namesContaining(QString::fromUtf8(text), isExpression);
        const Search search({eventTracksOf(m_shown)}, test);
        std::vector<SliceRef> matches;
        std::ranges::copy_if(m_all, std::back_inserter(matches),
                             [&](const SliceRef& ref) { return test(labels->at(ref.slice.label)); });
        QVERIFY(matches.size() > 5);
        QCOMPARE(search.count(), matches.size());
        const DurationHistogram histogram = search.histogram(24);
        QCOMPARE(std::reduce(histogram.bins.begin(), histogram.bins.end()), matches.size());
        QVERIFY(rc::check([&] {
            const auto index = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, matches.size()));
            const auto position = Search::Position::of(m_shown, matches[index]);
            RC_ASSERT(search.countBefore(position) == index);
            RC_ASSERT((search.nth(index) == matches[index]));
            RC_ASSERT((search.next(position, false) == matches[(index + 1) % matches.size()]));
            RC_ASSERT(
                (search.next(position, true) == matches[(index + matches.size() - 1) % matches.size()]));
        }));
    }
    QVERIFY_THROWS_EXCEPTION(UsageError, namesContaining(QStringLiteral("(op"), true));
}

void TimelineModelTest::findsParentsAndNeighbours()
{
    std::map<EventId, EventId> parents;
    std::vector<EventId> open;
    scanNested(*m_shown.rank, m_shown.track(m_thread), kAllTime, {}, [&](const Slice& slice) {
        open.resize(slice.depth);
        parents[slice.id] = open.empty() ? kNoEvent : open.back();
        open.push_back(slice.id);
    });
    for (std::size_t index = 0; index < m_all.size(); index += 7) {
        const SliceRef& ref = m_all[index];
        const auto ancestors = ancestorsOf(m_shown, ref, 10);
        QCOMPARE(ancestors.size(), ref.slice.depth);
        QCOMPARE(ancestors.empty() ? kNoEvent : ancestors.front().slice.id, parents[ref.slice.id]);
        QVERIFY(closestTo(m_shown, m_thread, ref.span())->span() == ref.span());
        if (const auto next = neighbourOf(m_shown, ref, false))
            QVERIFY(neighbourOf(m_shown, *next, true) == ref);
    }
}

void TimelineModelTest::followsAFlowFromOperatorToKernelAndBack_data()
{
    QTest::addColumn<QString>("flows");
    QTest::newRow("arrows") << QStringLiteral(
        R"(,{"ph":"s","cat":"ac2g","name":"ac2g","id":7,"pid":1,"tid":1,"ts":20},
        {"ph":"f","cat":"ac2g","name":"ac2g","id":7,"pid":0,"tid":7,"ts":200,"bp":"e"})");
    QTest::newRow("correlation only") << QString();
}

void TimelineModelTest::followsAFlowFromOperatorToKernelAndBack()
{
    QFETCH(QString, flows);
    const ShownRank shown = shownRanks(m_workspace.openTrace(R"({"traceEvents":[
        {"ph":"X","cat":"python_function","name":"train.py","pid":1,"tid":1,"ts":0,"dur":100},
        {"ph":"X","cat":"cpu_op","name":"aten::mm","pid":1,"tid":1,"ts":10,"dur":50},
        {"ph":"X","cat":"cuda_runtime","name":"earlier","pid":1,"tid":1,"ts":15,"dur":5},
        {"ph":"X","cat":"cuda_runtime","name":"cudaLaunchKernel","pid":1,"tid":1,"ts":20,"dur":5,"args":{"correlation":7}},
        {"ph":"X","cat":"kernel","name":"gemm","pid":0,"tid":7,"ts":200,"dur":30,"args":{"correlation":7,"device":0,"stream":7}})" +
                                                             flows.toStdString() + "]}"))
                                .front();
    const auto chainOf = [&](const char* name) {
        return flowChainOf(shown, firstNamed(shown, QString::fromUtf8(name)));
    };
    COMPARE_JSON(namesOf(shown, chainOf("aten::mm").after), Json::array({"cudaLaunchKernel", "gemm"}));
    COMPARE_JSON(namesOf(shown, chainOf("gemm").before), Json::array({"cudaLaunchKernel", "aten::mm"}));
    QCOMPARE(chainOf("gemm").links.size(), 1U);
    QVERIFY(chainOf("earlier").links.empty());
}

void TimelineModelTest::bindsAHeadToTheNextSlice()
{
    const ShownRank shown = shownRanks(m_workspace.openTrace(R"([
        {"ph":"X","name":"post","tid":1,"ts":0,"dur":5}, {"ph":"s","name":"n","id":1,"tid":1,"ts":1},
        {"ph":"X","name":"busy","tid":2,"ts":0,"dur":9}, {"ph":"f","name":"n","id":1,"tid":2,"ts":7},
        {"ph":"X","name":"run","tid":2,"ts":10,"dur":5}])"))
                                .front();
    COMPARE_JSON(namesOf(shown, flowChainOf(shown, firstNamed(shown, "run")).before), Json::array({"post"}));
    QVERIFY(flowChainOf(shown, firstNamed(shown, "busy")).before.empty());
}

void TimelineModelTest::arrangesTracksAsTheProducerAndThenTheUserSays()
{
    const std::vector<ShownRank> ranks = shownRanks(m_workspace.openTrace(kTwoProcesses));
    const Outline& outline = *ranks.front().outline;
    std::vector<Notebook> notebooks(1);
    TrackSettings& settings = notebooks.front().tracks;
    const auto titles = [&](const QString& filter = {}) {
        const Arrangement rows = arrange(ranks, notebooks, filter);
        QStringList all;
        for (const auto* part : {&rows.pinned, &rows.scrolling}) {
            for (const TrackRow& row : *part)
                all += titleOf(ranks.front(), row);
        }
        return all.join(u'|');
    };
    QCOMPARE(titles(), "Rank 0|Device|Thread 1|depth|Host|main|loader");
    QCOMPARE(titles("LOAD"), "Rank 0|Host|loader");
    QCOMPARE(titles("nothing"), "");

    const std::vector<TrackRow> rows = arrange(ranks, notebooks, {}).scrolling;
    QVERIFY(!areSiblings(outline, rows[2], rows[5]));
    moveRow(settings, outline, rows[4], rows[1]);
    moveRow(settings, outline, rows[5], rows[6]);
    QCOMPARE(titles(), "Rank 0|Host|loader|main|Device|Thread 1|depth");
    settings.pinned = {keyOf(outline, rows[3])};
    settings.hidden = {keyOf(outline, rows[5])};
    settings.collapsed[keyOf(outline, rows[1])] = true;
    QCOMPARE(titles(), "depth|Rank 0|Host|loader|Device");
    reveal(settings, outline, rows[5].item);
    QCOMPARE(titles(), "depth|Rank 0|Host|loader|main|Device");
}

void TimelineModelTest::alignsRanks()
{
    const auto write = [this](int rank, const char* base, int late) {
        m_workspace.write(
            "aligned/" + std::to_string(rank) + ".json",
            QStringLiteral(R"({"baseTimeNanoseconds":%1,"distributedInfo":{"rank":%2},"traceEvents":[
                {"ph":"X","cat":"cpu_op","name":"op","ts":100,"dur":1},
                {"ph":"X","cat":"user_annotation","name":"ProfilerStep#3","ts":%3,"dur":50},
                {"ph":"X","cat":"cpu_op","name":"op","ts":%4,"dur":1}]})")
                .arg(base)
                .arg(rank)
                .arg(110 + late)
                .arg(120 + 2 * late)
                .toStdString());
    };
    write(0, "1000000", 0);
    write(1, "1007000", 10);
    const RunPtr run = m_workspace.open("aligned");
    std::vector<ShownRank> ranks = shownRanks(run);
    QCOMPARE(align(ranks, run, {}).extent.end, 77'000);
    QCOMPARE(ranks[0].toAxis(100'000), 0);
    QCOMPARE(ranks[1].toAxis(100'000), 7000);

    align(ranks, run, {Alignment::Kind::StepStart, 3});
    QCOMPARE(ranks[0].toAxis(110'000), ranks[1].toAxis(120'000));
    QCOMPARE(align(ranks, run, {Alignment::Kind::StepStart, 4}).unaligned, 2U);

    const SliceRef second = *neighbourOf(ranks[0], firstNamed(ranks[0], "^op"), false);
    const Alignment onSecondCall = alignmentOn(ranks[0], nearestInLane(ranks[0], second.track, 1, 0));
    QCOMPARE(onSecondCall.occurrence, 1U);
    align(ranks, run, onSecondCall);
    QCOMPARE(ranks[0].toAxis(120'000), ranks[1].toAxis(140'000));
    QCOMPARE(ranks[1].toAxis(100'000), 0);
}

void TimelineModelTest::zoomsToANanosecondWithoutDrift()
{
    const TimeSpan bounds{0, 3'000'000'000'000'000};
    Viewport view = Viewport::of(bounds);
    const Nanos under = view.timeAt(0.8125);
    for (int notch = 0; notch < 200; ++notch)
        view = view.zoomed(0.75, 0.8125, bounds);
    QCOMPARE(view.length, Viewport::kShortest);
    QVERIFY(std::abs(view.timeAt(0.8125) - under) <= 1);
    QVERIFY(std::abs(view.shareOf(under) - view.panned(0.001).shareOf(under) - 0.001) < 1e-9);
    const Ruler ruler = rulerOf(view, 10);
    QCOMPARE(ruler.ticks[1].time - ruler.ticks[0].time, 1);
    QVERIFY(ruler.ticks[1].text.endsWith(u" ns"));
    QVERIFY(view.zoomed(1e30, 0.5, bounds) == Viewport::of(bounds));
    QVERIFY(rulerOf(Viewport::of(kAllTime), 10).ticks.size() < 20);
    QCOMPARE(formatExactTime(4'944'012'000), "4.944 012 s");
    QCOMPARE(formatExactTime(1'000'000'001), "1.000 000 001 s");
}

void TimelineModelTest::listsArgumentsAsWritten()
{
    const std::vector<ArgumentText> expected{
        {"t", "1736400000123456.789"}, {"a.b", "x\"y"}, {"dims", "[[1, 2], [], \"s\", {k: null}]"}};
    QVERIFY(
        listArguments(R"({"t":1736400000123456.789,"a":{"b":"x\"y"},"dims":[[1,2],[],"s",{"k":null}]})") ==
        expected);
    QCOMPARE(listArguments("{torn").front().value, "{torn");
}

#endif

QTEST_GUILESS_MAIN(TimelineModelTest)
#include "timeline_model_test.moc"
