#include "importers/trace/flows.h"

#include "model/core/parallel.h"

#include <mutex>

namespace stepscope {
namespace {

constexpr std::size_t kArrowsAtOnce = 1 << 15;

void matchFlow(const std::vector<FlowPoint>& points, std::vector<Arrow>& arrows)
{
    if (points.size() < 2)
        return;
    const auto isStart = [](const FlowPoint& point) { return point.kind == FlowPointKind::Start; };
    // A lone start is the origin wherever it is: skewed clocks put kernels before their launches.
    const bool hasOneStart = std::ranges::count_if(points, isStart) == 1;
    const FlowPoint* origin = hasOneStart ? &*std::ranges::find_if(points, isStart) : nullptr;
    for (const FlowPoint& point : points) {
        const bool onlyLeads = isStart(point) || point.kind == FlowPointKind::SliceOut;
        if (origin && !onlyLeads)
            arrows.push_back({origin->time, point.time, origin->track, point.track, point.category,
                              point.kind == FlowPointKind::EndBeforeNext});
        if (point.kind == FlowPointKind::Step || (onlyLeads && !hasOneStart))
            origin = &point;
    }
}

} // namespace

void matchFlows(Spool<FlowPoint>& points, int threads, const std::function<void(const Arrow&)>& take)
{
    points.seal();
    std::mutex taking;
    parallelFor(FlowPoint::kPartitions, threads, [&](std::size_t partition, int) {
        std::vector<FlowPoint> flow;
        std::vector<Arrow> arrows;
        const auto handOver = [&] {
            const std::scoped_lock lock(taking);
            std::ranges::for_each(arrows, std::cref(take));
            arrows.clear();
        };
        points.forEach(partition, [&](const FlowPoint& point) {
            if (!flow.empty() && flow.back().key != point.key) {
                matchFlow(flow, arrows);
                flow.clear();
                if (arrows.size() >= kArrowsAtOnce)
                    handOver();
            }
            flow.push_back(point);
        });
        matchFlow(flow, arrows);
        handOver();
    });
}

} // namespace stepscope
