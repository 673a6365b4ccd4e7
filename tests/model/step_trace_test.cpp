#include "model/rank/steps/step_phases.h"
#include "model/rank/steps/step_picture.h"

#include <QTest>

#include <rapidcheck.h>

using namespace stepscope;

namespace {

/// A rank as the analysis sees it.
struct Capture {
    RankSummary summary{.basis = KernelBasis::Device};
    std::vector<Landmark> landmarks;
    KernelTable table;

    Capture()
    {
        for (const char* text : {"", "allreduce", "7"})
            table.texts.add(text);
        table.specs = {{},
                       {.type = 1, .stream = 2, .kind = KernelClass::Communication},
                       {.kind = KernelClass::Copy, .traits = HostToDevice}};
    }

    void step(StepNumber number, Nanos begin, Nanos end)
    {
        summary.steps.push_back({number, TimeSpan{begin, end}});
    }
    void mark(Phase phase, Nanos begin, Nanos end)
    {
        landmarks.push_back({.span = {begin, end}, .phase = phase});
    }
    /// Of the latest step.
    void kernel(Nanos launch, Nanos begin, Nanos end, KernelClass kind = KernelClass::Compute)
    {
        table.kernels.push_back({.start = begin,
                                 .duration = end - begin,
                                 .launchStart = launch,
                                 .step = summary.steps.back().number,
                                 .spec = std::uint32_t(kind)});
    }

    /// The host takes 100 ns, and the device runs `lag` behind it.
    void trainingStep(StepNumber number, Nanos at, Nanos lag)
    {
        step(number, at, at + 100);
        mark(Phase::Input, at, at + 10);
        mark(Phase::Backward, at + 40, at + 50);
        mark(Phase::Backward, at + 55, at + 70);
        mark(Phase::Optimizer, at + 80, at + 90);
        const Nanos device = at + lag;
        kernel(at + 11, device + 11, device + 14, KernelClass::Copy);
        kernel(at + 15, device + 15, device + 38);
        kernel(at + 41, device + 42, device + 60);
        kernel(at + 56, device + 60, device + 72);
        kernel(at + 57, device + 62, device + 84, KernelClass::Communication);
        kernel(at + 81, device + 85, device + 95);
    }

    StepTrace trace()
    {
        std::ranges::stable_sort(table.kernels, {}, &Kernel::start);
        std::ranges::stable_sort(landmarks, {}, [](const Landmark& each) { return each.span.begin; });
        for (Nanos before = kNoTime; Step& each : summary.steps) {
            TimeSpan stretch{std::max(before, each.host->begin), std::max(before, each.host->end)};
            for (const Kernel& work : table.kernels)
                stretch.end = work.step == each.number ? std::max(stretch.end, work.end()) : stretch.end;
            each.stretch = stretch;
            each.time = stretch.length();
            before = stretch.end;
        }
        return traceSteps(summary, landmarks, table);
    }
};

std::vector<Nanos> timesOf(const TracedStep& step)
{
    return {step.total, step.interval, step.body, step.tail, step.backward, step.optimizer};
}

} // namespace

class StepTraceTest : public QObject {
    Q_OBJECT

private slots:
    void givesDeviceWorkToThePhaseThatLaunchedIt()
    {
        // The lag puts every kernel under another phase's mark, or another step's.
        Capture capture;
        capture.trainingStep(1, 0, 130);
        capture.trainingStep(2, 100, 130);
        const StepTrace trace = capture.trace();
        QCOMPARE(trace.steps[1].start, 225);
        QCOMPARE(timesOf(trace.steps[1]), (std::vector<Nanos>{100, 20, 57, 23, 30, 10}));
        QCOMPARE(trace.steps[1].copying, 3);

        const StepPicture picture = pictureOf(*trace.figuresOf(2));
        std::vector<StepPart> parts;
        std::ranges::transform(picture.phases, std::back_inserter(parts), &StepItem::part);
        QCOMPARE(parts, (std::vector{StepPart::Interval, StepPart::Forward, StepPart::Backward,
                                     StepPart::BeforeOptimizer, StepPart::Optimizer}));
        QCOMPARE(picture.streams.size(), 1U);
        QCOMPARE(picture.streams[0].name, "7");
        QCOMPARE(picture.streams[0].items[1].start, 67);
        QCOMPARE(picture.streams[0].items[1].duration, 22);
    }

    void startsAfreshAfterAGapInTheSteps()
    {
        Capture capture;
        capture.trainingStep(1, 0, 0);
        capture.trainingStep(9, 5000, 0);
        capture.step(10, 5100, 5101);
        capture.summary.steps.back().uncounted = Uncounted::Stub;
        const StepTrace trace = capture.trace();
        QCOMPARE(trace.steps.size(), 2U); // Step 10 launched nothing.
        QCOMPARE(trace.steps[1].start, 5000);
        QCOMPARE(trace.steps[1].interval, 15);
    }

    void takesTheMarksThemselvesWithoutADevice()
    {
        Capture capture;
        capture.summary.basis = KernelBasis::Host;
        capture.trainingStep(1, 0, 0);
        QCOMPARE(timesOf(capture.trace().steps[0]), (std::vector<Nanos>{100, 10, 60, 30, 30, 10}));
    }

    void ignoresALoaderCallThatFetchesForTheNextStep()
    {
        Capture capture;
        capture.step(1, 0, 100);
        capture.mark(Phase::Input, 80, 99);
        capture.kernel(2, 3, 70);
        const StepTrace trace = capture.trace();
        QCOMPARE(trace.body, StepBody::Unmarked);
        QCOMPARE(timesOf(trace.steps[0]), (std::vector<Nanos>{100, 3, 97, kNoTime, kNoTime, kNoTime}));
    }

    void averagesABarOverTheStepsThatHaveIt()
    {
        const StepTrace trace{
            .steps = {{1, 0, 900, 0, 900, 0}, {2, 900, 100, 10, 60, 30}, {3, 1000, 200, 30, 120, 50}},
            .barKinds = {{"a", "1"}, {"only in the first", "2"}},
            .bars = {{0, 0, 1, 1}, {0, 1, 1, 1}, {2, 0, 40, 8}}};
        const StepFigures average =
            averageOf(
                trace,
                {.steps = {{.number = 1, .uncounted = Uncounted::WarmUp}, {.number = 2}, {.number = 3}}})
                .figures;
        QCOMPARE(timesOf(average.times), (std::vector<Nanos>{150, 20, 90, 40, kNoTime, kNoTime}));
        QCOMPARE(average.bars.size(), 1U);
        QCOMPARE(average.bars[0].offset, 40);
        QCOMPARE(average.bars[0].duration, 8);
        QVERIFY(!trace.figuresOf(4));
    }

    void phasesTileEveryStep()
    {
        QVERIFY(rc::check([] {
            Capture capture;
            capture.summary.basis = *rc::gen::element(KernelBasis::Device, KernelBasis::Host);
            const auto upTo = [](Nanos limit) {
                return *rc::gen::resize(100, rc::gen::inRange<Nanos>(0, limit));
            };
            for (Nanos at = 0; at < 400; at += 100) {
                capture.step(at / 100, at, at + 100);
                for (Nanos count = upTo(6); count > 0; --count) {
                    const Nanos begin = at + upTo(100);
                    capture.mark(Phase(2 + upTo(4)), begin, begin + upTo(40));
                }
                for (Nanos count = upTo(8); count > 0; --count) {
                    const Nanos launch = at + upTo(100);
                    const Nanos begin = launch + upTo(200);
                    capture.kernel(upTo(5) == 0 ? kNoTime : launch, begin, begin + upTo(80),
                                   KernelClass(upTo(3)));
                }
            }
            const StepTrace trace = capture.trace();
            for (const TracedStep& step : trace.steps) {
                Nanos cursor = 0;
                for (const StepItem& item : pictureOf(*trace.figuresOf(step.number)).phases) {
                    RC_ASSERT(item.start == cursor);
                    cursor += item.duration;
                }
                RC_ASSERT(cursor == step.total);
            }
        }));
    }
};

QTEST_GUILESS_MAIN(StepTraceTest)
#include "step_trace_test.moc"
