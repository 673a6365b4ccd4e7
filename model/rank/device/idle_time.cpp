#include "model/rank/device/idle_time.h"

#include "model/core/median.h"
#include "model/core/sorting.h"
#include "model/rank/device/launch_queue.h"

#include <stepscope/recorder.h>

#include <algorithm>
#include <array>

namespace stepscope {
namespace {

constexpr std::size_t kGapsPerStep = 20;
constexpr std::size_t kMostActivities = 30;
constexpr std::size_t kCauses = 5;

LaunchDelays delaysOf(std::vector<Nanos>& delays)
{
    if (delays.empty())
        return {};
    const auto overLong = std::ranges::count_if(delays, [](Nanos delay) { return delay > kLongLaunchDelay; });
    return {delays.size(), lowerMedian(delays), std::ranges::max(delays), std::uint64_t(overLong)};
}

class IdleAnalysis {
public:
    explicit IdleAnalysis(const RankData& data)
        : m_data(data), m_table(data.kernels), m_tracks(data.rank.tracks()), m_numbers(m_table, *m_tracks)
    {
    }

    Idling run()
    {
        m_hasLaunches = std::ranges::any_of(m_table.kernels,
                                            [](const Kernel& each) { return each.launchStart != kNoTime; });
        for (const Landmark& mark : m_data.landmarks) {
            if (mark.phase == Phase::Input)
                m_input.add(mark.span);
        }
        for (const Step& step : m_data.summary().steps) {
            if (step.stretch && step.stretch->length() > 0)
                m_byTime.push_back(&step);
        }
        std::ranges::sort(m_byTime, {}, [](const Step* step) { return step->stretch->begin; });
        m_unfinished = m_byTime;
        for (const Kernel& kernel : m_table.kernels) {
            if (m_data.isTimed(kernel))
                add(kernel);
        }
        // After its last kernel, the device waits for the host to launch the next.
        if (!m_byTime.empty())
            chargeSteps({m_end, m_byTime.back()->stretch->end},
                        m_hasLaunches ? IdleCause::Host : IdleCause::Unknown, m_lastLaunchTrack);
        return {totals(), longestGaps()};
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

    /// A gap's first part is the host's, and `cause` is that of the rest.
    struct Split {
        TimeSpan host;
        TimeSpan rest;
        IdleCause cause;
    };

    Split split(std::uint32_t stream, TimeSpan gap, const Kernel& next) const
    {
        const Nanos launched = std::clamp(next.handedOver(), gap.begin, gap.end);
        Split parts{{gap.begin, launched},
                    {launched, gap.end},
                    m_hasLaunches ? IdleCause::OtherStream : IdleCause::Unknown};
        // The call that makes a copy may block for as long as the device has earlier work.
        const bool isCopy = m_table.specOf(next).kind == KernelClass::Copy;
        const Nanos callEnd = isCopy ? launched : std::clamp(next.launchEnd, launched, gap.end);
        const bool knowsOnlyOperator =
            next.launchStart != kNoTime && next.queued == kNoTime && next.launchEnd == kNoTime;
        if (launched > gap.begin && gap.end - callEnd < kKernelGap)
            parts.cause = IdleCause::Launch;
        else if (parts.rest.length() < kKernelGap)
            parts.cause = IdleCause::BetweenKernels;
        else if (stream == kWholeDevice &&
                 knowsOnlyOperator) // With no stream to wait for, it was in the host's queue.
            parts.cause = IdleCause::Host;
        return parts;
    }

    static IdleTotal& charge(StepIdle& idle, IdleTotal key, TimeSpan span)
    {
        IdleTotal& total =
            idle.totals[key.stream == kWholeDevice ? 0 : key.stream + 1][std::size_t(key.cause)];
        if (total.gaps == 0)
            total = key;
        ++total.gaps;
        total.duration += span.length();
        if (span.length() > total.longest) {
            total.longest = span.length();
            total.longestStart = span.begin;
        }
        return total;
    }

    void addStreamGap(std::uint32_t stream, TimeSpan gap, const Kernel& next)
    {
        const Split parts = split(stream, gap, next);
        if (parts.host.length() > 0)
            charge(m_step->second, {next.step, stream, IdleCause::Host}, parts.host);
        if (parts.rest.length() > 0)
            charge(m_step->second, {next.step, stream, parts.cause}, parts.rest);
    }

    /// Spans come in order.
    void chargeSteps(TimeSpan span, IdleCause cause, TrackId thread)
    {
        while (!m_unfinished.empty() && m_unfinished.front()->stretch->end <= span.begin)
            m_unfinished = m_unfinished.subspan(1);
        for (const Step* step : m_unfinished) {
            const TimeSpan own{std::max(span.begin, step->stretch->begin),
                               std::min(span.end, step->stretch->end)};
            if (own.end <= own.begin)
                break;
            const bool isCurrent = m_step != m_steps.end() && m_step->first == step->number;
            IdleTotal& total = charge(isCurrent ? m_step->second : m_steps[step->number],
                                      {step->number, kWholeDevice, cause}, own);
            if (cause != IdleCause::Host)
                continue;
            total.duringInput += m_input.length() > 0 ? m_input.lengthWithin(own) : 0;
            if (thread != kNoTrack && step->isCounted())
                m_hostGaps[thread].add(own);
        }
    }

    void addDeviceGap(const Kernel& next, std::uint32_t stream)
    {
        const bool isFirst = m_end == kNoTime;
        const TimeSpan span{isFirst && !m_byTime.empty() ? m_byTime.front()->stretch->begin : m_end,
                            next.start};
        if (span.begin == kNoTime || span.length() <= 0)
            return;
        const Split parts = split(kWholeDevice, span, next);
        chargeSteps(parts.host, IdleCause::Host, next.launchTrack);
        chargeSteps(parts.rest, parts.cause, next.launchTrack);
        if (m_end <= m_captureStart)
            return;
        const IdleCause cause = parts.host.length() >= parts.rest.length() || parts.cause == IdleCause::Launch
                                    ? IdleCause::Host
                                    : parts.cause;
        std::vector<Gap>& longest = m_step->second.longest;
        if (longest.size() == kGapsPerStep) {
            if (span.length() <= longest.front().duration)
                return;
            std::ranges::pop_heap(longest, std::greater(), &Gap::duration);
            longest.pop_back();
        }
        longest.push_back({span.begin, span.length(), next.step, cause, stream, m_table.specOf(next).name,
                           next.track, next.launchTrack});
        std::ranges::push_heap(longest, std::greater(), &Gap::duration);
    }

    /// The steps between two captures were not recorded, so that time is no gap.
    bool beginsLaterCapture(StepNumber step) const
    {
        return m_latestStep != kNoStep && step > m_latestStep && !m_data.summary().findStep(step - 1);
    }

    void add(const Kernel& kernel)
    {
        if (m_step == m_steps.end() || m_step->first != kernel.step) {
            if (beginsLaterCapture(kernel.step))
                m_captureStart = kernel.start;
            m_latestStep = std::max(m_latestStep, kernel.step);
            m_step = m_steps.try_emplace(kernel.step).first;
        }
        const std::uint32_t number = m_numbers.of(kernel);
        if (number == m_streams.size())
            m_streams.emplace_back();
        Stream& stream = m_streams[number];
        if (stream.end > m_captureStart && kernel.start > stream.end)
            addStreamGap(number, {stream.end, kernel.start}, kernel);
        if (kernel.start > m_end)
            addDeviceGap(kernel, number);
        if (stream.use.kernels++ == 0) {
            stream.use.track = kernel.track;
            stream.use.extent.begin = kernel.start;
        }
        stream.use.busy += std::max(stream.end, kernel.end()) - std::max(stream.end, kernel.start);
        stream.launches.add(kernel);
        m_lastLaunchTrack = kernel.launchTrack;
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
            const std::uint64_t events = m_tracks->all[thread].events;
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
                std::ranges::move(hostActivityDuring(m_data.rank, thread, gaps, span, m_data.stop),
                                  std::back_inserter(all));
            }
            for (HostActivity& each : std::span(all).subspan(first))
                each.duration = Nanos(double(each.duration) * (double(gaps.length()) / double(sampled)));
        }
        all = sumByName(std::move(all));
        all.resize(std::min(all.size(), kMostActivities));
        return all;
    }

    IdleTime totals()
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
        return result;
    }

    LongestGaps longestGaps() const
    {
        LongestGaps result;
        StringPool names;
        for (const auto& [number, step] : m_steps)
            result.all.insert(result.all.end(), step.longest.begin(), step.longest.end());
        std::ranges::sort(result.all, {}, [](const Gap& gap) { return std::pair(-gap.duration, gap.start); });
        for (Gap& gap : result.all)
            gap.next = names.intern(m_table.texts[gap.next]);
        result.names = names.texts();
        return result;
    }

    const RankData& m_data;
    const KernelTable& m_table;
    std::shared_ptr<const Tracks> m_tracks;
    StreamNumbers m_numbers;
    std::vector<const Step*> m_byTime;
    std::span<const Step* const> m_unfinished; ///< The end of m_byTime.
    StepNumber m_latestStep = kNoStep;
    TrackId m_lastLaunchTrack = kNoTrack;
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

Idling idlingOf(const RankData& data)
{
    STEPSCOPE_TASK("summarise idle time");
    return IdleAnalysis(data).run();
}

DeviceIdle deviceIdleOf(const Rank& rank, std::optional<StepNumber> step)
{
    DeviceIdle sum;
    const auto idle = rank.result<IdleTime>();
    for (const IdleTotal& total : idle ? std::span(idle->totals) : std::span<const IdleTotal>()) {
        if (total.stream != kWholeDevice || step.value_or(total.step) != total.step)
            continue;
        sum.all += total.duration;
        sum.host += total.cause == IdleCause::Host ? total.duration : 0;
        sum.isExplained = sum.isExplained && total.cause != IdleCause::Unknown;
    }
    return sum;
}

} // namespace stepscope
