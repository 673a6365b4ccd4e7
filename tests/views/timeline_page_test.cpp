#include "model/reports/catalog.h"
#include "model/store/scan.h"
#include "model/timeline/slice_lookup.h"
#include "tests/support/random_trace.h"
#include "tests/support/torch_trace.h"
#include "tests/views/support/window_fixture.h"
#include "views/look/state_panel.h"
#include "views/look/theme.h"
#include "views/tables/report_table.h"
#include "views/timeline/histogram_view.h"
#include "views/timeline/timeline_canvas.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTextBrowser>
#include <QToolTip>

#include <rapidcheck.h>

#include <QCheckBox>
#include <cmath>

using namespace stepscope;
using namespace stepscope::test;

namespace {

/// The window on the timeline, and a user's hands.
struct Timeline : WindowFixture {
    void show(const Path& path)
    {
        open(path);
        showPage(QStringLiteral("timeline"));
        canvas = find<TimelineCanvas>();
    }
    void showTrace(std::string_view text) { show(workspace.write("trace.json", text)); }

    TimelineState& state() const { return canvas->state(); }
    const TimelineScene& scene() const { return canvas->scene(); }

    int yOf(const QString& title, int lane = 0) const
    {
        for (std::size_t index = 0; index < scene().rows.rows().size(); ++index) {
            if (scene().titleOf(scene().rows.rows()[index]) == title)
                return int(scene().rows.topOf(index)) + lane * scene().metrics.lane + 10;
        }
        throw std::runtime_error("No row is called " + title.toStdString());
    }
    QPoint at(double microseconds, const QString& title, int lane = 0) const
    {
        return {int(scene().xOf(std::llround(microseconds * 1000))), yOf(title, lane)};
    }
    QString titles() const
    {
        QStringList all;
        for (const TrackRow& row : scene().rows.rows())
            all += scene().titleOf(row);
        return all.join(u'|');
    }
    QString selected() const
    {
        return state().selection() ? toQString(state().selection()->label.name) : QString();
    }
    QString textOf(const char* browser)
    {
        return find<QTextBrowser>(QString::fromUtf8(browser))->toPlainText().simplified();
    }

    void click(QPoint point)
    {
        QTest::mouseClick(canvas, Qt::LeftButton, {}, point);
        settle();
    }
    void hover(QPoint point) { QTest::mouseMove(window().windowHandle(), canvas->mapTo(&window(), point)); }
    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::mousePress(canvas, Qt::LeftButton, modifiers, from);
        QMouseEvent move(QEvent::MouseMove, to, canvas->mapToGlobal(to), Qt::NoButton, Qt::LeftButton,
                         modifiers);
        QApplication::sendEvent(canvas, &move);
        QTest::mouseRelease(canvas, Qt::LeftButton, modifiers, to);
        settle();
    }
    void wheel(QPoint point, QPoint angle, Qt::KeyboardModifiers modifiers = {}) const
    {
        QWheelEvent event(point, canvas->mapToGlobal(point), {}, angle, Qt::NoButton, modifiers,
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(canvas, &event);
    }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(QApplication::focusWidget(), key, modifiers);
        settle();
    }
    void type(const QString& text)
    {
        QTest::keyClicks(QApplication::focusWidget(), text);
        settle();
    }

    TimelineCanvas* canvas = nullptr;
};

} // namespace

class TimelinePageTest : public QObject {
    Q_OBJECT

private slots:
    void drawsWhatAFullScanWould();
    void showsALoneShortSliceAtEveryZoom();
    void navigatesByWheelKeysAndStrip();
    void inspectsASliceAndFollowsItsFlow();
    void showsAKernelsOriginAndTakesAStepMarker();
    void measuresADraggedRange();
    void findsAndDims();
    void remembersMarksAndTracksWithoutTheIndex();
    void opensAKernelsRowAndGoesBack();
    void exportsThePictureAndTheTrace();
    void copesWithAHundredThousandLanesAndThousandsOfTracks();
    void showsCompanionsOnRequest();
    void saysWhenThereIsNoTimeline();
};

constexpr const char* kTraining = R"({"traceEvents":[
    {"ph":"M","name":"thread_name","pid":1,"tid":1,"args":{"name":"main"}},
    {"ph":"X","cat":"user_annotation","name":"ProfilerStep#1","pid":1,"tid":1,"ts":0,"dur":500},
    {"ph":"X","cat":"user_annotation","name":"ProfilerStep#2","pid":1,"tid":1,"ts":500,"dur":500},
    {"ph":"X","cat":"cpu_op","name":"aten::mm <b>","pid":1,"tid":1,"ts":100,"dur":100,"args":{"note":"<img src=x>"}},
    {"ph":"X","cat":"cpu_op","name":"aten::add","pid":1,"tid":1,"ts":300,"dur":100},
    {"ph":"X","cat":"cpu_op","name":"aten::mm <b>","pid":1,"tid":1,"ts":700,"dur":120},
    {"ph":"X","cat":"cuda_runtime","name":"cudaLaunchKernel","pid":1,"tid":1,"ts":150,"dur":20.001,"args":{"correlation":7}},
    {"ph":"X","cat":"kernel","name":"gemm","pid":0,"tid":7,"ts":220,"dur":60,"args":{"correlation":7,"device":0,"stream":7}},
    {"ph":"s","cat":"ac2g","name":"ac2g","id":7,"pid":1,"tid":1,"ts":150},
    {"ph":"f","cat":"ac2g","name":"ac2g","id":7,"pid":0,"tid":7,"ts":220,"bp":"e"}]})";

void TimelinePageTest::drawsWhatAFullScanWould()
{
    Timeline timeline;
    timeline.showTrace(randomTrace(2, 90'000));
    const ShownRank shown = timeline.state().ranks().front();
    const TrackId thread = shown.outline->groups.front().tracks.front();
    std::vector<std::vector<Slice>> lanes;
    for (const Lane& lane : shown.track(thread).lanes) {
        lanes.emplace_back();
        scanBlocks(*shown.rank, {.lanes = {lane}}, kAllTime, {}, [&](std::span<const Slice> slices) {
            std::ranges::copy(slices, std::back_inserter(lanes.back()));
        });
    }
    QVERIFY(rc::check([&] {
        const auto below = [](std::size_t limit) {
            return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, limit));
        };
        const Band band{{RowKind::Track, 0, thread}, BandKind::Slices, thread, std::uint32_t(below(4))};
        const std::vector<Slice>& slices = lanes[band.lane];
        const Viewport view =
            Viewport{slices[below(slices.size())].start, 0, std::pow(1.3, 8 + double(below(85)))}.panned(
                -double(below(100)) / 100);
        const BandFrame frame{view, 200 + int(below(1800)), 16};
        const Strip strip = readStrip(shown, band, Buckets::covering(view.span(), view.length / frame.width),
                                      Theme::current(), nullptr, {});
        BandPicture picture;
        layOutSlices(picture, strip, frame);

        std::vector<bool> drawn(frame.width);
        for (const Bar& bar : picture.bars)
            std::fill(drawn.begin() + bar.left, drawn.begin() + bar.right, true);
        std::vector<bool> occupied(frame.width);
        for (const Slice& slice : slices) {
            const int first = std::max(0, int(std::floor(frame.xOf(slice.start))));
            const int last = std::min(frame.width - 1, int(std::floor(frame.xOf(slice.end()))));
            if (first <= last)
                std::fill(occupied.begin() + first, occupied.begin() + last + 1, true);
        }
        // Rounding to pixels and the gap between neighbours move an edge by up to two columns.
        const auto hasNear = [](const std::vector<bool>& columns, int x) {
            return std::count(columns.begin() + x - 2, columns.begin() + x + 3, true) > 0;
        };
        for (int x = 2; x < frame.width - 2; ++x) {
            RC_ASSERT(!occupied[x] || hasNear(drawn, x));
            RC_ASSERT(!drawn[x] || occupied[x]);
        }
    }));
}

void TimelinePageTest::showsALoneShortSliceAtEveryZoom()
{
    std::string trace = R"([{"ph":"X","name":"lone","ts":400000000.001,"dur":0.001})";
    for (int index = 0; index < 40'000; ++index)
        trace += R"(,{"ph":"X","name":"busy","dur":5,"ts":)" +
                 std::to_string(index * 10 + (index < 20'000 ? 0 : 1'000'000'000)) + '}';
    Timeline timeline;
    timeline.showTrace(trace);
    const Nanos lone = 400'000'000'001;
    const int y = timeline.yOf("Thread 0");
    for (Nanos length = 1'000'000'000'000; length > 4; length /= 3) {
        timeline.state().jumpTo(Viewport{lone, 0, double(length)}.panned(-0.37));
        timeline.settle();
        const QRgb pixel = timeline.canvas->grab().toImage().pixel(int(timeline.scene().xOf(lone)), y);
        QVERIFY2(qGray(pixel) <= qGray(Theme::current().fillOfName("lone").rgb()),
                 qPrintable(QString::number(length)));
    }
}

void TimelinePageTest::navigatesByWheelKeysAndStrip()
{
    Timeline timeline;
    timeline.showTrace(kTraining);
    const Viewport whole = timeline.state().view();
    const Viewport& view = timeline.state().view();
    const QPoint point = timeline.at(300, "main");
    const double share = timeline.scene().shareAt(point.x());
    const Nanos under = view.timeAt(share);
    for (int notch = 0; notch < 60; ++notch)
        timeline.wheel(point, {0, 120}, Qt::ControlModifier);
    QCOMPARE(view.length, Viewport::kShortest);
    QCOMPARE(view.timeAt(share), under);
    timeline.press(Qt::Key_Backspace);
    QVERIFY(view == whole);

    QTest::keyPress(timeline.canvas, Qt::Key_W);
    QTRY_VERIFY(view.length < whole.length / 4);
    QTest::keyRelease(timeline.canvas, Qt::Key_W);
    Nanos begin = view.begin;
    timeline.press(Qt::Key_D);
    QVERIFY(view.begin > begin);
    begin = view.begin;
    timeline.drag(point, point + QPoint(50, 0), Qt::ShiftModifier);
    QVERIFY(view.begin < begin);
    begin = view.begin;
    timeline.wheel(point, {-120, 0});
    QVERIFY(view.begin > begin);
    timeline.press(Qt::Key_0, Qt::ControlModifier);
    QVERIFY(view == whole);

    QTest::mouseClick(timeline.find("timeline-steps"), Qt::LeftButton, {},
                      {timeline.at(700, "main").x(), 20});
    QVERIFY(encloses(view.span(), {500'000, 1'000'000}) && view.length < 520'000);
    timeline.press(Qt::Key_Left, Qt::ShiftModifier);
    QCOMPARE(view.begin, 0);
    timeline.bench().setStep(2);
    timeline.settle();
    QVERIFY(view.begin > 480'000);
}

void TimelinePageTest::inspectsASliceAndFollowsItsFlow()
{
    Timeline timeline;
    timeline.showTrace(kTraining);
    timeline.hover(timeline.at(110, "main", 1));
    QTRY_VERIFY(QToolTip::text().contains("aten::mm &lt;b&gt;"));
    timeline.click(timeline.at(110, "main", 1));
    QCOMPARE(timeline.selected(), "aten::mm <b>");
    QVERIFY(timeline.textOf("timeline-facts").startsWith("Start 100 µs Duration 100 µs Self time 79.999 µs"));
    QCOMPARE(timeline.textOf("timeline-arguments"), "Arguments note <img src=x>");
    QCOMPARE(timeline.textOf("timeline-relatives"),
             "Flow aten::mm <b> → cudaLaunchKernel → gemm Call stack ProfilerStep#1");
    QCOMPARE(dynamic_cast<HistogramView&>(*timeline.find<QWidget>("timeline-histogram")).histogram().count,
             2U);
    QVERIFY(timeline.canvas->accessibleDescription().contains("aten::mm"));

    for (const auto& [key, name] : {std::pair(Qt::Key_BracketRight, "cudaLaunchKernel"),
                                    {Qt::Key_BracketRight, "gemm"},
                                    {Qt::Key_BracketLeft, "cudaLaunchKernel"},
                                    {Qt::Key_BracketLeft, "aten::mm <b>"},
                                    {Qt::Key_Period, "aten::add"},
                                    {Qt::Key_Up, "ProfilerStep#1"},
                                    {Qt::Key_Right, "ProfilerStep#2"},
                                    {Qt::Key_Down, "aten::mm <b>"}}) {
        timeline.press(key);
        QCOMPARE(timeline.selected(), QString::fromUtf8(name));
    }
    auto* links = timeline.find<QTextBrowser>("timeline-relatives");
    QTextCursor cursor = links->document()->find("Step#2");
    cursor.movePosition(QTextCursor::Left, QTextCursor::MoveAnchor, 2);
    QTest::mouseClick(links->viewport(), Qt::LeftButton, {}, links->cursorRect(cursor).center());
    timeline.settle();
    QCOMPARE(timeline.selected(), "ProfilerStep#2");
    timeline.press(Qt::Key_F);
    QVERIFY(timeline.state().view().length < 700'000);
    timeline.press(Qt::Key_Q);
    QVERIFY(!timeline.find("timeline-details"));
    timeline.press(Qt::Key_Escape);
    QCOMPARE(timeline.selected(), "");
}

void TimelinePageTest::showsAKernelsOriginAndTakesAStepMarker()
{
    TorchTrace trace;
    for (const int start : {0, 100})
        trace.range("tick", start, 90)
            .host("cpu_op", "aten::mm", start + 1, 9, {{"Input Dims", {{2, 3}, {3, 4}}}})
            .kernel("gemm", start + 2, start + 20, 50);
    Timeline timeline;
    timeline.showTrace(trace.text());
    timeline.state().select(*sliceWithSpan(timeline.state().ranks().front(), {20'000, 70'000}),
                            TimelineState::Follow::Zoom);
    timeline.settle();
    QVERIFY(timeline.textOf("timeline-arguments").startsWith("Operator aten::mm Input shapes 2,3;3,4"));
    QVERIFY(timeline.textOf("timeline-relatives").endsWith("Call stack of its origin aten::mm tick"));

    QVERIFY(timeline.trigger(QStringLiteral("Mark steps by…")));
    auto* dialog = timeline.window().findChild<QInputDialog*>();
    dialog->setTextValue(QStringLiteral("tick"));
    dialog->accept();
    timeline.settle();
    QCOMPARE(timeline.bench().run()->stepNumbers().size(), 2U);
}

void TimelinePageTest::measuresADraggedRange()
{
    Timeline timeline;
    timeline.showTrace(kTraining);
    timeline.drag(timeline.at(100, "main", 1) + QPoint(3, 0), timeline.at(400, "main", 1) - QPoint(3, 0));
    QVERIFY((timeline.state().range()->span == TimeSpan{100'000, 400'000}));
    auto* table = timeline.find<ReportTable>("timeline-range");
    QCOMPARE(table->table()->rowCount(), 4U);
    table->exportCsvTo(timeline.workspace.path("range.csv"));
    timeline.settle();
    QVERIFY(readFile(timeline.workspace.path("range.csv"))
                .contains("ProfilerStep#1,user_annotation,1,300.000,100.000,"));

    timeline.press(Qt::Key_Escape);
    timeline.drag({timeline.at(100, "main").x(), 5}, {timeline.at(400, "main").x(), 5});
    QCOMPARE(table->table()->rowCount(), 5U); // With the kernel, and without the summary that repeats it.
}

void TimelinePageTest::findsAndDims()
{
    Timeline timeline;
    timeline.showTrace(kTraining);
    const auto colorAt = [&](double time) {
        return timeline.canvas->grab().toImage().pixel(timeline.at(time, "main", 1) - QPoint(0, 6));
    };
    const QRgb match = colorAt(150);
    const QRgb other = colorAt(350);
    timeline.press(Qt::Key_F, Qt::ControlModifier);
    timeline.type("MM <");
    QTRY_VERIFY(timeline.state().search());
    timeline.settle();
    const auto* count = timeline.find<QLabel>("timeline-match-count");
    QCOMPARE(count->text(), "2 matches");
    QCOMPARE(timeline.find<ReportTable>("timeline-matches")->table()->rowCount(), 2U);
    QCOMPARE(colorAt(150), match);
    QVERIFY(colorAt(350) != other);
    timeline.press(Qt::Key_Return);
    QCOMPARE(count->text(), "Match 1 of 2");
    timeline.press(Qt::Key_Return, Qt::ShiftModifier);
    QCOMPARE(count->text(), "Match 2 of 2");
    QCOMPARE(timeline.state().selectedSpan()->begin, 700'000);

    timeline.bench().setFindText("^(gemm|aten::add)$");
    timeline.settle();
    QCOMPARE(count->text(), "No matches");
    QTest::mouseClick(timeline.find("timeline-expression"), Qt::LeftButton);
    timeline.settle();
    QCOMPARE(count->text(), "2 matches");
    timeline.bench().setFindText("(");
    timeline.settle();
    QVERIFY(count->text().contains("not a regular expression"));
}

void TimelinePageTest::remembersMarksAndTracksWithoutTheIndex()
{
    Timeline timeline;
    timeline.showTrace(
        R"([{"ph":"X","name":"a","tid":1,"ts":0,"dur":50},{"ph":"X","name":"b","tid":2,"ts":10,"dur":50},
        {"ph":"X","name":"c","tid":3,"ts":20,"dur":50},{"ph":"X","name":"d","tid":4,"ts":30,"dur":50}])");
    timeline.click(timeline.at(30, "Thread 2"));
    timeline.press(Qt::Key_M);
    timeline.type("why so slow");
    timeline.press(Qt::Key_Return);
    QCOMPARE(QApplication::focusWidget(), timeline.canvas);
    timeline.drag({60, timeline.yOf("Thread 3")}, {60, timeline.yOf("Thread 1")});
    timeline.hover({60, timeline.yOf("Thread 4")});
    timeline.press(Qt::Key_P);
    timeline.hover({60, timeline.yOf("Thread 2")});
    timeline.press(Qt::Key_H);
    QCOMPARE(timeline.titles(), "Thread 4|Rank 0|Process 0|Thread 3|Thread 1");
    timeline.find("timeline-filter")->setFocus();
    timeline.type("ad 1");

    timeline.restart();
    std::filesystem::remove_all(timeline.workspace.options.indexFolder);
    timeline.show("trace.json");
    QCOMPARE(timeline.titles(), "Thread 4|Rank 0|Process 0|Thread 1");
    timeline.find<QLineEdit>("timeline-filter")->clear();
    QTest::mouseClick(timeline.find("timeline-hidden"), Qt::LeftButton);
    QCOMPARE(timeline.titles(), "Thread 4|Rank 0|Process 0|Thread 3|Thread 1|Thread 2");
    QVERIFY((timeline.state().notebook(0).marks == std::vector<Mark>{{{10'000, 60'000}, "why so slow"}}));

    timeline.click({60, timeline.yOf("Process 0")});
    QCOMPARE(timeline.titles(), "Thread 4|Rank 0|Process 0 (4 tracks)");
    const QPoint busy = timeline.at(43, "Process 0 (4 tracks)") + QPoint(0, 8);
    QVERIFY(timeline.canvas->grab().toImage().pixel(busy) != Theme::current().canvas.rgb());
}

void TimelinePageTest::opensAKernelsRowAndGoesBack()
{
    Timeline timeline;
    timeline.openDemo();
    timeline.showPage("ranks");
    const TablePtr kernels = reportNamed("compute-detail").rows(timeline.bench().run(), {.ranks = {3}}, {});
    const Place place = *kernels->place(40);
    timeline.bench().showPlace(place);
    timeline.settle();
    timeline.canvas = timeline.find<TimelineCanvas>();
    QCOMPARE(timeline.selected(),
             toQString(plainText(kernels->cell(40, *kernels->findColumn("name")), Unit::Text)));
    QCOMPARE(timeline.state().selection()->ref.rank, 3);
    QVERIFY(encloses(timeline.state().view().span(), *timeline.state().selectedSpan()));

    timeline.bench().setRanks({3, 5});
    timeline.settle();
    auto* alignment = timeline.find<QComboBox>("timeline-alignment");
    const auto startOfStep = [&](std::size_t rank) {
        const ShownRank& shown = timeline.state().ranks()[rank];
        return shown.toAxis(
            spanOf(*shown.rank->summary().findStep(*timeline.state().alignment().step))->begin);
    };
    alignment->setFocus();
    timeline.press(Qt::Key_Down);
    timeline.press(Qt::Key_Down);
    QVERIFY(timeline.state().alignment().kind == Alignment::Kind::StepStart);
    QCOMPARE(startOfStep(0), startOfStep(1));
    QVERIFY(encloses(timeline.state().view().span(), *timeline.state().selectedSpan()));

    QVERIFY(timeline.trigger("Back"));
    QCOMPARE(timeline.bench().page(), "ranks");
}

void TimelinePageTest::exportsThePictureAndTheTrace()
{
    Timeline timeline;
    timeline.showTrace(kTraining);
    timeline.drag(timeline.at(690, "main", 1), timeline.at(760, "main", 1));
    for (const auto& [command, file] :
         {std::pair("Timeline as", "view.png"), {"Timeline as", "view.svg"}, {"Trace of", "part.json"}}) {
        timeline.answerFileDialog(timeline.workspace.path(file));
        QVERIFY(timeline.trigger(command));
        timeline.settle();
    }
    QCOMPARE(QImage(pathText(timeline.workspace.path("view.png"))).width(), 2 * timeline.canvas->width());
    QVERIFY(readFile(timeline.workspace.path("view.svg")).contains("aten::mm &lt;b&gt;"));
    QCOMPARE(rows(timeline.workspace.open("part.json"), "slices").size(), 2U);
}

void TimelinePageTest::copesWithAHundredThousandLanesAndThousandsOfTracks()
{
    std::string trace = "[";
    for (int index = 0; index < 100'000; ++index)
        trace += R"({"ph":"X","name":"deep","ts":)" + std::to_string(index) + R"(,"dur":)" +
                 std::to_string(2 * (100'000 - index)) + "},";
    for (int thread = 1; thread <= 3000; ++thread)
        trace += R"({"ph":"X","name":"flat)" + std::to_string(thread) + R"(","ts":5,"dur":900,"tid":)" +
                 std::to_string(thread) + "},";
    Timeline timeline;
    timeline.showTrace(trace);
    timeline.click({60, timeline.yOf("Thread 0 (100,000 lanes)")});
    timeline.wheel({600, 300}, {0, -120 * 20'000});
    timeline.settle();
    timeline.click({timeline.at(100'000, "Rank 0").x(), 200});
    QVERIFY(timeline.state().selection()->ref.lane > 50'000);
    timeline.drag({timeline.at(50'000, "Rank 0").x(), 5}, {timeline.at(150'000, "Rank 0").x(), 5});
    QCOMPARE(plainText(timeline.find<ReportTable>("timeline-range")->table()->cell(0, 2), Unit::Count),
             "100000");

    timeline.bench().showPage("timeline", "flat2999");
    timeline.settle();
    QCOMPARE(timeline.selected(), "flat2999");
    QVERIFY(timeline.canvas->rect().contains(timeline.at(400, "Thread 2999")));
}

void TimelinePageTest::showsCompanionsOnRequest()
{
    Timeline timeline;
    timeline.workspace.write("run/rank0.json", kTraining);
    timeline.workspace.write("run/compiler.json",
                             R"([{"ph":"X","name":"compile","pid":9,"tid":1,"ts":0,"dur":90}])");
    timeline.show("run");
    QCOMPARE(timeline.state().ranks().size(), 1U);
    timeline.find<QCheckBox>("timeline-companions")->click();
    timeline.settle();
    QCOMPARE(timeline.state().ranks().size(), 2U);
    QCOMPARE(timeline.state().ranks().front().title(), "compiler.json");
}

void TimelinePageTest::saysWhenThereIsNoTimeline()
{
    Timeline timeline;
    timeline.showTrace("[]");
    QVERIFY(!timeline.canvas);
    QVERIFY(timeline.find<StatePanel>()->text().contains("no timeline"));
}

QTEST_MAIN(TimelinePageTest)
#include "timeline_page_test.moc"
