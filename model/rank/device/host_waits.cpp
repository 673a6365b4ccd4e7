#include "model/rank/device/host_waits.h"

#include "model/core/intervals.h"
#include "model/rank/links/call_contexts.h"

#include <set>

namespace stepscope {
namespace {

struct Wait {
    TimeSpan span;
    TrackId track = kNoTrack;
    std::string_view name;
    Nanos cost = 0;
};

/// By end. A thread that launches nothing holds nothing up, however long it waits.
std::vector<Wait> waitsOf(const RankData& data)
{
    const KernelTable& table = data.kernels;
    const std::vector<Track>& tracks = data.rank.tracks()->all;
    std::vector<Wait> waits;
    std::vector<bool> launches(tracks.size());
    for (const Kernel& kernel : table.kernels) {
        if (kernel.launchTrack == kNoTrack)
            continue;
        launches[kernel.launchTrack] = true;
        const KernelSpec& spec = table.specOf(kernel);
        if ((spec.traits & (HostToDevice | DeviceToHost)) != 0 && kernel.launchEnd >= kernel.end())
            waits.push_back(
                {{kernel.launchStart, kernel.launchEnd}, kernel.launchTrack, table.texts[spec.name]});
    }
    // One thread may have a track for the framework and another for the runtime.
    std::set<std::string_view> threads;
    for (TrackId track = 0; track < tracks.size(); ++track) {
        if (launches[track])
            threads.insert(tracks[track].thread);
    }
    for (const Landmark& mark : data.landmarks) {
        if (mark.role == Role::HostWait && threads.contains(tracks[mark.track].thread))
            waits.push_back({mark.span, mark.track, data.rank.labels()->names[mark.label]});
    }
    const auto endOf = [](const Wait& wait) { return wait.span.end; };
    std::ranges::stable_sort(waits, {}, endOf);
    const auto repeated = std::ranges::unique(waits, {}, &Wait::span); // A blocking copy that is also a mark.
    waits.erase(repeated.begin(), repeated.end());
    return waits;
}

/// Walks the kernels and the waits together, and keeps account of the lead that the host has lost.
class WaitLedger {
public:
    explicit WaitLedger(std::span<Wait> waits) : m_waits(waits) {}

    std::vector<StepWaits> steps;

    void add(const Kernel& kernel, const KernelSpec& spec)
    {
        const bool followsWait = takeWaitsUntil(kernel.start);
        // One wait at the end of a step is how nearly every loop reads its loss.
        if (steps.empty() || kernel.step > steps.back().step) {
            steps.push_back({kernel.step});
            m_lead = 0;
        }
        const Nanos busyEnd = m_busy.spans().empty() ? kernel.start : m_busy.spans().back().end;
        if (m_lead > 0 && kernel.launchStart != kNoTime) {
            // A launch without an end is an operator's start, and the kernel may have left it much later.
            if (kernel.launchEnd == kNoTime || kernel.launchStart > busyEnd)
                spend(kernel.start - busyEnd, steps.back().idle);
            if (followsWait && kernel.launchStart >= m_waitedUntil && m_computingEnd <= m_waitedUntil)
                spend(std::min(kernel.start, busyEnd) - m_waitedUntil, steps.back().idleBesideCommunication);
        }
        if ((spec.traits & (HostToDevice | DeviceToHost)) != 0 && isAwaited(kernel)) {
            const Nanos alone = std::max<Nanos>(0, kernel.end() - std::max(kernel.start, busyEnd));
            steps.back().copying += alone;
            m_waits[m_next].cost += alone;
        }
        m_busy.add({kernel.start, kernel.end()});
        if (spec.kind != KernelClass::Communication)
            m_computingEnd = std::max(m_computingEnd, kernel.end());
    }

private:
    bool takeWaitsUntil(Nanos time)
    {
        const std::size_t first = m_next;
        for (; m_next < m_waits.size() && m_waits[m_next].span.end <= time; ++m_next) {
            const TimeSpan span = m_waits[m_next].span;
            // Several threads may wait at once.
            const Nanos blocked = m_busy.lengthWithin({std::max(m_waitedUntil, span.begin), span.end});
            m_waitedUntil = span.end;
            if (!steps.empty()) {
                m_lead += blocked;
                ++steps.back().count;
                steps.back().blocked += blocked;
            }
        }
        return m_next > first;
    }

    void spend(Nanos idle, Nanos& total)
    {
        const Nanos spent = std::clamp<Nanos>(idle, 0, m_lead);
        m_lead -= spent;
        total += spent;
        m_waits[m_next - 1].cost += spent;
    }

    /// By its own call, or by a synchronisation right after it.
    bool isAwaited(const Kernel& copy) const
    {
        constexpr Nanos kRightAfter = 100'000;
        return m_next < m_waits.size() && copy.launchEnd != kNoTime &&
               m_waits[m_next].span.end >= copy.end() &&
               m_waits[m_next].span.begin <= copy.launchEnd + kRightAfter;
    }

    std::span<Wait> m_waits;
    std::size_t m_next = 0;
    IntervalSet m_busy;
    Nanos m_computingEnd = kNoTime;
    Nanos m_waitedUntil = kNoTime;
    Nanos m_lead = 0;
};

/// One thread may have a track for the framework and another for the runtime.
std::string callerOf(const RankData& data, const Wait& wait)
{
    const auto tracks = data.rank.tracks();
    const Nanos middle = wait.span.begin + wait.span.length() / 2;
    std::vector<Moment> moments;
    for (TrackId id = 0; id < tracks->all.size(); ++id) {
        if (tracks->all[id].kind == TrackKind::Thread &&
            tracks->all[id].thread == tracks->all[wait.track].thread)
            moments.push_back({middle, id});
    }
    StringPool modules;
    for (const CallContext& context : contextsAt(data.rank, moments, modules, data.stop)) {
        if (context.outerOperator != kNoLabel)
            return std::string(data.rank.label(context.outerOperator).name);
    }
    return {};
}

} // namespace

std::optional<HostWaits> hostWaitsOf(const RankData& data)
{
    std::vector<Wait> waits = waitsOf(data);
    if (waits.empty())
        return std::nullopt;
    WaitLedger ledger(waits);
    const KernelTable& table = data.kernels;
    for (const Kernel& kernel : table.kernels) {
        if (data.isTimed(kernel))
            ledger.add(kernel, table.specOf(kernel));
    }
    const Wait& costliest = *std::ranges::max_element(waits, {}, &Wait::cost);
    if (costliest.cost == 0)
        return std::nullopt;
    return HostWaits{
        std::move(ledger.steps),
        {costliest.span, costliest.track, std::string(costliest.name), callerOf(data, costliest)}};
}

} // namespace stepscope
