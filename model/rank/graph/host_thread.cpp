#include "model/rank/graph/host_thread.h"

#include "model/store/scan.h"

#include <algorithm>

namespace stepscope {

HostThread::HostThread(GraphDraft& draft, std::vector<TrackId> ownTracks, TimeSpan range)
    : tracks(std::move(ownTracks)), m_range(range), m_segments{{range.begin}}
{
    read(draft);
    std::ranges::sort(syncs, {}, [](const Call& call) { return call.span.begin; });
    for (const Segment& segment : m_segments) {
        const TimeSpan span = spanOf(segment);
        if (segment.isBusy && !busy.empty() && busy.back().end == span.begin)
            busy.back().end = span.end;
        else if (segment.isBusy)
            busy.push_back(span);
    }
}

void HostThread::read(GraphDraft& draft)
{
    const Rank& rank = draft.data.rank;
    const auto labels = rank.labels();
    const auto all = rank.tracks();
    std::vector<std::pair<Nanos, Segment>> open{{kLatestTime, {}}};
    const auto leaveUntil = [&](Nanos time) {
        while (open.size() > 1 && open.back().first <= time) {
            const Nanos end = open.back().first;
            open.pop_back();
            turnTo(open.back().second, end);
        }
    };
    for (const TrackId id : tracks) {
        const Track& track = all->all[id];
        scanNested(rank, track, m_range, draft.data.stop, [&](const Slice& slice) {
            const Labels::Traits& traits = labels->traits[slice.label];
            if (traits.role == Role::PythonFrame && traits.frame != Frame::Module)
                return;
            Label label = labels->at(slice.label);
            label.role = roleOf(track, label);
            if (label.role == Role::HostWait && slice.start >= m_range.begin)
                syncs.push_back({{slice.start, std::min(slice.end(), m_range.end)}, label.name});
            if (id != tracks.front() || label.phase == Phase::Step || label.role == Role::Bookkeeping ||
                label.role == Role::HostCommunication)
                return;
            leaveUntil(slice.start);
            open.emplace_back(std::min(slice.end(), open.back().first),
                              enter(draft, slice, label, open.back().second));
            turnTo(open.back().second, slice.start);
        });
    }
    leaveUntil(kLatestTime);
}

HostThread::Segment HostThread::enter(GraphDraft& draft, const Slice& slice, const Label& label,
                                      Segment outer)
{
    Segment inner = outer;
    const TimeSpan span{slice.start, slice.end()};
    const bool isOperator = label.role == Role::HostOperator;
    const bool isCall = label.role == Role::RuntimeCall || label.role == Role::HostWait;
    const bool isModule = label.frame == Frame::Module;
    if (label.phase == Phase::Input && outer.kind != PathKind::Loader) {
        inner.kind = PathKind::Loader;
        loaderCalls.push_back({span, label.name});
    } else if (isOperator && outer.kind == PathKind::Host &&
               draft.data.summary().basis == KernelBasis::Host) {
        inner.kind = PathKind::Compute;
    }
    if (isCall && label.name.contains("WaitEvent"))
        eventWaits.push_back(slice.start);
    if (isOperator && label.name.starts_with("c10d::"))
        collectiveCalls.push_back(span);
    inner.isBusy = outer.isBusy || isOperator || isCall || inner.kind == PathKind::Loader;
    inner.mayWait = !inner.isBusy || label.name.contains("wait");
    // The ranges around a backward node or a compiled program say less than the operators in them.
    inner.isInOperator = outer.isInOperator || (isOperator && label.phase == Phase::None);
    const bool isTitle = outer.kind != PathKind::Loader && !isModule &&
                         (isCall ? !outer.isBusy : !outer.isInOperator || !label.name.starts_with("aten::"));
    inner.context =
        draft.context(outer.context, isModule ? label.name.substr(label.name.find(": ") + 2) : label.group,
                      isTitle, {.isModule = isModule, .isLaunch = isCall && label.name.contains("Launch")});
    return inner;
}

void HostThread::turnTo(Segment segment, Nanos time)
{
    segment.start = std::max(time, m_segments.back().start);
    if (segment.start == m_segments.back().start)
        m_segments.back() = segment;
    else if (segment.start < m_range.end)
        m_segments.push_back(segment);
}

const HostThread::Segment* HostThread::segmentAt(Nanos time) const
{
    return m_range.contains(time) ? &std::ranges::upper_bound(m_segments, time, {}, &Segment::start)[-1]
                                  : nullptr;
}

TimeSpan HostThread::spanOf(const Segment& segment) const
{
    const std::size_t next = &segment - m_segments.data() + 1;
    return {segment.start, next < m_segments.size() ? m_segments[next].start : m_range.end};
}

void HostThread::addParts(GraphDraft& draft, WorkId node, TimeSpan span) const
{
    for (const Segment* segment = segmentAt(span.begin);
         segment && span.begin < std::min(span.end, m_range.end); ++segment) {
        const Nanos until = std::min(span.end, spanOf(*segment).end);
        draft.addPart(node, segment->context, until - std::exchange(span.begin, until));
    }
}

WorkId HostThread::addNode(GraphDraft& draft, TimeSpan span, PathKind kind)
{
    const std::uint8_t step =
        draft.stepAt(span.begin - (span.length() == 0 ? 1 : 0)); // A wait may end with its step.
    if (!draft.steps[step].hostRange()->contains(span.begin) && span.length() > 0)
        kind = PathKind::Outside;
    const WorkId id = draft.add({.start = span.begin,
                                 .duration = span.length(),
                                 .track = tracks.front(),
                                 .section = draft.sectionAt(step, span.begin + 1),
                                 .step = step,
                                 .kind = kind,
                                 .flags = OnThread});
    if (!m_nodes.empty())
        draft.link(m_nodes.back().second, id, EdgeKind::Order);
    m_nodes.emplace_back(span.end, id);
    return id;
}

void HostThread::addNodes(GraphDraft& draft)
{
    for (const Step& step : draft.steps)
        m_cuts.insert(m_cuts.end(), {step.hostRange()->begin, step.hostRange()->end});
    for (std::size_t index = 1; index < m_segments.size(); ++index) {
        if (m_segments[index].kind != m_segments[index - 1].kind)
            m_cuts.push_back(m_segments[index].start);
    }
    std::ranges::sort(m_cuts);
    std::ranges::sort(m_waits, {}, &TimeSpan::begin);

    auto cut = m_cuts.begin();

    Nanos now = m_range.begin;
    const auto workUntil = [&](Nanos limit) {
        while (now < limit) {
            cut = std::find_if(cut, m_cuts.end(), [&](Nanos time) { return time > now; });
            const Nanos end = cut == m_cuts.end() ? limit : std::min(limit, *cut);
            addParts(draft, addNode(draft, {now, end}, segmentAt(now)->kind), {now, end});
            now = end;
        }
    };
    addNode(draft, {now, now}, PathKind::Host);
    for (const TimeSpan wait : m_waits) {
        workUntil(std::min(wait.begin, m_range.end));
        now = std::max(now, std::min(wait.end, m_range.end));
        m_resumes.emplace_back(wait.begin, addNode(draft, {now, now}, PathKind::Host));
    }
    workUntil(m_range.end);
}

WorkId HostThread::nodeBefore(Nanos time) const
{
    const auto after = std::ranges::upper_bound(m_nodes, time, {}, &std::pair<Nanos, WorkId>::first);
    return after == m_nodes.begin() ? after->second : after[-1].second;
}

WorkId HostThread::nodeAfterWait(Nanos begin) const
{
    return std::ranges::upper_bound(m_resumes, begin, {}, &std::pair<Nanos, WorkId>::first)[-1].second;
}

} // namespace stepscope
