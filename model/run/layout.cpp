#include "model/run/layout.h"

#include "model/core/parallel.h"

#include <QCoreApplication>

namespace stepscope {

ParallelSizes parseSizes(std::string_view text)
{
    constexpr int kLargest = 1 << 14;
    std::vector<int> sizes;
    for (const QString& part : toQString(text).split(u','))
        sizes.push_back(part.toInt());
    if (sizes.size() != 3 || std::ranges::min(sizes) < 1 || std::ranges::max(sizes) > kLargest)
        throw UsageError(QCoreApplication::translate(
                             "Reports",
                             "Give the tensor, pipeline and data-parallel sizes, each from 1 to %1, "
                             "as in 8,4,32.")
                             .arg(kLargest));
    return {.tensor = sizes[0], .data = sizes[2], .pipeline = sizes[1]};
}

Layout::Layout(const Run& run, std::optional<ParallelSizes> typed) : m_sizes(typed)
{
    constexpr std::size_t kAxes = 3;
    std::vector<std::shared_ptr<const Placement>> placements(run.ranks.size());
    parallelFor(placements.size(), coreCount(), [&](std::size_t index, int) {
        if (run.ranks[index].rank)
            placements[index] = run.ranks[index].rank->result<Placement>();
    });
    for (std::size_t index = 0; index < placements.size(); ++index) {
        if (!run.ranks[index].rank)
            continue;
        const Placement& place = m_ranks[run.ranks[index].number] =
            placements[index] ? *placements[index] : Placement();
        m_isComplete = m_isComplete || place.sizes || place.leaders.size() == kAxes;
        m_worldSize = std::max(m_worldSize, place.worldSize);
        if (place.sizes)
            m_sizes = place.sizes;
    }
}

std::optional<int> Layout::stageOf(int rank) const
{
    if (const auto found = m_ranks.find(rank); found != m_ranks.end() && found->second.stage)
        return found->second.stage;
    if (!m_sizes)
        return std::nullopt;
    return rank / m_sizes->tensor / m_sizes->context / m_sizes->data % m_sizes->pipeline;
}

std::optional<int> Layout::leaderOf(int rank, Axis axis) const
{
    if (const auto found = m_ranks.find(rank); found != m_ranks.end() && found->second.leaders.contains(axis))
        return found->second.leaders.at(axis);
    if (!m_sizes)
        return std::nullopt;
    std::int64_t stride = 1;
    int size = m_sizes->tensor;
    if (axis != Axis::Tensor) {
        stride = std::int64_t(m_sizes->tensor) * m_sizes->context * (axis == Axis::Data ? 1 : m_sizes->data);
        size = axis == Axis::Data ? m_sizes->data : m_sizes->pipeline;
    }
    return int(rank - rank / stride % size * stride);
}

void Layout::assumeStages(const std::map<int, int>& stages)
{
    if (std::ranges::any_of(stages, [this](const auto& each) { return stageOf(each.first).has_value(); }))
        return;
    for (const auto& [rank, stage] : stages)
        m_ranks[rank].stage = stage;
}

} // namespace stepscope
