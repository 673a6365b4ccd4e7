#include "model/rank/device/idle_time.h"
#include "model/rank/graph/device_items.h"

#include <algorithm>
#include <set>

namespace stepscope {
namespace {

// A default trace does not say which event a stream waited for. A wait shows where a kernel starts just after
// another stream's has ended. Where it cost nothing, the order of the launches still suggests it.

/// An item's place in any step.
using ItemPlace = std::tuple<std::uint32_t, std::uint32_t, TextId>;

ItemPlace placeInStep(const DeviceItem& item)
{
    return {item.stream, item.ordinal, item.spec->type};
}

void addWait(DeviceItem& item, const DeviceItem& other)
{
    if (other.stream != item.stream && std::ranges::find(item.awaited, &other) == item.awaited.end())
        item.awaited.push_back(&other);
}

/// A wait that is seen in one step holds in the others, where the times allow it.
void repeatWaits(std::span<DeviceItem> items)
{
    std::map<ItemPlace, std::set<std::pair<ItemPlace, int>>> seen;
    std::map<std::pair<ItemPlace, int>, const DeviceItem*> sources;
    for (const DeviceItem& item : items) {
        for (const DeviceItem* other : item.awaited) {
            if (!other->isEarlier) {
                seen[placeInStep(item)].emplace(placeInStep(*other), item.step - other->step);
                sources[{placeInStep(*other), -1}] = nullptr;
            }
        }
    }
    for (DeviceItem& item : seen.empty() ? std::span<DeviceItem>() : items) {
        const ItemPlace place = placeInStep(item);
        if (item.isEarlier)
            continue;
        if (sources.contains({place, -1}))
            sources[{place, item.step}] = &item;
        const auto waits = seen.find(place);
        if (waits == seen.end())
            continue;
        for (const auto& [from, stepsBack] : waits->second) {
            const auto other = sources.find({from, item.step - stepsBack});
            if (other != sources.end() && other->second && other->second->end() <= item.start())
                addWait(item, *other->second);
        }
    }
}

} // namespace

void DeviceItems::findStreamWaits(const GraphDraft& draft, const EventLinks& links,
                                  std::vector<Nanos> eventWaits)
{
    if (streams.size() < 2)
        return;
    addVisibleWaits();
    repeatWaits(all);
    addRecordedWaits(links);
    std::ranges::sort(eventWaits);
    addLikelyWaits(draft, eventWaits);
}

void DeviceItems::addVisibleWaits()
{
    for (DeviceItem& item : all) {
        const Nanos ready = std::max(item.launched, item.before ? item.before->end() : kNoTime);
        if (item.isEarlier || (ready != kNoTime && item.start() - ready <= 2 * kClockSlack))
            continue;
        const DeviceItem* last = nullptr;
        const Nanos launch = item.kernel->launchStart == kNoTime ? kLatestTime : item.order();
        for (const DeviceItem* other : finishedBy(launch, item.start() + kClockSlack / 5)) {
            if (other->stream != item.stream && other->start() < item.start() &&
                (!last || other->end() > last->end()))
                last = other;
        }
        if (last && last->end() > ready &&
            (item.launched == kNoTime || item.start() - last->end() < 5 * kLongLaunchDelay))
            addWait(item, *last);
    }
}

void DeviceItems::addRecordedWaits(const EventLinks& links)
{
    HashMap<EventId, const DeviceItem*> byId;
    for (const EventLink& link : links.all) {
        if (link.kind != EventLink::Kind::Wait)
            continue;
        for (const DeviceItem& item : byId.empty() ? std::span(all) : std::span<DeviceItem>())
            byId[item.kernel->id] = &item;
        const auto other = byId.find(link.from);
        for (const std::vector<DeviceItem*>& stream : streams) {
            if (other == byId.end() || stream.front()->kernel->track != link.toTrack)
                continue;
            const auto next = std::ranges::lower_bound(stream, link.toTime, {}, &DeviceItem::order);
            if (next != stream.end() && other->second->end() <= (*next)->start())
                addWait(**next, *other->second);
        }
    }
}

void DeviceItems::addLikelyWaits(const GraphDraft& draft, std::span<const Nanos> eventWaits)
{
    std::vector<DeviceItem*> byLaunch;
    byLaunch.reserve(all.size());
    for (DeviceItem& item : all)
        byLaunch.push_back(&item);
    std::ranges::stable_sort(byLaunch, {}, &DeviceItem::order);

    std::vector<std::pair<DeviceItem*, const DeviceItem*>> likely;
    std::set<std::pair<ItemPlace, std::uint32_t>> refuted;
    std::vector<const DeviceItem*> latest(streams.size());
    const DeviceItem* before = nullptr;
    const auto phaseOf = [&](const DeviceItem& item) {
        return draft.origins.of(draft.data.kernels, *item.kernel).phase;
    };
    for (DeviceItem* item : byLaunch) {
        if (before && !item->isEarlier) {
            const auto wait = std::ranges::lower_bound(eventWaits, before->order());
            // A step, and its optimizer, need all that came before.
            const bool joins = (wait != eventWaits.end() && *wait < item->order()) ||
                               item->step != before->step ||
                               (phaseOf(*item) == Phase::Optimizer && phaseOf(*before) != Phase::Optimizer);
            for (const DeviceItem* other :
                 joins ? std::span(latest) : std::span(latest).subspan(before->stream, 1)) {
                if (!other || other->stream == item->stream)
                    continue;
                if (other->end() <= item->start())
                    likely.emplace_back(item, other);
                else
                    refuted.emplace(placeInStep(*item), other->stream);
            }
        }
        before = latest[item->stream] = item;
    }
    // The first wait for an item covers all later ones of the same stream.
    std::set<std::pair<std::uint32_t, const DeviceItem*>> covered;
    for (const auto& [item, other] : likely) {
        if (!refuted.contains({placeInStep(*item), other->stream}) &&
            covered.emplace(item->stream, other).second)
            addWait(*item, *other);
    }
}

} // namespace stepscope
