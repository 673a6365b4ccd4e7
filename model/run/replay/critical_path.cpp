#include "model/run/replay/critical_path.h"

#include "model/core/median.h"

#include <QCoreApplication>

#include <algorithm>

namespace stepscope {
namespace {

constexpr std::string_view kWaitFor = "waiting for ";

/// A rank's first and last replayed step among `steps`. Null if it has none.
std::pair<const GraphStep*, const GraphStep*> boundsOf(const RunGraph::Part& part, const Replay::Steps& steps)
{
    std::pair<const GraphStep*, const GraphStep*> bounds;
    for (const GraphStep& step : part.graph->steps) {
        if (steps.has(step.number))
            bounds = {bounds.first ? bounds.first : &step, &step};
    }
    return bounds;
}

const RunGraph::Part* chosenPart(const RunGraph& graph, const Schedule& schedule, const Replay::Steps& steps,
                                 std::optional<int> rank)
{
    std::vector<std::pair<Nanos, const RunGraph::Part*>> lengths;
    for (const RunGraph::Part& part : graph.parts) {
        const auto [first, last] = boundsOf(part, steps);
        if (first && rank.value_or(part.number) == part.number)
            lengths.emplace_back(
                schedule.end(part.first + last->end) - schedule.start(part.first + first->begin), &part);
    }
    return lengths.empty() ? nullptr : lowerMedian(lengths).second;
}

class PathTotals {
public:
    PathTotals(const RunGraph& graph, const WhatIf& change) : m_graph(graph), m_change(change) {}

    /// Shares `time` among what the node is spent in. `kind` Launch is the delay before it.
    void add(WorkId id, const CriticalPath::Piece& piece)
    {
        const auto [part, own] = m_graph.ownerOf(id);
        if (id >= m_graph.firstMeeting()) {
            const int awaited = m_graph.meetings[id - m_graph.firstMeeting()].collective->awaited;
            return add(piece, piece.kind,
                       std::string(kWaitFor) +
                           (awaited == kNoRank ? "a rank" : "rank " + std::to_string(awaited)),
                       double(piece.time));
        }
        const auto& [names, factors] = namesOf(*part);
        const bool isArrival =
            (part->graph->nodes[own].flags & Marker) != 0 && piece.kind == PathKind::Launch;
        const auto shares =
            std::ranges::equal_range(names->parts, isArrival ? own + 1 : own, {}, &GraphNames::Part::node);
        double all = 0;
        for (const GraphNames::Part& share : shares)
            all += double(share.time) * factors[share.context];
        if (all <= 0)
            return add(piece, piece.kind, {}, double(piece.time));
        for (const GraphNames::Part& share : shares) {
            const GraphNames::Context& context = names->contexts[share.context];
            add(piece, context.isLaunch && piece.kind == PathKind::Host ? PathKind::Launch : piece.kind,
                names->texts[context.title],
                double(piece.time) * double(share.time) * factors[share.context] / all);
        }
    }

    std::vector<CriticalPath::Total> scaledTo(Nanos step) const
    {
        double all = 0;
        for (const auto& [key, sum] : m_sums)
            all += sum.time;
        std::vector<CriticalPath::Total> totals;
        Nanos rest = step;
        for (const auto& [key, sum] : m_sums) {
            if (const auto time = Nanos(sum.time / all * double(step)); time > 0) {
                totals.push_back({key.first, key.second, time, sum.place});
                rest -= time;
            }
        }
        std::ranges::stable_sort(totals, std::greater(), &CriticalPath::Total::time);
        if (!totals.empty())
            totals.front().time += rest;
        return totals;
    }

private:
    struct Sum {
        double time = 0;
        double longest = 0;
        Place place;
    };
    using Names = std::pair<std::shared_ptr<const GraphNames>, std::vector<double>>;

    void add(const CriticalPath::Piece& piece, PathKind kind, std::string_view name, double time)
    {
        m_key.first = kind;
        m_key.second = name.empty() ? "(outside operators)" : name;
        Sum& sum = m_sums[m_key];
        sum.time += time;
        if (time > sum.longest)
            sum = {sum.time, time, piece.place};
    }

    const Names& namesOf(const RunGraph::Part& part)
    {
        Names& names = m_names[&part];
        if (!names.first) {
            std::vector<char> matched(m_change.scales.size());
            names.first = part.names();
            names.second = contextFactors(*names.first, part.number, m_change, matched);
        }
        return names;
    }

    const RunGraph& m_graph;
    const WhatIf& m_change;
    std::map<const RunGraph::Part*, Names> m_names;
    std::pair<PathKind, std::string> m_key;
    HashMap<std::pair<PathKind, std::string>, Sum> m_sums;
};

} // namespace

bool CriticalPath::Total::awaitsUncapturedRank() const
{
    return kind == PathKind::Transfer && name.starts_with(kWaitFor);
}

std::vector<std::pair<PathKind, Nanos>> CriticalPath::byKind() const
{
    std::map<PathKind, Nanos> sums;
    for (const Total& total : totals)
        sums[total.kind] += total.time;
    return {sums.begin(), sums.end()};
}

CriticalPath criticalPathOf(const Replay& replay, const WhatIf& change, const Schedule& schedule,
                            const Replay::Steps& steps, std::optional<int> rank)
{
    const RunGraph& graph = replay.graph();
    const RunGraph::Part* chosen = chosenPart(graph, schedule, steps, rank);
    if (!chosen)
        return {};
    CriticalPath path{.step = change.isEmpty() ? replay.recordedStepTime(steps)
                                               : replay.stepTime(schedule, steps)};
    PathTotals totals(graph, change);
    const auto [first, last] = boundsOf(*chosen, steps);
    const Nanos begin = schedule.start(chosen->first + first->begin);
    WorkId id = chosen->first + last->end;
    Nanos now = schedule.end(id);
    const auto goBackTo = [&](Nanos time, bool isDelay) {
        const Nanos length = now - std::clamp(time, begin, now);
        now -= length;
        const auto [part, own] = graph.ownerOf(id);
        const GraphNode& node = part->graph->nodes[own];
        if (length == 0 || node.kind == PathKind::Outside ||
            (isDelay && node.kind == PathKind::Host && (node.flags & Marker) != 0))
            return;
        // Of a transfer's slice, all before its end is waiting. Of a batch, only the end is on the timeline.
        const Nanos shown = node.kind == PathKind::Transfer ? std::min(length, node.duration)
                            : (node.flags & Produces) != 0  ? node.duration / 100
                                                            : node.duration;
        const CriticalPath::Piece piece{{part->number, {node.end() - shown, node.end()}, node.track},
                                        isDelay ? PathKind::Launch : node.kind,
                                        node.kernel,
                                        length};
        totals.add(id, piece);
        if (!isDelay)
            path.pieces.push_back(piece);
    };
    while (now > begin) {
        goBackTo(schedule.start(id), false);
        const auto inputs = graph.inputsOf(id);
        const auto ready = [&](const RunGraph::Input& input) { return schedule.readyAfter(id, input); };
        const auto cause = std::ranges::max_element(inputs, {}, ready);
        if (cause == inputs.end() || ready(*cause) == kNoTime)
            break;
        goBackTo(schedule.end(cause->from), true);
        id = cause->from;
    }
    std::ranges::reverse(path.pieces);
    // What the replay misses is not shared out, unless it is too little to matter.
    const Nanos missed = path.step - replay.stepTime(schedule, steps);
    const bool isMissed = missed > path.step / 100;
    path.totals = totals.scaledTo(path.step - (isMissed ? missed : 0));
    if (isMissed) {
        path.totals.push_back({PathKind::Launch,
                               "unexplained waiting",
                               missed,
                               {chosen->number, *chosen->rank->summary().findStep(last->number)->stretch}});
        std::ranges::stable_sort(path.totals, std::greater(), &CriticalPath::Total::time);
    }
    return path;
}

std::optional<Nanos> slackOf(const Replay& replay, int rank, EventId kernel)
{
    const RunGraph& graph = replay.graph();
    const auto part = std::ranges::find(graph.parts, rank, &RunGraph::Part::number);
    if (part == graph.parts.end() || kernel == kNoEvent)
        return std::nullopt;
    const auto node = std::ranges::find(part->graph->nodes, kernel, &GraphNode::kernel);
    if (node == part->graph->nodes.end() || node->kind == PathKind::Outside)
        return std::nullopt;
    const WorkId wanted = part->first + WorkId(node - part->graph->nodes.begin());
    const Schedule& schedule = replay.unchanged();
    std::vector<Nanos> slacks(graph.durations.size(), kLatestTime);
    for (const RunGraph::Part& each : graph.parts) {
        for (const GraphStep& step : each.graph->steps)
            slacks[each.first + step.end] = 0;
    }
    for (auto id = graph.order.rbegin(); *id != wanted; ++id) {
        for (const RunGraph::Input& input : graph.inputsOf(*id)) {
            if (const Nanos ready = schedule.readyAfter(*id, input); ready != kNoTime)
                slacks[input.from] =
                    std::min(slacks[input.from], saturatingSum(slacks[*id], schedule.start(*id) - ready));
        }
    }
    return slacks[wanted] == kLatestTime ? std::nullopt : std::optional(slacks[wanted]);
}

std::string_view pathKindKey(PathKind kind)
{
    constexpr std::array keys{"host", "loader", "launch", "compute", "copy", "transfer", ""};
    return keys.at(std::size_t(kind));
}

QString pathKindTitle(PathKind kind)
{
    constexpr std::array titles{QT_TRANSLATE_NOOP("Replay", "Host"),
                                QT_TRANSLATE_NOOP("Replay", "Loader"),
                                QT_TRANSLATE_NOOP("Replay", "Launch"),
                                QT_TRANSLATE_NOOP("Replay", "Compute"),
                                QT_TRANSLATE_NOOP("Replay", "Copy"),
                                QT_TRANSLATE_NOOP("Replay", "Transfer"),
                                ""};
    return QCoreApplication::translate("Replay", titles.at(std::size_t(kind)));
}

} // namespace stepscope
