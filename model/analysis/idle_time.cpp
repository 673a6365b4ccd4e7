#include "model/analysis/idle_time.h"

#include "model/analysis/launch_queue.h"
#include "model/analysis/median.h"
#include "model/analysis/summaries.h"
#include "model/core/sorting.h"
#include "model/store/rank_writer.h"

#include <stepscope/recorder.h>

#include <algorithm>
#include <array>

namespace stepscope {
namespace {

constexpr std::size_t kGapsPerStep = 20;
constexpr std::size_t kMostActivities = 30;
constexpr std::size_t kCauses = 4;

LaunchDelays delaysOf(std::vector<Nanos>& delays)
{
    if (delays.empty())
        return {};
    const auto overLong = std::ranges::count_if(delays, [](Nanos delay) { return delay > kLongLaunchDelay; });
    return {delays.size(), lowerMedian(delays), std::ranges::max(delays), std::uint64_t(overLong)};
}

class IdleAnalysis {
public:
    explicit IdleAnalysis(RankWriter& writer)
        : m_writer(writer), m_table(writer.kernelTable()), m_numbers(m_table, writer.tracks())
    {
    }

    void run()
    {
        m_hasLaunches = std::ranges::any_of(m_table.kernels,
                                            [](const Kernel& each) { return each.launchStart != kNoTime; });
        for (const Landmark& mark : m_writer.landmarks()) {
            if (mark.phase == Phase::Input)
                m_input.add(mark.span);
        }
        auto& deferred = m_writer.shared<DeferredLaunches>();
        sortStablyBy(deferred.calls, &DeferredLaunches::Call::kernelStart);
        if (!deferred.calls.empty())
            m_writer.store(deferred);
        QueueTimes queued(deferred.calls);
        for (const Kernel& kernel : m_table.kernels) {
            m_queued = queued.of(kernel);
            if (!m_writer.isLostTime(kernel.start))
                add(kernel);
        }
        storeTotals();
        storeGaps();
    }

private:
    struct Stream {
        Nanos end = kNoTime;
        StreamUse use;
        StreamLaunches launches;
    };
    struct StepIdle {
        /// The whole device, then each stream that had a gap.
        std::map<std::size_t, std::array<IdleTotal, kCauses>> totals;
        std::vector<Gap> longest; ///< A heap with the shortest on top.
    };

    IdleCause causeOf(std::uint32_t stream, Nanos from, const Kernel& next) const
    {
        if (m_queued > from)
            return IdleCause::Host;
        if (next.start - from < kKernelGap)
            return IdleCause::BetweenKernels;
        // Only its operator is known, and with no stream to wait for it must still have been in the host's
        // queue.
        if (stream == kWholeDevice && m_queued != kNoTime && m_queued == next.launchStart &&
            next.launchEnd == kNoTime)
            return IdleCause::Host;
        return m_hasLaunches ? IdleCause::OtherStream : IdleCause::Unknown;
    }

    IdleTotal& addGap(std::uint32_t stream, Nanos from, const Kernel& next)
    {
        const Nanos gap = next.start - from;
        const IdleCause cause = causeOf(stream, from, next);
        const std::size_t slot = stream == kWholeDevice ? 0 : stream + 1;

        IdleTotal& total = m_step->second.totals[slot][std::size_t(cause)];
        if (total.gaps++ == 0)
            total = {next.step, stream, cause, 1};
        total.duration += gap;
        if (gap > total.longest) {
            total.longest = gap;
            total.longestStart = from;
        }
        return total;
    }

    void addDeviceGap(const Kernel& next, std::uint32_t stream)
    {
        const TimeSpan span{m_end, next.start};
        IdleTotal& total = addGap(kWholeDevice, m_end, next);
        if (total.cause == IdleCause::Host) {
            total.duringInput += m_input.length() > 0 ? m_input.lengthWithin(span) : 0;
            if (next.launchTrack != kNoTrack)
                m_hostGaps[next.launchTrack].add(span);
        }
        std::vector<Gap>& longest = m_step->second.longest;
        if (longest.size() == kGapsPerStep) {
            if (span.length() <= longest.front().duration)
                return;
            std::ranges::pop_heap(longest, std::greater(), &Gap::duration);
            longest.pop_back();
        }
        longest.push_back({span.begin, span.length(), next.step, total.cause, stream,
                           m_table.specOf(next).name, next.track, next.launchTrack});
        std::ranges::push_heap(longest, std::greater(), &Gap::duration);
    }

    /// The steps between two captures were not recorded, so that time is no gap.
    bool beginsLaterCapture(StepNumber step) const
    {
        return !m_steps.empty() && m_steps.rbegin()->first != kNoStep && step > m_steps.rbegin()->first &&
               !m_writer.summary().findStep(step - 1);
    }

    void add(const Kernel& kernel)
    {
        if (m_step == m_steps.end() || m_step->first != kernel.step) {
            if (beginsLaterCapture(kernel.step))
                m_captureStart = kernel.start;
            m_step = m_steps.try_emplace(kernel.step).first;
        }
        const std::uint32_t number = m_numbers.of(kernel);
        if (number == m_streams.size())
            m_streams.emplace_back();
        Stream& stream = m_streams[number];
        if (stream.end > m_captureStart && kernel.start > stream.end)
            addGap(number, stream.end, kernel);
        if (m_end > m_captureStart && kernel.start > m_end)
            addDeviceGap(kernel, number);
        if (stream.use.kernels++ == 0) {
            stream.use.track = kernel.track;
            stream.use.extent.begin = kernel.start;
        }
        stream.use.busy += std::max(stream.end, kernel.end()) - std::max(stream.end, kernel.start);
        stream.launches.add(kernel, m_queued);
        stream.end = std::max(stream.end, kernel.end());
        m_end = std::max(m_end, kernel.end());
    }

    /// Reads about a twentieth of a large thread's slices, in windows that each start at a gap.
    std::vector<HostActivity> sampleHostActivity() const
    {
        constexpr std::uint64_t kWholeUpTo = 50'000;
        constexpr std::size_t kWindows = 7;
        constexpr std::size_t kOneIn = 20;
        std::vector<HostActivity> all;
        for (const auto& [thread, gaps] : m_hostGaps) {
            const std::span<const TimeSpan> spans = gaps.spans();
            const std::uint64_t events = m_writer.tracks().all[thread].events;
            const std::size_t windows =
                events <= kWholeUpTo || spans.size() < kWindows * kOneIn ? 1 : kWindows;
            const std::size_t width =
                windows == 1 ? spans.size()
                             : spans.size() / windows / std::min<std::size_t>(kOneIn, events / kWholeUpTo);
            const std::size_t first = all.size();
            Nanos sampled = 0;
            for (std::size_t window = 0; window < windows; ++window) {
                const std::size_t from = spans.size() * window / windows;
                const TimeSpan span{spans[from].begin, spans[from + width - 1].end};
                sampled += gaps.lengthWithin(span);
                std::ranges::move(
                    hostActivityDuring(m_writer.rank(), thread, gaps, span, m_writer.context().stop),
                    std::back_inserter(all));
            }
            for (HostActivity& each : std::span(all).subspan(first))
                each.duration = Nanos(double(each.duration) * (double(gaps.length()) / double(sampled)));
        }
        all = sumByName(std::move(all));
        all.resize(std::min(all.size(), kMostActivities));
        return all;
    }

    void storeTotals()
    {
        IdleTime result;
        std::vector<Nanos> delays;
        for (Stream& stream : m_streams) {
            stream.use.name = m_numbers.names[result.streams.size()];
            stream.use.extent.end = stream.end;
            stream.launches.forEachDepth([&](Nanos, std::int64_t depth) {
                stream.use.deepestQueue = std::max(stream.use.deepestQueue, std::uint64_t(depth));
            });
            stream.use.delays = delaysOf(stream.launches.delays);
            delays.insert(delays.end(), stream.launches.delays.begin(), stream.launches.delays.end());
            result.streams.push_back(stream.use);
        }
        result.delays = delaysOf(delays);
        for (const auto& [number, step] : m_steps) {
            for (const auto& [slot, causes] : step.totals)
                std::ranges::copy_if(causes, std::back_inserter(result.totals), &IdleTotal::gaps);
        }
        result.hostActivity = sampleHostActivity();
        m_writer.store(result);
    }

    void storeGaps()
    {
        LongestGaps result;
        StringPool names;
        for (const auto& [number, step] : m_steps)
            result.all.insert(result.all.end(), step.longest.begin(), step.longest.end());
        std::ranges::sort(result.all, {}, [](const Gap& gap) { return std::pair(-gap.duration, gap.start); });
        for (Gap& gap : result.all)
            gap.next = names.intern(m_table.texts[gap.next]);
        result.names = names.texts();
        m_writer.store(result);
    }

    RankWriter& m_writer;
    const KernelTable& m_table;
    StreamNumbers m_numbers;
    Nanos m_queued = kNoTime; ///< Of the kernel being added.
    bool m_hasLaunches = false;
    IntervalSet m_input;
    std::vector<Stream> m_streams;
    std::map<StepNumber, StepIdle> m_steps;
    std::map<StepNumber, StepIdle>::iterator m_step = m_steps.end();
    std::map<TrackId, IntervalSet> m_hostGaps; ///< By the thread that ended them.
    Nanos m_end = kNoTime;
    Nanos m_captureStart = kNoTime;
};

} // namespace

void summariseIdleTime(RankWriter& writer)
{
    STEPSCOPE_TASK("summarise idle time");
    if (writer.summary().basis == KernelBasis::Device)
        IdleAnalysis(writer).run();
}

} // namespace stepscope
