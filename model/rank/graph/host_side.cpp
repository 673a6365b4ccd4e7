#include "model/rank/graph/host_side.h"

#include "model/core/median.h"
#include "model/rank/device/idle_time.h"

#include <algorithm>
#include <map>
#include <set>

namespace stepscope {
namespace {

constexpr std::size_t kMostThreads = 16;

/// Whether the call that launched a copy lasts about as long as the copy.
bool blocksItsCaller(const DeviceItem& item)
{
    const Kernel& kernel = *item.kernel;
    return (item.spec->traits & (HostToDevice | DeviceToHost)) != 0 && kernel.launchEnd != kNoTime &&
           kernel.launchEnd >= kernel.start + kernel.duration / 4 * 3;
}

} // namespace

HostSide::HostSide(GraphDraft& draft, DeviceItems& items)
    : m_draft(draft), m_items(items), m_launches(items.all.size())
{
    readThreads();
    if (m_threads.empty())
        return;
    if (draft.data.summary().basis == KernelBasis::Host) {
        findHandedOverCollectives();
        findCollectiveWaits();
    } else {
        findLaunches();
        m_computing.resize(draft.steps.size(), {kLatestTime, kNoTime});
        for (const DeviceItem& item : items.all) {
            if (item.spec->kind != KernelClass::Copy && !item.isEarlier &&
                item.kernel->launchStart != kNoTime)
                m_computing[item.step] = m_computing[item.step].hull({item.order(), item.order()});
        }
        for (HostThread& thread : m_threads)
            findSyncs(thread);
        findBlockedLaunches();
        findSilentSyncs();
    }
    for (HostThread& other : std::span(m_threads).subspan(1))
        findHandOvers(other);
}

void HostSide::readThreads()
{
    const RankData& data = m_draft.data;
    const TimeSpan range{m_draft.steps.front().hostRange()->begin, m_draft.steps.back().hostRange()->end};
    // The main thread is the one that launches most computing outside the backward pass.
    HashMap<TrackId, std::pair<Nanos, std::size_t>> launches;
    std::set<TrackId> queues;
    std::set<TrackId> communicators; // Their operators are part of their collectives.
    for (const Kernel& kernel : data.kernels.kernels) {
        if (kernel.start > m_draft.steps.back().stretch->end)
            break;
        if (kernel.launchTrack == kNoTrack || !range.contains(kernel.launchStart))
            continue;
        if (kernel.track == kernel.launchTrack &&
            data.kernels.specOf(kernel).kind == KernelClass::Communication) {
            communicators.insert(kernel.track);
            continue;
        }
        auto& [forward, all] = launches[kernel.launchTrack];
        const bool computes = data.kernels.specOf(kernel).kind == KernelClass::Compute;
        forward += computes && m_draft.origins.of(data.kernels, kernel).phase != Phase::Backward
                       ? kernel.duration
                       : 0;
        ++all;
        if (kernel.queuedTrack != kNoTrack && kernel.queuedTrack != kernel.launchTrack)
            queues.insert(kernel.queuedTrack);
    }
    std::vector<std::pair<std::pair<Nanos, std::size_t>, TrackId>> busiest;
    for (const auto& [track, counts] : launches) {
        if (!queues.contains(track))
            busiest.emplace_back(counts, track);
    }
    std::ranges::sort(busiest, std::greater());
    const std::vector<Track>& tracks = data.rank.tracks()->all;
    for (const auto& [counts, first] : busiest) {
        if (m_byTrack.contains(first) || m_threads.size() == kMostThreads ||
            (!m_threads.empty() && communicators.contains(first)))
            continue;
        std::vector<TrackId> own{first};
        for (TrackId id = 0; id < tracks.size(); ++id) {
            if (id != first && tracks[id].role == Role::RuntimeCall && tracks[id].kind == TrackKind::Thread &&
                tracks[id].thread == tracks[first].thread)
                own.push_back(id);
        }
        for (const TrackId id : own)
            m_byTrack[id] = m_threads.size();
        m_threads.emplace_back(m_draft, std::move(own), range);
    }
}

HostThread* HostSide::threadOf(const DeviceItem& item)
{
    const auto found = m_byTrack.find(item.kernel->launchTrack);
    return found == m_byTrack.end() || item.isEarlier ? nullptr : &m_threads[found->second];
}

void HostSide::findLaunches()
{
    for (DeviceItem& item : m_items.all) {
        const Kernel& kernel = *item.kernel;
        HostThread* thread = threadOf(item);
        if (!item.isEarlier)
            item.launched = kernel.queued;
        if (!thread)
            continue;
        Nanos time = kernel.launchStart;
        if (kernel.launchEnd == kNoTime && std::ranges::contains(thread->tracks, kernel.queuedTrack)) {
            time = kernel.queued; // The operator calls the runtime itself.
        } else if (kernel.launchEnd == kNoTime) {
            // It is the operator's start, and the operator may synchronise before it launches.
            for (auto sync = std::ranges::lower_bound(thread->syncs, time, {},
                                                      [](const auto& each) { return each.span.begin; });
                 sync != thread->syncs.end() && sync->span.end <= kernel.queued; ++sync)
                time = sync->span.end;
        } else if (!blocksItsCaller(item)) {
            // A graph's kernels start while its launch goes on, which need not be what paces them.
            const bool isQueued = item.before && kernel.start - item.before->end() < kClockSlack;
            time = kernel.launchEnd <= kernel.start ? kernel.launchEnd
                   : isQueued                       ? time
                                                    : std::max(time, kernel.start);
        }
        thread->cutAt(time);
        m_launches[&item - m_items.all.data()] = {thread, time};
        item.launched = std::max(item.launched, time);
    }
}

void HostSide::findHandedOverCollectives()
{
    std::vector<std::pair<TimeSpan, HostThread*>> calls;
    for (HostThread& thread : m_threads) {
        for (const TimeSpan span : thread.collectiveCalls)
            calls.emplace_back(span, &thread);
    }
    std::ranges::sort(calls, {}, [](const auto& call) { return call.first.begin; });
    const bool isPaired = std::ranges::count(m_items.all, false, &DeviceItem::isEarlier) == std::ssize(calls);
    auto next = calls.begin();
    for (DeviceItem& item : m_items.all) {
        if (item.isEarlier)
            continue;
        while (!isPaired && next != calls.end() && next + 1 != calls.end() &&
               next[1].first.begin <= item.start())
            ++next;
        std::pair launch(&m_threads.front(), item.start());
        if (next != calls.end() && next->first.begin <= item.start()) {
            launch = {next->second, std::min(next->first.end, item.start())};
            ++next;
        }
        launch.first->cutAt(item.launched = launch.second);
        m_launches[&item - m_items.all.data()] = launch;
    }
}

void HostSide::waitFor(HostThread& thread, TimeSpan call, std::span<const DeviceItem* const> items,
                       EdgeKind kind)
{
    Nanos resume = call.begin;
    for (const DeviceItem* item : items) {
        resume = std::clamp(item->end(), resume, std::max(resume, call.end));
        m_waits.push_back({&thread, call.begin, kind, item->last});
    }
    if (!items.empty())
        thread.waitIn({call.begin, resume});
}

EdgeKind HostSide::syncKindAt(Nanos time) const
{
    return m_computing[m_draft.stepAt(time)].contains(time) ? EdgeKind::Sync : EdgeKind::ClosingSync;
}

void HostSide::findSyncs(HostThread& thread)
{
    constexpr Nanos kRightAfter = 100'000;
    for (const auto& [span, name] : thread.syncs) {
        std::vector<const DeviceItem*> items = m_items.finishedBy(span.begin, span.end + kKernelGap);
        std::erase_if(items, [&, &span = span](const DeviceItem* item) {
            return item->start() > span.end + kClockSlack ||
                   (item->end() < span.begin && !m_items.isLastBefore(*item, span.begin));
        });
        // It names no stream, so it is taken for the one that ended last, and the one that it last used.
        if (!items.empty() && !name.contains("Device") && !name.contains("Ctx") && !name.contains("Free"))
            items = {std::ranges::max(items, {}, &DeviceItem::end),
                     std::ranges::max(items, {}, &DeviceItem::order)};
        for (const DeviceItem* item : items) {
            if (item->spec->kind == KernelClass::Copy && item->kernel->launchEnd != kNoTime &&
                span.begin <= item->kernel->launchEnd + kRightAfter &&
                (item->spec->traits & (HostToDevice | DeviceToHost)) != 0)
                m_draft.result.graph.nodes[item->last].flags |= Awaited;
        }
        // Before it makes the call, the operator waits for the thread that empties the launch queue.
        TimeSpan wait = span;
        if (const HostThread::Segment* segment = thread.segmentAt(span.begin - 1);
            segment && segment->isInOperator && std::ranges::any_of(items, [&](const DeviceItem* item) {
                return item->kernel->queued > segment->start;
            }))
            wait.begin = segment->start;
        waitFor(thread, wait, items, syncKindAt(span.begin));
    }
}

void HostSide::findBlockedLaunches()
{
    std::vector<Nanos> calls;
    std::vector<Nanos> launches;
    std::vector<const DeviceItem*> byEnd;
    for (const DeviceItem& item : m_items.all) {
        if (item.kernel->launchEnd != kNoTime)
            calls.push_back(item.kernel->launchEnd - item.kernel->launchStart);
        launches.push_back(item.kernel->launchStart);
        byEnd.push_back(&item);
    }
    if (calls.empty())
        return;
    std::ranges::sort(launches);
    std::ranges::sort(byEnd, {}, &DeviceItem::end);
    const Nanos longCall = 3 * lowerMedian(calls) + kClockSlack;
    constexpr std::ptrdiff_t kShortestQueue = 16;
    std::set<EventId> seen;
    for (const DeviceItem& item : m_items.all) {
        HostThread* thread = threadOf(item);
        const TimeSpan call{item.kernel->launchStart, item.kernel->launchEnd};
        if (!thread || call.end == kNoTime)
            continue;
        if (blocksItsCaller(item)) {
            m_draft.result.graph.nodes[item.last].flags |= Awaited;
            waitFor(*thread, call, std::array{&item}, syncKindAt(call.begin));
        } else if (call.length() > longCall && item.start() > call.end) {
            // In a full queue, a launch returns once an earlier kernel has made room.
            const auto done = std::ranges::upper_bound(byEnd, call.end, {}, &DeviceItem::end);
            const auto queued =
                (std::ranges::lower_bound(launches, call.begin) - launches.begin()) - (done - byEnd.begin());
            if (queued >= kShortestQueue && done != byEnd.begin() && done[-1]->end() > call.begin &&
                seen.insert(item.kernel->launch).second)
                waitFor(*thread, call, {&done[-1], 1}, EdgeKind::Wait);
        }
    }
}

/// A wait leaves no slice if another thread makes the call, or if the profiler does not record it. It shows
/// where the host does nothing until the device has run dry, and then goes on.
void HostSide::findSilentSyncs()
{
    HostThread& main = m_threads.front();
    std::vector<TimeSpan> busy;
    for (const HostThread& thread : m_threads) {
        busy.insert(busy.end(), thread.busy.begin(), thread.busy.end());
        std::ranges::transform(thread.syncs, std::back_inserter(busy), &HostThread::Call::span);
    }
    for (const Step& step : m_draft.steps)
        busy.push_back({step.hostRange()->end, step.hostRange()->end});
    std::ranges::sort(busy, {}, &TimeSpan::begin);
    const Nanos waitsPerRest = main.syncs.empty() ? 1 : 20;
    Nanos idleSince = m_draft.steps.front().hostRange()->begin;
    for (const TimeSpan next : busy) {
        const TimeSpan gap{std::exchange(idleSince, std::max(idleSince, next.end)), next.begin};
        if (gap.length() < std::max(kLongLaunchDelay, m_draft.steps[m_draft.stepAt(gap.begin)].time / 50))
            continue;
        const std::vector<const DeviceItem*> items = m_items.finishedBy(gap.begin, kLatestTime);
        const Nanos dry = items.empty() ? gap.begin : std::ranges::max(items, {}, &DeviceItem::end)->end();
        if (dry > gap.begin && dry <= gap.end && dry - gap.begin >= waitsPerRest * (gap.end - dry))
            waitFor(main, gap, items,
                    syncKindAt(gap.begin) == EdgeKind::Sync ? EdgeKind::Wait : EdgeKind::ClosingSync);
    }
}

void HostSide::findCollectiveWaits()
{
    constexpr Nanos kWakeUp = 1'000'000;
    for (const DeviceItem& item : m_items.all) {
        bool isAwaited = false;
        for (HostThread& thread : m_threads) {
            // The thread may go on a little before the collective's own slice has ended.
            TimeSpan span;
            for (const Nanos early : {Nanos(0), std::min(5 * kWakeUp, item.kernel->duration / 4)}) {
                const HostThread::Segment* segment = thread.segmentAt(item.end() - early);
                if (!segment || !segment->mayWait || (&thread != &m_threads.front() && !segment->isBusy))
                    continue;
                const TimeSpan own{std::max(segment->start, item.launched), thread.spanOf(*segment).end};
                span = own.length() > span.length() ? own : span;
            }
            if (span.length() > 0 && span.end - item.end() <= std::max(kWakeUp, item.end() - span.begin)) {
                waitFor(thread, span, std::array{&item}, EdgeKind::Wait);
                isAwaited = true;
            }
        }
        // What had ended before it was needed is needed by the end of the step.
        if (const Nanos end = m_draft.steps[item.step].hostRange()->end - 1;
            !isAwaited && item.end() < end && !item.isEarlier)
            waitFor(m_threads.front(), {end, end}, std::array{&item}, EdgeKind::Wait);
    }
}

void HostSide::findHandOvers(HostThread& other)
{
    HostThread& main = m_threads.front();
    Nanos idleSince = m_draft.steps.front().hostRange()->begin;
    for (auto burst = other.busy.begin(); burst != other.busy.end(); idleSince = (burst++)->end) {
        const auto next = std::ranges::upper_bound(main.busy, burst->begin, {}, &TimeSpan::end);
        const bool mainHasWorked = next != main.busy.begin() && next[-1].begin >= idleSince;
        if (burst != other.busy.begin() && !mainHasWorked)
            continue;
        main.cutAt(burst->begin);
        other.waitIn({idleSince, burst->begin});
        m_waits.push_back({&other, idleSince, EdgeKind::Wait, kNoWork, &main, burst->begin});
        // The main thread waits for it if it does nothing meanwhile, as in a backward pass.
        const Nanos resumes = next == main.busy.end() ? kLatestTime : next->begin;
        const auto after = std::ranges::lower_bound(other.busy, resumes, {}, &TimeSpan::begin);
        if (after > burst && after[-1].end <= resumes) {
            other.cutAt(after[-1].end);
            main.waitIn({burst->begin, after[-1].end});
            m_waits.push_back({&main, burst->begin, EdgeKind::Wait, kNoWork, &other, after[-1].end});
        }
    }
}

std::vector<Nanos> HostSide::eventWaits() const
{
    std::vector<Nanos> times;
    for (const HostThread& thread : m_threads)
        times.insert(times.end(), thread.eventWaits.begin(), thread.eventWaits.end());
    return times;
}

std::uint32_t HostSide::contextOf(const DeviceItem& item) const
{
    const auto& [thread, time] = m_launches[&item - m_items.all.data()];
    const bool isHandedOver = item.kernel->track == item.kernel->launchTrack;
    const HostThread::Segment* segment =
        thread ? thread->segmentAt(isHandedOver ? time - 1 : item.order()) : nullptr;
    return segment ? segment->context : 0;
}

void HostSide::addNodes()
{
    for (HostThread& thread : m_threads)
        thread.addNodes(m_draft);
    for (const Wait& wait : m_waits) {
        const WorkId from = wait.other ? wait.other->nodeBefore(wait.otherTime) : wait.node;
        const WorkId to = wait.thread->nodeAfterWait(wait.begin);
        m_draft.link(from, to, wait.kind,
                     std::min<Nanos>(0, m_draft.node(to).start - m_draft.node(from).end()));
    }
    for (DeviceItem& item : m_items.all) {
        if (const auto& [thread, time] = m_launches[&item - m_items.all.data()]; thread)
            item.launch = thread->nodeBefore(time);
    }
    addLaunchQueues();
    if (!m_threads.empty())
        addLoaderWorkers();
}

/// Where operators only queue their launches, a thread of its own makes them one by one.
void HostSide::addLaunchQueues()
{
    std::vector<DeviceItem*> queued;
    for (DeviceItem& item : m_items.all) {
        if (!item.isEarlier && item.kernel->queued != kNoTime && item.kernel->queued == item.launched &&
            item.launched != m_launches[&item - m_items.all.data()].second)
            queued.push_back(&item);
    }
    std::ranges::stable_sort(queued, {}, &DeviceItem::launched);
    const TimeSpan range{m_draft.steps.front().hostRange()->begin, m_draft.steps.back().stretch->end};
    std::map<TrackId, WorkId> latest;
    std::map<TrackId, HostThread> threads;
    for (DeviceItem* item : queued) {
        WorkId& before = latest.try_emplace(item->kernel->queuedTrack, kNoWork).first->second;
        if (item->launch == kNoWork &&
            !m_threads.empty()) // It has no operator, so it follows the main thread.
            item->launch = m_threads.front().nodeBefore(item->launched);
        if (item->launch == kNoWork) {
            item->launched = kNoTime;
            continue;
        }
        const Nanos start =
            std::min(item->launched, std::max(m_draft.node(item->launch).end(),
                                              before == kNoWork ? kNoTime : m_draft.node(before).end()));
        const WorkId id = m_draft.add({.start = start,
                                       .duration = item->launched - start,
                                       .track = item->kernel->queuedTrack,
                                       .section = m_draft.node(item->last).section,
                                       .step = item->step,
                                       .kind = PathKind::Launch,
                                       .flags = OnThread});
        const TrackId track = item->kernel->queuedTrack;
        threads.try_emplace(track, m_draft, std::vector{track}, range)
            .first->second.addParts(m_draft, id, {start, item->launched});
        m_draft.link(std::exchange(before, id), id, EdgeKind::Order);
        m_draft.link(std::exchange(item->launch, id), id, EdgeKind::Launch);
    }
}

/// Workers that fall behind make their batches at a rate of their own, whatever the step does.
void HostSide::addLoaderWorkers()
{
    constexpr Nanos kLongestHandOver = 1'000'000;
    const HostThread& main = m_threads.front();
    WorkId before = kNoWork;
    for (const auto& [span, name] : main.loaderCalls) {
        const Nanos step = m_draft.steps[m_draft.stepAt(span.begin)].time;
        const WorkId first = main.nodeBefore(span.begin) + 1;
        const WorkId last = main.nodeBefore(span.end);
        if (!name.contains("MultiProcessing") || span.length() < std::max(kLongestHandOver, step / 100) ||
            last < first || last == main.nodesByEnd().back().second)
            continue;
        const Nanos start = before == kNoWork ? main.nodesByEnd().front().first : m_draft.node(before).end();
        const WorkId batch = m_draft.add({.start = start,
                                          .duration = span.end - start,
                                          .track = main.tracks.front(),
                                          .step = m_draft.stepAt(span.begin),
                                          .kind = PathKind::Loader,
                                          .flags = Produces});
        m_draft.addPart(batch, m_draft.context(0, name, true), span.end - start);
        m_draft.link(std::exchange(before, batch), batch, EdgeKind::Order);
        m_draft.link(batch, last + 1, EdgeKind::Wait);
        for (WorkId id = first; id <= last; ++id)
            m_draft.result.graph.nodes[id].flags |= AwaitsBatch | (span.length() > step / 20 ? Starves : 0);
    }
}

} // namespace stepscope
