#include "tests/support/torch_trace.h"

using namespace stepscope;
using namespace stepscope::test;

namespace {

/// A trace in the form of torch_npu's. Times are in microseconds.
class NpuTrace {
public:
    enum Process : std::uint8_t { Python = 1, Hardware, Communication, Clock, Collector };

    NpuTrace()
    {
        for (int id = Python;
             const char* name : {"Python", "Ascend Hardware", "Communication", "AI Core Freq", "Python GC"})
            m_events.push_back(
                {{"ph", "M"}, {"name", "process_name"}, {"pid", id++}, {"args", {{"name", name}}}});
        m_events.push_back({{"ph", "M"},
                            {"name", "thread_name"},
                            {"pid", Communication},
                            {"tid", 0},
                            {"args", {{"name", "Group 0 Communication"}}}});
    }

    void add(Process process, int thread, const std::string& name, const char* category, int start,
             int duration, const Json& arguments = Json::object())
    {
        m_events.push_back({{"ph", "X"},
                            {"pid", process},
                            {"tid", thread},
                            {"name", name},
                            {"cat", category},
                            {"ts", start},
                            {"dur", duration},
                            {"args", arguments}});
    }

    /// The host launches one piece of work after `pause`, and waits for it. Returns when that work starts.
    int step(int pause, int work, bool communicates = false)
    {
        const int launch = m_now + pause;
        const int start = launch + 10;
        const Process process = communicates ? Communication : Hardware;
        add(Python, 1, "ProfilerStep#" + std::to_string(++m_steps), "cpu_op", m_now, start + work - m_now);
        add(Python, 1, "aten::mm", "cpu_op", launch, 5);
        add(Python, 1, "AscendCL@aclrtSynchronizeDevice", "", launch + 5, work + 5);
        if (communicates)
            add(process, 0, "hcom_allReduce__123_" + std::to_string(m_steps) + "_1", "", start, work,
                {{"data_type", "FP16"}, {"count", 1 << 20}});
        else
            add(process, 0, "MatMul", "", start, work, {{"Task Type", "AI_CORE"}});
        m_events.push_back({{"ph", "s"},
                            {"cat", "async_npu"},
                            {"name", "torch_to_npu"},
                            {"id", m_steps},
                            {"pid", Python},
                            {"tid", 1},
                            {"ts", launch}});
        m_events.push_back({{"ph", "f"},
                            {"bp", "e"},
                            {"cat", "async_npu"},
                            {"name", "torch_to_npu"},
                            {"id", m_steps},
                            {"pid", process},
                            {"tid", 0},
                            {"ts", start}});
        m_now = start + work;
        return start;
    }

    void task(const char* name, const char* link, int bytes, int start, int duration)
    {
        add(Communication, 1, name, "", start, duration,
            {{"src rank", 0}, {"dst rank", 1}, {"size(Byte)", bytes}, {"link type", link}});
    }

    void clock(int time, int megahertz)
    {
        m_events.push_back({{"ph", "C"},
                            {"name", "AI Core Freq"},
                            {"pid", Clock},
                            {"tid", 0},
                            {"ts", time},
                            {"args", {{"MHz", megahertz}}}});
    }

    /// Those of one rule.
    Json findings(const char* rule, int ranks = 1) const
    {
        const Workspace workspace;
        for (int rank = 0; rank < ranks; ++rank) {
            Json events = m_events;
            for (Json& event : events) {
                if (event.contains("args") && event["args"].contains("src rank"))
                    event["args"].update({{"src rank", rank}, {"dst rank", 1 - rank}});
            }
            workspace.write("run/rank" + std::to_string(rank) + ".json", events.dump());
        }
        Json found = Json::array();
        for (const Json& finding : rows(workspace.open("run"), "findings")) {
            if (finding["rule"] == rule)
                found.push_back(finding);
        }
        return found;
    }

private:
    Json m_events = Json::array();
    int m_now = 1000;
    int m_steps = 0;
};

} // namespace

class RecordedCausesTest : public QObject {
    Q_OBJECT

private slots:
    void garbageCollectionCostsItsPauses()
    {
        NpuTrace trace;
        for (int step = 0; step < 3; ++step)
            trace.add(NpuTrace::Collector, 1, "GC", "GC", trace.step(300, 700) - 310, 300);
        COMPARE_JSON(valuesUnder(trace.findings("garbage-collection"), "cost_us"), Json::array({300.0}));
        COMPARE_JSON(trace.findings("host-bound"), Json::array());
    }

    void aRareCollectionExplainsItsSlowStep()
    {
        NpuTrace trace;
        for (const int pause : {0, 0, 2000, 0, 0}) {
            if (const int start = trace.step(pause, 700); pause > 0)
                trace.add(NpuTrace::Collector, 1, "GC", "GC", start - 10 - pause, pause);
        }
        QVERIFY(trace.findings("slow-step").dump().contains("collects garbage for 2.00 ms"));
        COMPARE_JSON(trace.findings("garbage-collection"), Json::array());
    }

    void aLoweredFrequencyCostsOnlyWhileKernelsRun()
    {
        for (const bool isWhileBusy : {true, false}) {
            NpuTrace trace;
            trace.clock(900, 1800);
            for (int step = 0; step < 3; ++step) {
                const int start = trace.step(20, 1000);
                trace.clock(start - 30, isWhileBusy ? 1800 : 900);
                trace.clock(start, isWhileBusy ? 1350 : 1800);
            }
            COMPARE_JSON(valuesUnder(trace.findings("throttling"), "cost_us"),
                         isWhileBusy ? Json::array({250.0}) : Json::array());
        }
    }

    void unalignedTransfersCostWhatTheyTakeLonger()
    {
        for (const int duration : {500, 100}) {
            NpuTrace trace;
            for (int step = 0; step < 3; ++step) {
                const int start = trace.step(0, 100 + duration, true);
                trace.task("Memcpy", "HCCS", 1 << 20, start, 100);
                trace.task("Memcpy", "HCCS", (1 << 20) + 2, start + 100, duration);
            }
            COMPARE_JSON(valuesUnder(trace.findings("unaligned-transfers"), "cost_us"),
                         duration > 100 ? Json::array({400.0}) : Json::array());
        }
    }

    void anRdmaTransferOfSecondsWasSentAgain()
    {
        constexpr int kTimeout = 4'300'000;
        for (const std::vector<int>& stalls : {std::vector{kTimeout, kTimeout}, {0, 0, kTimeout, 0, 0}}) {
            NpuTrace trace;
            for (const int stall : stalls) {
                const int start = trace.step(0, stall + 1000, true);
                trace.task("RDMASend", "ROCE", 1 << 20, start, 1);
                trace.task("Notify_Wait", "INVALID_TYPE", 0, start + 1, stall + 99);
            }
            if (stalls.size() == 2)
                COMPARE_JSON(valuesUnder(trace.findings("retransmission", 2), "cost_us"),
                             Json::array({4300100.0}));
            else
                QVERIFY(trace.findings("slow-step", 2).dump().contains("timed out and was sent again"));
            // By itself, it may as well have waited for a late peer.
            COMPARE_JSON(trace.findings("retransmission"), Json::array());
        }
    }
};

QTEST_GUILESS_MAIN(RecordedCausesTest)
#include "recorded_causes_test.moc"
