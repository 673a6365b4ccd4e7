#pragma once

#include "model/core/hash_map.h"
#include "model/rank/graph/graph.h"
#include "model/rank/links/links.h"
#include "model/rank/rank_data.h"

namespace stepscope {

/// How much later than it could have the recorded clocks may show something to start, or how much earlier.
constexpr Nanos kClockSlack = 5'000;

/// A rank's graph while its parts are added.
class GraphDraft {
public:
    GraphDraft(const RankData& rankData, const KernelOrigins& kernelOrigins, std::span<const Step> window);

    const RankData& data;
    const KernelOrigins& origins;
    const std::span<const Step> steps;
    NamedGraph result;

    const GraphNode& node(WorkId id) const { return result.graph.nodes[id]; }
    WorkId add(const GraphNode& node);
    void addPart(WorkId node, std::uint32_t context, Nanos time);
    void link(WorkId from, WorkId to, EdgeKind kind, Nanos lag = 0);

    /// `title` is kept from the parent unless `isTitle`.
    std::uint32_t context(std::uint32_t parent, std::string_view name, bool isTitle,
                          GraphNames::Context traits = {});
    bool hasTitle(std::uint32_t context) const { return result.names.contexts[context].title != 0; }

    /// Its place in `steps`, for a time on the host.
    std::uint8_t stepAt(Nanos time) const;
    /// Call it in order of time.
    void addSectionBound(Nanos time) { m_sectionBounds.push_back(time); }
    std::uint16_t sectionAt(std::uint8_t step, Nanos time) const;

    NamedGraph finish() &&;

private:
    StringPool m_texts;
    HashMap<std::uint64_t, std::uint32_t> m_contexts;
    std::vector<Nanos> m_sectionBounds;
};

} // namespace stepscope
