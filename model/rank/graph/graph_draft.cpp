#include "model/rank/graph/graph_draft.h"

#include <algorithm>

namespace stepscope {

GraphDraft::GraphDraft(const RankData& rankData, const KernelOrigins& kernelOrigins,
                       std::span<const Step> window)
    : data(rankData), origins(kernelOrigins), steps(window)
{
    m_texts.intern({});
    result.names.contexts.emplace_back();
}

WorkId GraphDraft::add(const GraphNode& node)
{
    result.graph.nodes.push_back(node);
    return WorkId(result.graph.nodes.size() - 1);
}

void GraphDraft::addPart(WorkId node, std::uint32_t context, Nanos time)
{
    std::vector<GraphNames::Part>& parts = result.names.parts;
    // A node returns to a context after each of its callees.
    constexpr std::size_t kRecent = 8;
    for (GraphNames::Part& part : std::span(parts).last(std::min(kRecent, parts.size()))) {
        if (part.node == node && part.context == context) {
            part.time += time;
            return;
        }
    }
    parts.push_back({node, context, time});
}

void GraphDraft::link(WorkId from, WorkId to, EdgeKind kind, Nanos lag)
{
    if (from != kNoWork && from != to)
        result.graph.edges.push_back({from, to, lag, kind});
}

std::uint32_t GraphDraft::context(std::uint32_t parent, std::string_view name, bool isTitle,
                                  GraphNames::Context traits)
{
    std::vector<GraphNames::Context>& contexts = result.names.contexts;
    traits.parent = parent;
    traits.name = m_texts.intern(name);
    const auto [known, isNew] =
        m_contexts.try_emplace(std::uint64_t(parent) << 32 | traits.name << 1 | (traits.isOnDevice ? 1 : 0),
                               std::uint32_t(contexts.size()));
    if (isNew) {
        traits.title = isTitle ? traits.name : contexts[parent].title;
        contexts.push_back(traits);
    }
    return known->second;
}

std::uint8_t GraphDraft::stepAt(Nanos time) const
{
    const auto after = std::ranges::upper_bound(steps.subspan(1), time, {},
                                                [](const Step& step) { return step.hostRange()->begin; });
    return std::uint8_t(after - steps.begin() - 1);
}

std::uint16_t GraphDraft::sectionAt(std::uint8_t step, Nanos time) const
{
    const auto before = [this](Nanos limit) { return std::ranges::lower_bound(m_sectionBounds, limit); };
    return std::uint16_t(
        std::clamp<std::ptrdiff_t>(before(time) - before(steps[step].hostRange()->begin), 0, 0xFFFF));
}

NamedGraph GraphDraft::finish() &&
{
    std::ranges::stable_sort(result.names.parts, {}, &GraphNames::Part::node);
    result.names.texts = m_texts.texts();
    return std::move(result);
}

} // namespace stepscope
