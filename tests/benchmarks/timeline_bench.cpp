// Replays pans, zooms, jumps, finds and dragged ranges through the real timeline at 1920x1080.
#include "app/common/opener.h"
#include "views/look/theme.h"
#include "views/tables/report_table.h"
#include "views/timeline/timeline_canvas.h"
#include "views/timeline/timeline_page.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QMouseEvent>
#include <QTemporaryDir>
#include <QThread>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <random>

using namespace stepscope;

namespace {

constexpr int kFrameMicroseconds = 8000; // Input comes as from a 125 Hz mouse.
constexpr std::size_t kMostRanks = 8;

double percentile(std::vector<double> values, double share)
{
    std::ranges::sort(values);
    return values[std::size_t(std::ceil(share * double(values.size()))) - 1];
}

void report(const char* name, double milliseconds, double limit = 0)
{
    std::printf(limit > 0 ? "%s\t%.2f\tms\t%g\n" : "%s\t%.2f\tms\n", name, milliseconds, limit);
}

template <typename Work>
double millisecondsOf(const Work& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e6;
}

/// Unlike wall time, it does not count waiting for a core on a busy machine.
double threadMilliseconds()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return double(time.tv_sec) * 1e3 + double(time.tv_nsec) / 1e6;
}

class PaintCounter : public QObject {
public:
    int paints = 0;

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        paints += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }
};

class Replay {
public:
    explicit Replay(const RunPtr& run)
    {
        m_bench.setRun(run);
        std::vector<int> ranks;
        for (const RankEntry& entry : std::span(run->ranks).first(std::min(run->ranks.size(), kMostRanks)))
            ranks.push_back(entry.number);
        m_bench.setRanks(ranks);
        report("timeline first picture", millisecondsOf([this] {
                   m_page.reset(makeTimelinePage(m_bench));
                   m_page->resize(1920, 1080);
                   m_page->show();
                   m_canvas = m_page->findChild<TimelineCanvas*>();
                   waitUntil([this] { return !state().isLoading(); });
                   waitForPicture();
               }));
        if (state().ranks().empty())
            throw Error(QStringLiteral("This profile has no timeline."));
        settle();
    }

    void panAndZoom()
    {
        std::vector<double> frames;
        std::vector<double> processorTimes;
        PaintCounter counter;
        m_canvas->installEventFilter(&counter);
        const auto frame = [&](QPoint angle, Qt::KeyboardModifiers modifiers, QPointF point) {
            QWheelEvent wheel(point, point, {}, angle, Qt::NoButton, modifiers, Qt::NoScrollPhase, false);
            const int paints = counter.paints;
            const double used = threadMilliseconds();
            const double time = millisecondsOf([&] {
                QApplication::sendEvent(m_canvas, &wheel);
                QApplication::processEvents(); // Delivers what has been read, and paints.
            });
            if (counter.paints > paints) { // At the end of the axis, nothing moves.
                frames.push_back(time);
                processorTimes.push_back(threadMilliseconds() - used);
            }
            QThread::usleep(std::max(0, kFrameMicroseconds - int(time * 1000)));
        };
        // From the whole run down to 10 µs and back, at three places, panning and scrolling on the way.
        for (const double share : {0.31, 0.55, 0.82}) {
            const QRect plot = m_canvas->scene().plot();
            const QPointF point(plot.left() + share * plot.width(), 400);
            int zooms = 0;
            for (; state().view().length > 10'000; ++zooms) {
                frame({0, 60}, Qt::ControlModifier, point);
                for (int pan = 0; zooms % 10 == 9 && pan < 24; ++pan)
                    frame(pan < 18 ? QPoint(zooms % 20 == 9 ? -120 : 120, 0)
                                   : QPoint(0, pan < 21 ? -120 : 120),
                          {}, point);
            }
            for (; zooms >= 0; --zooms)
                frame({0, -60}, Qt::ControlModifier, point);
        }
        if (frames.empty())
            throw Error(QStringLiteral("This profile is too short to zoom into."));
        std::printf("timeline frames\t%zu\tframes\n", frames.size());
        report("timeline frame p50", percentile(frames, 0.5));
        report("timeline frame p99", percentile(frames, 0.99), 8);
        report("timeline frame p99, processor time", percentile(processorTimes, 0.99));
    }

    void jump()
    {
        std::vector<double> times;
        for (int turn = 0; turn < 60; ++turn) {
            const Viewport whole = Viewport::of(state().bounds());
            const Viewport view = whole.zoomed(std::pow(10, -6 * anyShare()), anyShare(), state().bounds());
            times.push_back(millisecondsOf([&] {
                state().jumpTo(view);
                waitForPicture();
            }));
            settle();
        }
        report("timeline jump p50", percentile(times, 0.5));
        report("timeline jump worst", percentile(times, 1), 100);
    }

    void find()
    {
        state().jumpTo(Viewport::of(state().bounds()));
        const auto labels = state().ranks().front().rank->labels();
        std::vector<double> counted;
        std::vector<double> shown;
        for (int turn = 0; turn < 8; ++turn) {
            const QString text =
                turn == 0 ? QStringLiteral("a") : toQString(labels->at(m_random() % labels->size()).name);
            if (text.isEmpty())
                continue;
            counted.push_back(millisecondsOf([&] {
                m_bench.setFindText(text);
                waitUntil([this] { return state().search() != nullptr; });
            }));
            shown.push_back(counted.back() + millisecondsOf([this] { settle(); }));
            m_bench.setFindText({});
            settle();
        }
        report("timeline find and count worst", percentile(counted, 1), 200);
        report("timeline find, list and highlight worst", percentile(shown, 1));
    }

    void measureRanges()
    {
        const QRect plot = m_canvas->scene().plot();
        const auto send = [&](QEvent::Type type, double share) {
            const QPointF point(plot.left() + share * plot.width(),
                                5); // On the ruler, which measures all tracks.
            QMouseEvent event(type, point, point, type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                              Qt::LeftButton, {});
            QApplication::sendEvent(m_canvas, &event);
        };
        auto* table = m_page->findChild<ReportTable*>(QStringLiteral("timeline-range"));
        std::vector<double> times;
        for (int turn = 0; turn < 12; ++turn) {
            const double end = 1 - anyShare() * 0.45;
            send(QEvent::MouseButtonPress, anyShare() * 0.45);
            send(QEvent::MouseMove, end);
            times.push_back(millisecondsOf([&] {
                send(QEvent::MouseButtonRelease, end);
                waitUntil([&] { return !JobRunner::anyBusy(*table); });
            }));
            state().setRange(std::nullopt);
            settle();
        }
        report("timeline range statistics worst", percentile(times, 1), 500);
    }

private:
    TimelineState& state() const { return m_canvas->state(); }
    double anyShare() { return std::uniform_real_distribution()(m_random); }

    static void waitUntil(const std::function<bool()>& isDone)
    {
        for (QApplication::processEvents(); !isDone(); QApplication::processEvents())
            QThread::usleep(200);
    }
    void waitForPicture()
    {
        waitUntil([this] { return m_canvas->scene().isComplete(); });
        QApplication::processEvents();
    }
    void settle()
    {
        waitUntil([this] { return m_page->isComplete(); });
    }

    Workbench m_bench;
    std::unique_ptr<Page> m_page;
    TimelineCanvas* m_canvas = nullptr;
    std::mt19937_64 m_random{1};
};

} // namespace

int main(int argc, char** argv)
{
    if (argc != 2) {
        std::fputs("Usage: timeline_bench PATH\n", stderr);
        return 2;
    }
    // The user's marks, pinned tracks and window settings must neither count nor change.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_DATA_HOME", "XDG_CONFIG_HOME"})
        qputenv(variable, home.path().toUtf8());
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const Path path = argv[1];
    const QApplication application(argc, argv);
    applyTheme(ThemeChoice::Dark);
    try {
        Replay replay(makeOpener({})({path}, {}, {}, {}));
        replay.jump();
        replay.panAndZoom();
        replay.find();
        replay.measureRanges();
    } catch (const Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
