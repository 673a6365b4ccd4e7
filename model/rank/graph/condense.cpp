#include "model/core/hash_map.h"
#include "model/rank/graph/graph.h"

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

/// Merges runs of a thread or stream that wait for nothing but their launches. A run keeps a node for each
/// kind of work in it.
class Condenser {
public:
    Condenser(const NamedGraph& full, std::size_t steps, std::size_t nodes)
        : m_full(full), m_nodes(full.graph.nodes),
          m_steps(std::span(full.graph.steps).first(std::min(steps, full.graph.steps.size()))),
          m_links(m_nodes.size()), m_places(m_nodes.size())
    {
        // Two lanes, the host and the device, each span the steps.
        m_grain =
            2 * (m_nodes[m_steps.back().end].start - m_nodes[m_steps.front().begin].start) / Nanos(nodes);
    }

    NamedGraph run() &&
    {
        findRuns();
        for (WorkId id = 0; id < m_nodes.size(); ++id) {
            if (!m_links[id].isFollowing && isKept(id))
                addLane(id);
        }
        addEdges();
        for (GraphStep step : m_steps) {
            for (WorkId* id : {&step.begin, &step.end, &step.hostEnd})
                *id = *id == kNoWork ? kNoWork : m_runs[m_places[*id].run].last;
            m_result.graph.steps.push_back(step);
        }
        addNames();
        return std::move(m_result);
    }

private:
    struct Links {
        WorkId next = kNoWork;
        Nanos lag = 0;
        bool isFollowing = false;
        bool startsRun = false;
        bool endsRun = false;
    };
    struct Run {
        WorkId first = 0;
        WorkId last = 0;
    };
    struct Place {
        std::uint32_t run = 0;
        WorkId node = 0;
        Nanos end = 0; ///< Within that node.
    };

    bool isKept(WorkId id) const { return m_nodes[id].step < m_steps.size(); }

    void findRuns()
    {
        for (const GraphEdge& edge : m_full.graph.edges) {
            if (!isKept(edge.from) || !isKept(edge.to))
                continue;
            Links& from = m_links[edge.from];
            Links& to = m_links[edge.to];
            if (edge.kind == EdgeKind::Order && from.next == kNoWork && !to.isFollowing) {
                from.next = edge.to;
                from.lag = edge.lag;
                to.isFollowing = true;
            } else if (edge.kind != EdgeKind::Launch) {
                from.endsRun = to.startsRun = true;
            }
        }
    }

    bool continues(WorkId first, WorkId before, WorkId id) const
    {
        const auto standsAlone = [](const GraphNode& node) {
            return (node.flags & (Marker | Produces)) != 0 || node.kind >= PathKind::Transfer;
        };
        const GraphNode& head = m_nodes[first];
        const GraphNode& node = m_nodes[id];
        return !m_links[before].endsRun && !m_links[id].startsRun && !standsAlone(head) &&
               !standsAlone(node) && head.step == node.step && head.section == node.section &&
               node.end() - head.start <= m_grain;
    }

    void addLane(WorkId id)
    {
        std::vector<GraphNode>& nodes = m_result.graph.nodes;
        while (id != kNoWork) {
            Run run{WorkId(nodes.size())};
            const WorkId first = id;
            WorkId before = kNoWork;
            do {
                GraphNode node = m_nodes[id];
                const auto same =
                    std::ranges::find_if(nodes.begin() + run.first, nodes.end(), [&](const GraphNode& each) {
                        return each.kind == node.kind && each.flags == node.flags;
                    });
                const Nanos lag = before == kNoWork ? 0 : std::max(m_links[before].lag, -node.duration);
                m_places[id] = {std::uint32_t(m_runs.size()), WorkId(same - nodes.begin())};
                node.duration += lag;
                if (same == nodes.end())
                    nodes.push_back(node);
                else
                    same->duration += node.duration;
                m_places[id].end = nodes[m_places[id].node].duration;
                before = std::exchange(id, m_links[id].next);
            } while (id != kNoWork && continues(first, before, id));
            run.last = WorkId(nodes.size() - 1);
            for (WorkId each = run.first; each < run.last; ++each)
                m_result.graph.edges.push_back({each, each + 1});
            m_runs.push_back(run);
        }
    }

    /// Of the launches between two runs, the one that leaves the least room stays.
    void addEdges()
    {
        std::vector<GraphEdge>& edges = m_result.graph.edges;
        const std::vector<GraphNode>& nodes = m_result.graph.nodes;
        HashMap<std::tuple<WorkId, WorkId, EdgeKind>, std::pair<std::size_t, Nanos>> known;
        for (GraphEdge edge : m_full.graph.edges) {
            const Place& from = m_places[edge.from];
            const Place& to = m_places[edge.to];
            if (from.run == to.run || !isKept(edge.from) || !isKept(edge.to))
                continue;
            Nanos rest = 0;
            Nanos lead = 0;
            if (edge.kind == EdgeKind::Launch) {
                rest = nodes[from.node].duration - from.end;
                lead = std::max<Nanos>(0, to.end - m_nodes[edge.to].duration);
                const auto shareOf = [&](Nanos part, WorkId node) {
                    return std::uint8_t(std::llround(double(part) * GraphEdge::kWhole /
                                                     double(std::max<Nanos>(1, nodes[node].duration))));
                };
                edge = {from.node,
                        to.node,
                        edge.lag,
                        edge.kind,
                        shareOf(rest, from.node),
                        shareOf(lead, to.node)};
            } else {
                edge = {m_runs[from.run].last, m_runs[to.run].first, edge.lag, edge.kind};
            }
            const Nanos reach = edge.lag - rest - lead;
            const auto [place, isNew] =
                known.try_emplace({edge.from, edge.to, edge.kind}, edges.size(), kNoTime);
            auto& [index, furthest] = place->second;
            if (isNew)
                edges.emplace_back();
            if (reach > furthest)
                edges[index] = edge;
            furthest = std::max(furthest, reach);
        }
    }

    void addNames()
    {
        GraphNames& names = m_result.names;
        names.texts = m_full.names.texts;
        names.contexts = m_full.names.contexts;
        HashMap<std::uint64_t, std::size_t> known;
        for (GraphNames::Part part : m_full.names.parts) {
            if (!isKept(part.node))
                continue;
            part.node = m_places[part.node].node;
            const auto [place, isNew] =
                known.try_emplace(std::uint64_t(part.node) << 32 | part.context, names.parts.size());
            if (isNew)
                names.parts.push_back(part);
            else
                names.parts[place->second].time += part.time;
        }
        std::ranges::stable_sort(names.parts, {}, &GraphNames::Part::node);
    }

    const NamedGraph& m_full;
    const std::vector<GraphNode>& m_nodes;
    std::span<const GraphStep> m_steps;
    Nanos m_grain = 0;
    std::vector<Links> m_links;
    std::vector<Place> m_places;
    std::vector<Run> m_runs;
    NamedGraph m_result;
};

} // namespace

NamedGraph condensed(const NamedGraph& full, std::size_t steps, std::size_t nodes)
{
    return Condenser(full, steps, nodes).run();
}

} // namespace stepscope
