#include "importers/xplane/hand_overs.h"
#include "importers/typed/device_timeline.h"

#include <algorithm>
#include <ranges>

namespace stepscope {

void HandOvers::add(const XBatch& batch, RankWriter& writer)
{
    const Tracks& tracks = writer.tracks();
    for (const TypedEvent& event : batch.typed.events) {
        if (writer.labels().traits[event.label].role == Role::HostOperator &&
            writer.labels().names[event.label].starts_with("PjitFunction("))
            m_calls.push_back(sliceOf(event));
    }
    for (const XBatch::Link& link : batch.producers) {
        const TypedEvent& event = batch.typed.events[link.event];
        Moment& known =
            m_producers.try_emplace(link.handle, Moment{event.span.begin, event.track}).first->second;
        if (event.span.begin < known.time)
            known = {event.span.begin, event.track};
    }
    for (const XBatch::Work& work : batch.work) {
        if (!work.run)
            continue;
        const TypedEvent& event = batch.typed.events[work.event];
        const std::string_view origin = batch.origins[work.origin];
        m_runOfWork[event.id] = *work.run;
        Nanos& start = m_runs.try_emplace(*work.run, event.span.begin, origin.substr(0, origin.find('\n')))
                           .first->second.first;
        start = std::min(start, event.span.begin);
    }
    for (const XBatch::Link& link : batch.consumers) {
        const TypedEvent& event = batch.typed.events[link.event];
        m_consumers.push_back({event.track, event.span, link.handle});
        if (event.place.isOnDevice)
            m_programs.try_emplace(tracks.all[event.track].process, event.track);
    }
}

std::optional<Moment> HandOvers::producerOf(Moment moment) const
{
    constexpr int kMostSiblings = 16;
    auto consumer =
        std::ranges::upper_bound(m_consumers, std::pair(moment.track, moment.time), {},
                                 [](const Consumer& each) { return std::pair(each.track, each.span.begin); });
    for (int tried = 0; tried < kMostSiblings && consumer != m_consumers.begin() &&
                        std::prev(consumer)->track == moment.track;
         ++tried) {
        --consumer;
        const auto producer =
            consumer->span.end < moment.time ? m_producers.end() : m_producers.find(consumer->handle);
        if (producer != m_producers.end() && producer->second.track != moment.track)
            return producer->second;
    }
    return std::nullopt;
}

const NewSlice* HandOvers::callBefore(Moment moment) const
{
    constexpr int kMostOthers = 16;
    auto call = std::ranges::upper_bound(m_calls, moment.time, {}, &NewSlice::start);
    for (int tried = 0; tried < kMostOthers && call != m_calls.begin(); ++tried) {
        if ((--call)->track == moment.track || moment.track == kNoTrack)
            return &*call;
    }
    return nullptr;
}

void HandOvers::pairRunsWithCalls(const Labels& labels)
{
    std::map<std::string_view, std::vector<std::pair<Nanos, std::int64_t>>> byProgram;
    for (const auto& [run, facts] : m_runs)
        byProgram[facts.second].emplace_back(facts.first, run);
    for (auto& [program, runs] : byProgram) {
        std::ranges::sort(runs);
        HashMap<LabelId, bool> isOwn;
        auto run = runs.begin();
        for (Nanos before = kNoTime; const NewSlice& call : m_calls) {
            const auto [own, isNew] = isOwn.try_emplace(call.label);
            if (isNew)
                own->second = callsProgram(labels.names[call.label], program);
            if (!own->second || call.start < before) // JAX records each call twice, one within the other.
                continue;
            before = call.end();
            run = std::find_if(run, runs.end(), [&](const auto& each) { return each.first >= call.start; });
            if (run == runs.end())
                break;
            const Moment inferred{std::min(run->first, call.end() - 1), call.track};
            // Only an event of the calling thread links them. Workers repeat the run's id.
            if (Moment& known = m_producers.try_emplace({XBatch::kRun, run->second}, inferred).first->second;
                !callBefore(known))
                known = inferred;
            ++run;
        }
    }
}

std::vector<Nanos> HandOvers::callsWithoutWork(std::span<const Kernel> kernels, const Labels& labels) const
{
    auto launches = kernels | std::views::transform(&Kernel::launchStart) | std::ranges::to<std::vector>();
    std::ranges::sort(launches);
    std::vector<Nanos> times;
    for (const NewSlice& call : m_calls) {
        const auto launch = std::ranges::lower_bound(launches, call.start);
        if (labels.traits[call.label].phase == Phase::Replay &&
            (launch == launches.end() || *launch > call.end()))
            times.push_back(call.start);
    }
    return times;
}

void HandOvers::applyTo(std::span<Kernel> kernels, RankWriter& writer)
{
    constexpr int kMostHops = 8;
    std::ranges::sort(m_consumers, {},
                      [](const Consumer& each) { return std::pair(each.track, each.span.begin); });
    std::ranges::sort(m_calls, std::less<NewSlice>());
    pairRunsWithCalls(writer.labels());
    for (Kernel& kernel : kernels) {
        std::optional<Moment> launch;
        if (kernel.launchTrack != kNoTrack)
            launch = {kernel.launchStart, kernel.launchTrack};
        else if (const auto run = m_runOfWork.find(kernel.id);
                 run != m_runOfWork.end() && m_producers.contains({XBatch::kRun, run->second}))
            launch = m_producers.at({XBatch::kRun, run->second});
        else if (const auto programs = m_programs.find(writer.tracks().all[kernel.track].process);
                 programs != m_programs.end())
            launch = producerOf({kernel.start, programs->second});
        if (!launch)
            continue;
        Moment origin = *launch;
        for (int hop = 0; hop < kMostHops; ++hop) {
            const auto earlier = producerOf(origin);
            if (!earlier || earlier->time > origin.time)
                break;
            origin = *earlier;
        }
        // ROCm puts launches on lines of their own, which nothing links to the threads that made them.
        const bool isApart = writer.tracks().all[origin.track].name.starts_with("Host Threads/");
        if (const NewSlice* call = callBefore({origin.time, isApart ? kNoTrack : origin.track});
            call && (isApart || origin.time < call->end()))
            origin = {std::max(call->start, std::min(launch->time, call->end() - 1)),
                      call->track}; // It may wait for the launch.
        kernel.step = writer.stepAt(origin.time);
        if (origin.track == kernel.launchTrack)
            continue;
        kernel.launchStart = kernel.launchEnd = origin.time;
        kernel.launchTrack = origin.track;
        kernel.launch = kNoEvent;
        if (origin.track != launch->track) {
            kernel.queued = launch->time;
            kernel.queuedTrack = launch->track;
        }
    }
}

} // namespace stepscope
