#include "model/run/replay/run_graph.h"

#include "model/core/parallel.h"
#include "model/rank/graph/build_graph.h"
#include "model/store/far_side.h"
#include "model/table/report.h"

#include <algorithm>
#include <numeric>

namespace stepscope {
namespace {

NamedGraph graphOfStep(const Rank& rank, StepNumber number, const std::stop_token& stop);

const FarWork<StepNumber, NamedGraph> kFarGraph("step-graph", [](const RunPtr& run, const StepNumber& step,
                                                                 const std::stop_token& stop) {
    return graphOfStep(onlyRankOf(run), step, stop);
});

NamedGraph graphOfStep(const Rank& rank, StepNumber number, const std::stop_token& stop)
{
    if (const Far far{rank})
        return kFarGraph.ask(far, number, stop);
    const auto kernels = rank.kernels();
    return graphOf({rank, *kernels, {}, stop}, *rank.result<KernelOrigins>(), *rank.result<EventLinks>(),
                   {rank.summary().findStep(number), 1});
}

RunGraph::Part loadPart(const RankEntry& entry, std::optional<StepNumber> number, bool condenses,
                        const std::stop_token& stop)
{
    const Rank& rank = *entry.rank;
    RunGraph::Part part{
        .number = entry.number, .rank = &rank, .form = condenses ? kCondensedGraph : kDetailedGraph};
    const auto stored = rank.result<RankGraph>(part.form.graph);
    if (!number || (stored && std::ranges::contains(stored->steps, *number, &GraphStep::number))) {
        part.graph = stored;
    } else if (const Step* step = rank.summary().findStep(*number); step && canBeReplayed(*step)) {
        const auto built = std::make_shared<NamedGraph>(graphOfStep(rank, *number, stop));
        part.graph = {built, &built->graph};
        part.builtNames = {built, &built->names};
    }
    return part;
}

/// Far longer than any network takes, so that the rest must be waiting.
Nanos longestTransfer(const Collective& collective)
{
    constexpr Nanos kLatency = 3'000'000;
    constexpr Nanos kPerByte = 20;
    return collective.bytes == kNoBytes || collective.bytes > kLatestTime / 2 / kPerByte
               ? kLatestTime
               : kLatency + kPerByte * collective.bytes;
}

class GraphJoiner {
public:
    GraphJoiner(RunGraph& graph, const Collectives& collectives) : m_graph(graph), m_all(collectives) {}

    void run(const std::stop_token& stop)
    {
        setClocks();
        addRanks();
        for (const Collective& collective : m_all.all)
            addMeeting(collective);
        throwIfStopped(stop);
        indexInputs();
        sortNodes();
    }

private:
    struct Member {
        WorkId transfer = 0;
        TimeSpan span;
    };

    void setClocks()
    {
        m_partOf.resize(m_all.ranks.size(), kNoWork);
        for (RunGraph::Part& part : m_graph.parts) {
            part.clock = part.rank->summary().clockBase;
            const auto own =
                std::ranges::lower_bound(m_all.ranks, part.number, {}, &Collectives::RankPart::number);
            if (own != m_all.ranks.end() && own->number == part.number) {
                part.clock += own->clockOffset.value_or(0);
                m_partOf[own - m_all.ranks.begin()] = WorkId(&part - m_graph.parts.data());
            }
        }
        const Nanos origin = m_graph.parts.front().clock + m_graph.parts.front().graph->nodes.front().start;
        for (RunGraph::Part& part : m_graph.parts)
            part.clock -= origin;
    }

    void addRanks()
    {
        const auto starves = [](const RunGraph::Part& part) {
            return std::ranges::any_of(part.graph->nodes,
                                       [](const GraphNode& node) { return (node.flags & Starves) != 0; });
        };
        // A short call of the loader may only hand a batch over, unless some rank plainly starves.
        m_isStarved = std::ranges::any_of(m_graph.parts, starves);
        for (RunGraph::Part& part : m_graph.parts) {
            part.first = WorkId(m_graph.durations.size());
            auto& transfers = m_transfers.emplace_back();
            for (const GraphNode& node : part.graph->nodes) {
                const auto id = WorkId(m_graph.durations.size());
                m_graph.durations.push_back(m_isStarved && (node.flags & AwaitsBatch) != 0 ? 0
                                                                                           : node.duration);
                if (node.kind == PathKind::Transfer)
                    transfers.emplace_back(node.kernel, id);
                if (m_isStarved && (node.flags & Produces) != 0)
                    part.lastBatch = id;
            }
            std::ranges::sort(transfers);
        }
    }

    std::vector<Member> membersOf(const Collective& collective) const
    {
        std::vector<Member> members;
        for (const Participant& each : m_all.membersOf(collective)) {
            const WorkId part = m_partOf[each.part];
            if (part == kNoWork)
                continue;
            const auto found =
                std::ranges::lower_bound(m_transfers[part], std::pair(each.operation->kernel, WorkId(0)));
            const Nanos start = each.operation->start + m_graph.parts[part].clock;
            if (found != m_transfers[part].end() && found->first == each.operation->kernel)
                members.push_back({found->second, {start, start + each.operation->duration}});
        }
        return members;
    }

    void addMeeting(const Collective& collective)
    {
        const std::vector<Member> members = membersOf(collective);
        if (members.empty())
            return;
        const auto id = WorkId(m_graph.durations.size());
        const Member& shortest =
            *std::ranges::min_element(members, {}, [](const Member& each) { return each.span.length(); });
        const Nanos last =
            std::ranges::max(members, {}, [](const Member& each) { return each.span.begin; }).span.begin;
        const bool overlap =
            std::ranges::all_of(members, [&](const Member& each) { return each.span.end >= last; });
        // A root or a sender may be done before the others come. In any other kind, that is the clocks'
        // error.
        const bool mayLeave = collective.kind > OperationKind::Barrier;
        const Nanos uncapturedWait = std::max<Nanos>(0, shortest.span.length() - collective.transfer);
        const bool isWhole =
            int(members.size()) == int(collective.count) && m_all.missingFrom(collective).empty();
        RunGraph::Meeting meeting{&collective, shortest.transfer};
        if (uncapturedWait > 0 || (!isWhole && collective.transfer > longestTransfer(collective)))
            meeting.notBefore = last;
        for (const Member& member : members) {
            m_graph.collectives[member.transfer] = &collective;
            m_meetingEdges.push_back({member.transfer - 1, id});
            if (!overlap && mayLeave && member.span.end < last)
                continue;
            m_meetingEdges.push_back({id, member.transfer, 0, EdgeKind::Wait});
            const Nanos own = overlap || mayLeave ? member.span.end - last : shortest.span.length();
            m_graph.durations[member.transfer] = std::max<Nanos>(0, own - uncapturedWait);
        }
        m_graph.durations.push_back(uncapturedWait);
        m_graph.meetings.push_back(meeting);
    }

    template <typename Visit>
    void forEachEdge(const Visit& visit) const
    {
        for (const RunGraph::Part& part : m_graph.parts) {
            for (const GraphEdge& edge : part.graph->edges) {
                if (m_isStarved || edge.kind != EdgeKind::Wait ||
                    (part.graph->nodes[edge.from].flags & Produces) == 0)
                    visit(part.first + edge.to, RunGraph::Input{part.first + edge.from, edge.kind,
                                                                edge.fromRest, edge.toLead, edge.lag});
            }
        }
        for (const GraphEdge& edge : m_meetingEdges)
            visit(edge.to, RunGraph::Input{edge.from, edge.kind});
    }

    void indexInputs()
    {
        std::vector<std::uint32_t>& firsts = m_graph.firstInputs;
        firsts.resize(m_graph.durations.size() + 1);
        forEachEdge([&](WorkId to, const RunGraph::Input&) { ++firsts[to]; });
        std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
        m_graph.inputs.resize(firsts.back());
        forEachEdge([&](WorkId to, const RunGraph::Input& input) { m_graph.inputs[--firsts[to]] = input; });
    }

    /// A wrong guess or a wrong clock can close a cycle. The edge that does is turned on its own node, where
    /// a replay passes it over.
    void sortNodes()
    {
        enum State : std::uint8_t { New, Open, Done };
        std::vector<State> states(m_graph.durations.size(), New);
        std::vector<std::pair<WorkId, std::uint32_t>> open;
        m_graph.order.reserve(states.size());
        for (WorkId root = 0; root < states.size(); ++root) {
            if (states[root] == New)
                open.emplace_back(root, m_graph.firstInputs[root]);
            while (!open.empty()) {
                const auto [id, next] = open.back();
                states[id] = Open;
                if (next == m_graph.firstInputs[id + 1]) {
                    states[id] = Done;
                    m_graph.order.push_back(id);
                    open.pop_back();
                    continue;
                }
                ++open.back().second;
                WorkId& from = m_graph.inputs[next].from;
                if (states[from] == Open)
                    from = id;
                else if (states[from] == New)
                    open.emplace_back(from, m_graph.firstInputs[from]);
            }
        }
    }

    RunGraph& m_graph;
    const Collectives& m_all;
    std::vector<WorkId> m_partOf; ///< By Collectives::ranks.
    std::vector<std::vector<std::pair<EventId, WorkId>>> m_transfers;
    std::vector<GraphEdge> m_meetingEdges;
    bool m_isStarved = false;
};

} // namespace

std::pair<const RunGraph::Part*, WorkId> RunGraph::ownerOf(WorkId id) const
{
    if (id >= firstMeeting())
        id = meetings[id - firstMeeting()].transfer;
    const Part& part = std::ranges::upper_bound(parts, id, {}, &Part::first)[-1];
    return {&part, id - part.first};
}

RunGraph joinGraphs(const Run& run, const Collectives& collectives, std::optional<StepNumber> step,
                    bool condenses, const std::stop_token& stop)
{
    const std::vector<const RankEntry*> entries = Scope().ranksOf(run);
    RunGraph graph;
    graph.parts.resize(entries.size());
    parallelFor(entries.size(), coreCount(), [&](std::size_t index, int) {
        throwIfStopped(stop);
        graph.parts[index] = loadPart(*entries[index], step, condenses, stop);
    });
    std::ranges::transform(graph.parts, std::back_inserter(graph.ranks), &RunGraph::Part::rank);
    std::erase_if(graph.parts, [](const RunGraph::Part& part) { return !part.graph; });
    if (!graph.parts.empty())
        GraphJoiner(graph, collectives).run(stop);
    return graph;
}

} // namespace stepscope
