#include "model/rank/graph/device_items.h"

#include "model/core/median.h"
#include "model/rank/device/idle_time.h"
#include "model/rank/device/launch_queue.h"

#include <algorithm>

namespace stepscope {
namespace {

/// A device that feeds itself from a queue waits for its batch in this operator.
bool fetchesBatch(std::string_view name)
{
    return name.contains("GetNext");
}

PathKind pathKindOf(const KernelTable& table, const KernelSpec& spec)
{
    if (spec.kind == KernelClass::Compute)
        return fetchesBatch(table.texts[spec.name]) ? PathKind::Loader : PathKind::Compute;
    return spec.kind == KernelClass::Copy ? PathKind::Copy : PathKind::Transfer;
}

std::vector<DeviceItem> itemsOf(const GraphDraft& draft)
{
    const RankData& data = draft.data;
    const std::span<const Step> steps = draft.steps;
    const TimeSpan host{steps.front().hostRange()->begin, steps.back().hostRange()->end};
    const bool standsIn = data.summary().basis == KernelBasis::Host;
    StreamNumbers streams(data.kernels, *data.rank.tracks());
    std::vector<DeviceItem> items;
    for (const Kernel& kernel : data.kernels.kernels) {
        if (kernel.start > steps.back().stretch->end)
            break;
        const KernelSpec& spec = data.kernels.specOf(kernel);
        if (kernel.end() < std::min(host.begin, steps.front().stretch->begin) || !data.isTimed(kernel) ||
            (spec.traits & CarriesCollective) != 0 || (standsIn && spec.kind != KernelClass::Communication))
            continue;
        DeviceItem item{.kernel = &kernel, .spec = &spec};
        const auto own = std::ranges::find(steps, kernel.step, &Step::number);
        item.isEarlier = own == steps.end() &&
                         (kernel.launchStart != kNoTime ? kernel.launchStart < host.begin
                                                        : kernel.start < steps.front().stretch->begin);
        if (own == steps.end() && !item.isEarlier && (kernel.step != kNoStep || item.order() >= host.end))
            continue;
        item.step = own != steps.end() ? std::uint8_t(own - steps.begin()) : draft.stepAt(item.order());
        item.stream = streams.of(kernel);
        items.push_back(std::move(item));
    }
    return items;
}

/// The usual delays after a launch, and between kernels that were queued.
struct Delays {
    Nanos launch = 0;
    Nanos queued = 0;
};

Delays usualDelays(std::span<const DeviceItem> items)
{
    std::vector<Nanos> launches;
    std::vector<Nanos> gaps;
    for (const DeviceItem& item : items) {
        const Nanos free = item.before ? item.before->end() : kNoTime;
        if (item.launched != kNoTime && item.launched > free && item.awaited.empty())
            launches.push_back(item.start() - item.launched);
        else if (item.before && item.start() - free < kKernelGap)
            gaps.push_back(item.start() - free);
    }
    const auto usual = [](std::vector<Nanos>& all) {
        return all.empty() ? 0 : std::clamp<Nanos>(lowerMedian(all), 0, kKernelGap);
    };
    return {usual(launches), usual(gaps)};
}

} // namespace

DeviceItems::DeviceItems(GraphDraft& draft) : all(itemsOf(draft))
{
    std::vector<Nanos> bounds;
    for (const DeviceItem& item : all) {
        if (item.communicates() && !item.isEarlier)
            bounds.push_back(item.order());
    }
    std::ranges::sort(bounds);
    for (const Nanos bound : bounds)
        draft.addSectionBound(bound);
    for (DeviceItem& item : all) {
        streams.resize(std::max<std::size_t>(streams.size(), item.stream + 1));
        std::vector<DeviceItem*>& stream = streams[item.stream];
        item.before = stream.empty() ? nullptr : stream.back();
        if (item.before && item.before->step == item.step && !item.before->isEarlier)
            item.ordinal = item.before->ordinal + 1;
        stream.push_back(&item);

        GraphNode node{.start = item.start(),
                       .track = item.kernel->track,
                       .section = draft.sectionAt(item.step, item.order()),
                       .step = item.step};
        node.kind = item.isEarlier ? PathKind::Outside : pathKindOf(draft.data.kernels, *item.spec);
        if (node.kind == PathKind::Transfer) {
            GraphNode arrival = node;
            arrival.kind = PathKind::Launch;
            arrival.flags = Marker;
            item.first = draft.add(arrival);
        }
        node.duration = item.kernel->duration;
        node.kernel = item.kernel->id;
        item.last = draft.add(node);
        draft.link(item.first, item.last, EdgeKind::Order);
        item.first = std::min(item.first, item.last);
    }
}

std::vector<const DeviceItem*> DeviceItems::finishedBy(Nanos launch, Nanos end) const
{
    std::vector<const DeviceItem*> found;
    for (const std::vector<DeviceItem*>& stream : streams) {
        const auto after = std::ranges::partition_point(stream, [&](const DeviceItem* item) {
            return item->end() <= end && (item->kernel->launchStart == kNoTime || item->order() <= launch);
        });
        if (after != stream.begin())
            found.push_back(after[-1]);
    }
    return found;
}

bool DeviceItems::isLastBefore(const DeviceItem& item, Nanos launch) const
{
    const std::vector<DeviceItem*>& stream = streams[item.stream];
    const auto next = std::ranges::upper_bound(stream, &item);
    return next == stream.end() || (*next)->order() > launch;
}

void DeviceItems::addEdges(GraphDraft& draft) const
{
    const Delays usual = usualDelays(all);
    const bool isOnHost = draft.data.summary().basis == KernelBasis::Host;
    struct Cause {
        WorkId node;
        Nanos end;
        EdgeKind kind;
        Nanos usual;
    };
    std::vector<Cause> causes;
    for (const DeviceItem& item : all) {
        if (item.isEarlier)
            continue;
        causes.clear();
        // Calls on the host may be open side by side.
        if (item.before && (!isOnHost || item.before->end() <= item.start()))
            causes.push_back({item.before->last, item.before->end(), EdgeKind::Order, usual.queued});
        if (item.launch != kNoWork)
            causes.push_back({item.launch, item.launched, EdgeKind::Launch, usual.launch});
        for (const DeviceItem* other : item.awaited)
            causes.push_back({other->last, other->end(), EdgeKind::Wait, usual.queued});
        if (item.launch == kNoWork && item.ordinal == 0) {
            const WorkId begin = draft.result.graph.steps[item.step].begin;
            if (draft.node(begin).start <= item.start())
                causes.push_back({begin, draft.node(begin).start, EdgeKind::Wait, 0});
        }
        const auto last =
            std::ranges::max_element(causes, {}, [](const Cause& each) { return each.end + each.usual; });
        for (const Cause& cause : causes) {
            const Nanos delay = item.start() - cause.end;
            if (&cause == &*last && item.launch == kNoWork && delay > kKernelGap) {
                // With no launch to explain it, the gap can only be taken for the host's work.
                GraphNode idle = draft.node(item.first);
                idle = {.start = cause.end, .duration = delay, .section = idle.section, .step = idle.step};
                const WorkId id = draft.add(idle);
                for (const Cause& each : causes)
                    draft.link(each.node, id,
                               each.kind == EdgeKind::Order ? EdgeKind::Order : EdgeKind::Wait);
                draft.link(id, item.first, EdgeKind::Wait);
            } else if (&cause == &*last && !isOnHost && !item.before && item.awaited.empty() &&
                       delay > 10 * kLongLaunchDelay) {
                // A stream's first work waits for what it was given before the capture.
                const WorkId id = draft.add({.start = cause.end,
                                             .duration = delay,
                                             .track = item.kernel->track,
                                             .kind = PathKind::Compute});
                draft.addPart(
                    id, draft.context(0, "work from before the capture", true, {.isOnDevice = true}), delay);
                draft.link(cause.node, id, EdgeKind::Launch);
                draft.link(id, item.first, EdgeKind::Order);
            } else {
                const Nanos longest = &cause != &*last ? cause.usual
                                      : isOnHost       ? kLatestTime
                                                       : kLongLaunchDelay;
                draft.link(cause.node, item.first, cause.kind, std::min(delay, longest));
            }
        }
    }
}

} // namespace stepscope
