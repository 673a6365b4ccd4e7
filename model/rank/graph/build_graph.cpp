#include "model/rank/graph/build_graph.h"

#include "model/rank/device/kernel_names.h"
#include "model/rank/graph/host_side.h"

#include <stepscope/recorder.h>

#include <algorithm>

namespace stepscope {
namespace {

void addStepNodes(GraphDraft& draft)
{
    for (std::uint8_t index = 0; const Step& step : draft.steps) {
        const auto markAt = [&](Nanos time) {
            return draft.add({.start = time, .step = index, .flags = Marker});
        };
        draft.result.graph.steps.push_back(
            {step.number, markAt(step.stretch->begin), markAt(step.stretch->end)});
        ++index;
    }
}

/// A step ends with its host range and all that it launched, and starts once the one before has ended.
void addStepEdges(GraphDraft& draft, const DeviceItems& items, const HostSide& host)
{
    std::vector<GraphStep>& steps = draft.result.graph.steps;
    std::vector<const DeviceItem*> lastOfStep(steps.size());
    for (const std::vector<DeviceItem*>& stream : items.streams) {
        std::vector<const DeviceItem*> last(steps.size());
        for (const DeviceItem* item : stream) {
            if (!item->isEarlier && item->kernel->step == steps[item->step].number &&
                (!last[item->step] || item->end() >= last[item->step]->end()))
                last[item->step] = item;
        }
        for (const DeviceItem* item : last) {
            if (!item)
                continue;
            draft.link(item->last, steps[item->step].end, EdgeKind::Wait);
            if (!lastOfStep[item->step] || item->end() > lastOfStep[item->step]->end())
                lastOfStep[item->step] = item;
        }
    }
    for (std::size_t index = 0; index < steps.size(); ++index) {
        GraphStep& step = steps[index];
        const TimeSpan range = *draft.steps[index].hostRange();
        step.hostEnd = host.nodeBefore(range.end);
        draft.link(step.begin, step.end, EdgeKind::Wait);
        draft.link(step.hostEnd, step.end, EdgeKind::Wait);
        const DeviceItem* last = lastOfStep[index];
        if (step.hostEnd == kNoWork && last && last->end() < draft.node(step.end).start) {
            const WorkId idle = draft.add({.start = last->end(),
                                           .duration = draft.node(step.end).start - last->end(),
                                           .section = draft.node(last->last).section,
                                           .step = last->step});
            draft.link(last->last, idle, EdgeKind::Wait);
            draft.link(idle, step.end, EdgeKind::Wait);
        }
        if (index > 0) {
            const Nanos pause = draft.node(step.begin).start - draft.node(steps[index - 1].end).start;
            draft.link(steps[index - 1].end, step.begin, EdgeKind::Wait, step.hostEnd == kNoWork ? pause : 0);
            draft.link(host.nodeBefore(range.begin), step.begin, EdgeKind::Wait);
        }
    }
}

void nameItems(GraphDraft& draft, const DeviceItems& items, const HostSide& host)
{
    const KernelTable& table = draft.data.kernels;
    const auto labels = draft.data.rank.labels();
    HashMap<std::tuple<std::uint32_t, std::uint32_t, LabelId, std::uint32_t>, std::uint32_t> known;
    for (const DeviceItem& item : items.all) {
        const KernelOrigin origin = draft.origins.of(table, *item.kernel);
        const std::uint32_t module = origin.forward != kNoEvent || origin.isInherited ? origin.module : 0;
        const auto [found, isNew] =
            known.try_emplace({host.contextOf(item), module, origin.opLabel, item.kernel->spec});
        if (isNew) {
            std::uint32_t context = host.contextOf(item);
            // Backward work belongs to the modules of its forward operator.
            for (std::string_view path = module == 0 ? "" : draft.origins.modules[module]; !path.empty();) {
                const std::string_view name = path.substr(0, path.find('/'));
                context = draft.context(context, name, false, {.isModule = true});
                path.remove_prefix(std::min(path.size(), name.size() + 1));
            }
            const bool hasOperator = origin.opLabel != kNoLabel && !item.communicates() &&
                                     ((item.spec->traits & Replayed) == 0 || origin.isInherited);
            const std::string_view name = table.texts[item.spec->name];
            const std::string type = shortNameOf(table, *item.spec);
            if (hasOperator)
                context =
                    draft.context(context, labels->at(origin.opLabel).group, true, {.isOnDevice = true});
            context = draft.context(context, type, !hasOperator, {.isOnDevice = true});
            if (const std::string_view stated = table.texts[item.spec->type];
                !stated.empty() && stated != type && stated != name)
                context = draft.context(context, stated, false, {.isOnDevice = true});
            found->second =
                name == type ? context : draft.context(context, name, false, {.isOnDevice = true});
        }
        draft.addPart(item.last, found->second, item.kernel->duration);
    }
}

} // namespace

bool canBeReplayed(const Step& step)
{
    // An exporter's own step trace may be on another clock than the kernels, and much longer than they are.
    return step.stretch && step.kernels > 0 && step.stretch->length() > step.time / 10 * 9;
}

std::span<const Step> replayedSteps(const RankSummary& summary)
{
    // A loader with N workers that falls behind stalls every Nth step.
    const bool stalls = std::ranges::any_of(
        summary.steps, [](const Step& step) { return step.isCounted() && step.input > step.time / 2; });
    const std::size_t mostSteps = stalls ? 16 : 8;
    constexpr std::size_t kFewestSteps = 3;
    constexpr std::uint64_t kMostKernels = 30'000;
    std::span<const Step> best;
    const std::span<const Step> steps = summary.steps;
    for (std::size_t first = 0; first < steps.size();) {
        std::size_t end = first;
        std::uint64_t kernels = 0;
        const auto follows = [&](const Step& step) {
            const Step& before = steps[end - 1];
            return step.hostRange()->begin >= before.hostRange()->end &&
                   step.stretch->begin - before.stretch->end < std::max(step.time, before.time);
        };
        for (; end < steps.size() && steps[end].isCounted() && canBeReplayed(steps[end]) &&
               (end == first || follows(steps[end]));
             ++end) {
            kernels += steps[end].kernels;
            const std::size_t count = end - first;
            if (count == mostSteps || (count > 0 && kernels > kMostKernels * (count < kFewestSteps ? 4 : 1)))
                return steps.subspan(first, count);
        }
        if (end - first > best.size())
            best = steps.subspan(first, end - first);
        first = std::max(end, first + 1);
    }
    return best;
}

NamedGraph graphOf(const RankData& data, const KernelOrigins& origins, const EventLinks& links,
                   std::span<const Step> steps)
{
    STEPSCOPE_TASK("build graph");
    GraphDraft draft(data, origins, steps);
    addStepNodes(draft);
    DeviceItems items(draft);
    HostSide host(draft, items);
    host.addNodes();
    if (data.summary().basis == KernelBasis::Device)
        items.findStreamWaits(draft, links, host.eventWaits());
    items.addEdges(draft);
    addStepEdges(draft, items, host);
    nameItems(draft, items, host);
    return std::move(draft).finish();
}

} // namespace stepscope
