#include "model/run/replay/schedule.h"

#include "model/core/parallel.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

Nanos scaledTime(Nanos time, double factor)
{
    constexpr double kLongest = 1e15; // Days, so that no sum of them overflows.
    return factor == 1 ? time : Nanos(std::min(double(time) * factor, kLongest));
}

void scaleByNames(const GraphNames& names, std::span<const double> factors, std::span<Nanos> durations)
{
    for (auto part = names.parts.begin(); part != names.parts.end();) {
        const WorkId node = part->node;
        double all = 0;
        double scaled = 0;
        for (; part != names.parts.end() && part->node == node; ++part) {
            all += double(part->time);
            scaled += double(part->time) * factors[part->context];
        }
        if (all > 0)
            durations[node] = scaledTime(durations[node], scaled / all);
    }
}

} // namespace

Schedule::Schedule(const RunGraph& graph, const WhatIf& change, const Schedule* unchanged,
                   const std::stop_token& stop)
    : m_graph(graph), m_durations(graph.durations), m_starts(m_durations.size()),
      m_lastDropped(change.syncs == WhatIf::Syncs::None          ? EdgeKind::ClosingSync
                    : change.syncs == WhatIf::Syncs::OnlyClosing ? EdgeKind::Sync
                                                                 : EdgeKind::Wait),
      // A rank that was not captured takes part in a change to all ranks, and in no other.
      m_holdsUncaptured(
          !change.scales.empty() && change.factors.empty() && change.syncs == WhatIf::Syncs::Kept &&
          std::ranges::none_of(change.scales, [](const Scale& each) { return each.ranks.empty(); }))
{
    scale(change, stop);
    run(std::vector<Shift>(graph.parts.size()));
    throwIfStopped(stop);
    if (!unchanged)
        return;
    const std::vector<Shift> shifts = steadyShifts(*unchanged);
    constexpr Nanos kNegligible = 1000;
    if (std::ranges::any_of(shifts, [](const Shift& each) {
            return std::max({std::abs(each.device), each.host, each.loader}) > kNegligible;
        }))
        run(shifts);
}

void Schedule::scale(const WhatIf& change, const std::stop_token& stop)
{
    std::vector<std::vector<char>> matched(m_graph.parts.size(), std::vector<char>(change.scales.size()));
    parallelFor(m_graph.parts.size(), coreCount(), [&](std::size_t index, int) {
        throwIfStopped(stop);
        const RunGraph::Part& part = m_graph.parts[index];
        const std::vector<GraphNode>& nodes = part.graph->nodes;
        const auto durations = std::span(m_durations).subspan(part.first, nodes.size());
        if (change.needsNames()) {
            const auto names = part.names();
            scaleByNames(*names, contextFactors(*names, part.number, change, matched[index]), durations);
        }
        for (WorkId id = 0; id < nodes.size(); ++id) {
            if (nodes[id].kind == PathKind::Outside) {
                durations[id] = m_graph.durations[part.first + id];
                continue;
            }
            const auto found = nodes[id].kind == PathKind::Transfer
                                   ? m_graph.collectives.find(part.first + id)
                                   : m_graph.collectives.end();
            const WhatIf::Work work{part.number, nodes[id],
                                    found == m_graph.collectives.end() ? nullptr : found->second};
            for (const WhatIf::Factor& factor : change.factors)
                durations[id] = scaledTime(durations[id], factor(work));
        }
    });
    for (std::size_t index = 0; index < change.scales.size(); ++index) {
        if (!change.scales[index].isOfHost &&
            std::ranges::none_of(matched, [&](const std::vector<char>& each) { return each[index] != 0; }))
            throw UsageError(
                QCoreApplication::translate(
                    "Replay",
                    "%1 matches no kernel, operator, module or annotation in the replayed steps of those ranks.")
                    .arg(toQString(printable(scaleText(change.scales[index])))));
    }
    for (WorkId id = m_graph.firstMeeting(); const RunGraph::Meeting& meeting : m_graph.meetings) {
        if (const auto found = change.uncapturedWaits.find(meeting.collective->awaited);
            found != change.uncapturedWaits.end())
            m_durations[id] = scaledTime(m_durations[id], found->second);
        ++id;
    }
}

void Schedule::run(std::span<const Shift> shifts)
{
    const WorkId firstMeeting = m_graph.firstMeeting();
    for (const WorkId id : m_graph.order) {
        Nanos time = kNoTime;
        for (const RunGraph::Input& input : m_graph.inputsOf(id))
            time = std::max(time, readyAfter(id, input));
        if (time == kNoTime) {
            const auto [part, own] = m_graph.ownerOf(id);
            const GraphNode& node = part->graph->nodes[own];
            const Shift& shift = shifts[part - m_graph.parts.data()];
            time = node.start + part->clock + shift.device +
                   ((node.flags & Produces) != 0   ? shift.loader
                    : (node.flags & OnThread) != 0 ? shift.host
                                                   : 0);
        }
        if (m_holdsUncaptured && id >= firstMeeting)
            time = std::max(time, m_graph.meetings[id - firstMeeting].notBefore);
        m_starts[id] = time;
    }
}

/// The steps repeat, so they start as they end: a rank that now finishes earlier than the others also starts
/// earlier, and a host or loader that has lost its lead starts without it.
std::vector<Schedule::Shift> Schedule::steadyShifts(const Schedule& unchanged) const
{
    const auto delayOf = [&](WorkId id) { return end(id) - unchanged.end(id); };
    std::vector<Shift> shifts;
    double mean = 0;
    for (const RunGraph::Part& part : m_graph.parts) {
        const RankGraph& own = *part.graph;
        Shift& shift = shifts.emplace_back(Shift{delayOf(part.first + own.steps.back().end)});
        mean += double(shift.device) / double(m_graph.parts.size());
        if (own.steps.back().hostEnd != kNoWork) {
            const Step& first = *part.rank->summary().findStep(own.steps.front().number);
            shift.host =
                std::clamp<Nanos>(delayOf(part.first + own.steps.back().hostEnd) - shift.device, 0,
                                  std::max<Nanos>(0, first.stretch->begin - first.hostRange()->begin));
        }
        if (part.lastBatch != kNoWork)
            shift.loader = std::max<Nanos>(0, delayOf(part.lastBatch) - shift.device);
    }
    for (Shift& shift : shifts)
        shift.device -= std::llround(mean);
    return shifts;
}

} // namespace stepscope
