#include "model/rank/memory/memory.h"

#include "model/core/append_all.h"
#include "model/core/hash_map.h"
#include "model/core/sorting.h"
#include "model/rank/memory/allocator_state.h"
#include "model/rank/memory/block_kinds.h"
#include "model/rank/memory/components.h"
#include "model/store/scan.h"
#include "model/table/report.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <utility>

namespace stepscope {
namespace {

constexpr std::size_t kMostKept = 10;

/// A peak that the exporter reported stays if it is higher, as its curves may be thinned.
void raisePeak(std::optional<MemoryPeak>& peak, std::span<const MemoryLevel> levels,
               std::int64_t MemoryLevel::* field)
{
    const auto highest = std::ranges::max_element(levels, {}, field);
    if (highest != levels.end() && (*highest).*field != kNoLevel &&
        (!peak || (*highest).*field >= peak->bytes))
        peak = {(*highest).*field, highest->time};
}

void raisePeak(MemoryPeaks& peaks, const MemoryCurves& curves, TimeSpan span)
{
    const std::span<const MemoryLevel> levels = levelsIn(curves.levels, span);
    raisePeak(peaks.allocated, levels, &MemoryLevel::allocated);
    raisePeak(peaks.active, levels, &MemoryLevel::active);
    raisePeak(peaks.reserved, levels, &MemoryLevel::reserved);
    raisePeak(peaks.process, levelsIn(curves.process, span), &MemoryLevel::reserved);
}

/// The maker is the outermost operator around the allocation: the innermost is nearly always aten::empty.
void nameMakers(const RankData& data, MemoryDraft::Device& device)
{
    const auto labels = data.rank.labels();
    std::map<TrackId, std::vector<MemoryBlock*>> byThread;
    for (MemoryBlock& block : device.blocks) {
        if (block.maker == 0 && block.track != kNoTrack && block.allocated != kNoTime)
            byThread[block.track].push_back(&block);
    }
    for (const auto& entry : byThread) {
        const Track& track = data.rank.tracks()->all[entry.first];
        const std::vector<MemoryBlock*>& blocks = entry.second;
        auto next = blocks.begin();
        const TimeSpan span{blocks.front()->allocated, blocks.back()->allocated};
        scanNested(data.rank, track, span, data.stop, [&](const Slice& slice) {
            const Label label = labels->at(slice.label);
            if (roleOf(track, label) != Role::HostOperator || label.phase == Phase::Step)
                return;
            for (; next != blocks.end() && (*next)->allocated <= slice.end(); ++next) {
                if ((*next)->allocated >= slice.start)
                    (*next)->maker = device.makers.intern(label.name);
            }
        });
    }
}

using StepSpans = std::vector<std::pair<StepNumber, TimeSpan>>;

StepSpans stepsOfDevice(const std::vector<Step>& steps, const MemoryBlocks& blocks, DeviceMemory& device)
{
    StepSpans spans;
    for (const Step& step : steps) {
        if (const auto range = device.isUntimed ? std::nullopt : memoryRangeOf(step))
            spans.emplace_back(step.number, *range);
    }
    device.hasOwnSteps = spans.empty() && device.allocator;
    for (const TimeSpan span : device.hasOwnSteps ? iterationsOf(blocks) : std::vector<TimeSpan>())
        spans.emplace_back(std::ssize(spans), span);
    return spans;
}

std::vector<StepMemory> levelsByStep(const StepSpans& steps, const MemoryCurves& curves)
{
    std::vector<StepMemory> all;
    for (const auto& [number, range] : steps) {
        const MemoryLevel* last = levelAt(curves.levels, range.end - 1);
        if (!last)
            continue;
        StepMemory& made = all.emplace_back(StepMemory{number, *last});
        made.atEnd.time = range.end;
        raisePeak(made.peaks, curves, range);
    }
    return all;
}

std::vector<KeptMemory> keptBlocks(const StepSpans& steps, const MemoryBlocks& blocks, bool isByLine)
{
    std::vector<Nanos> stepStarts;
    for (const TimeSpan range : steps | std::views::values)
        stepStarts.push_back(range.begin);
    std::ranges::sort(stepStarts);
    const TextList& names = isByLine ? blocks.texts : blocks.makers;
    std::vector<KeptMemory> all(names.size());
    std::vector<std::ptrdiff_t> lastStep(all.size());
    for (const MemoryBlock& block : blocks.all) {
        if (block.released != kLatestTime || block.allocated == kNoTime)
            continue;
        const std::uint32_t name = isByLine ? blocks.stacks[block.stack].source : block.maker;
        KeptMemory& kept = all[name];
        kept.maker = names[name];
        kept.bytes += block.bytes;
        ++kept.blocks;
        const std::ptrdiff_t step =
            std::ranges::upper_bound(stepStarts, block.allocated) - stepStarts.begin();
        kept.steps += std::exchange(lastStep[name], step) != step ? 1 : 0;
        if (block.bytes > kept.largest.bytes)
            kept.largest = block;
    }
    std::erase_if(all, [](const KeptMemory& kept) { return kept.blocks == 0; });
    std::ranges::stable_sort(all, std::greater(),
                             [](const KeptMemory& kept) { return std::pair(kept.steps, kept.bytes); });
    all.resize(std::min(all.size(), kMostKept));
    return all;
}

void endBlocksWithTheirCapture(MemoryDraft::Device& device)
{
    std::vector<Nanos>& ends = device.captureEnds;
    std::ranges::sort(ends);
    if (ends.size() < 2)
        return;
    for (MemoryBlock& block : device.blocks) {
        const auto end = std::ranges::lower_bound(ends, block.allocated);
        if (block.released == kLatestTime && ends.end() - end > 1)
            block.released = *end + 1;
    }
}

/// For a plan that lists only its blocks.
std::vector<MemoryLevel> levelsOfBlocks(const std::vector<MemoryBlock>& blocks)
{
    std::map<Nanos, std::int64_t> changes;
    for (const MemoryBlock& block : blocks) {
        changes[block.allocated] += block.bytes;
        changes[block.released] -= block.bytes;
    }
    changes.erase(kLatestTime);
    std::vector<MemoryLevel> levels;
    levels.reserve(changes.size());
    for (const auto& [position, change] : changes)
        levels.push_back({position, change + (levels.empty() ? 0 : levels.back().allocated)});
    return levels;
}

MeasuredMemory measureDevice(const RankData& data, MemoryDraft::Device& device)
{
    MemoryCurves& curves = device.curves;
    sortStablyBy(curves.levels, &MemoryLevel::time);
    sortStablyBy(curves.process, &MemoryLevel::time);
    sortStablyBy(device.blocks, &MemoryBlock::allocated);
    nameMakers(data, device);
    endBlocksWithTheirCapture(device);
    if (device.summary.planned && curves.levels.empty())
        curves.levels = levelsOfBlocks(device.blocks);

    DeviceMemory summary = device.summary;
    summary.events = curves.levels.size();
    raisePeak(summary.peaks, curves, kAllTime);
    if (!summary.allocations && !device.blocks.empty()) {
        const auto all = std::ssize(device.blocks);
        summary.allocations = all - std::ranges::count(device.blocks, kNoTime, &MemoryBlock::allocated);
        summary.releases = all - std::ranges::count(device.blocks, kLatestTime, &MemoryBlock::released);
    }
    addStacksOfThreads(data, device);
    MemoryBlocks blocks{device.makers.texts(), std::move(device.blocks), device.texts.texts(),
                        std::move(device.stacks), std::move(device.segments)};
    inferKinds(blocks);
    if (!summary.planned) {
        const StepSpans steps = stepsOfDevice(data.summary().steps, blocks, summary);
        summary.steps = levelsByStep(steps, curves);
        summary.kept = keptBlocks(steps, blocks, summary.allocator.has_value());
    }
    if (summary.allocator)
        weighAllocator(blocks, summary.peaks, *summary.allocator);
    return {summary, std::move(curves), std::move(blocks)};
}

} // namespace

const MemoryPeaks* DeviceMemory::peaksIn(std::optional<StepNumber> step) const
{
    if (!step || *step == kNoStep || planned || hasOwnSteps)
        return &peaks;
    const auto found = std::ranges::find(steps, *step, &StepMemory::step);
    return found == steps.end() ? nullptr : &found->peaks;
}

std::shared_ptr<const MemoryCurves> curvesOf(const Rank& rank, const DeviceMemory& device)
{
    return rank.cachedBlob<MemoryCurves>(device.curves);
}

std::shared_ptr<const MemoryBlocks> blocksOf(const Rank& rank, const DeviceMemory& device)
{
    return rank.cachedBlob<MemoryBlocks>(device.blocks);
}

std::optional<double> percentOfCapacity(const DeviceMemory& device, const MemoryPeaks& peaks)
{
    const auto& peak = peaks.reserved && peaks.reserved->bytes > 0 ? peaks.reserved : peaks.allocated;
    if (!peak || device.capacity.value_or(0) <= 0)
        return std::nullopt;
    return 100.0 * double(peak->bytes) / double(*device.capacity);
}

const MemoryLevel* levelAt(std::span<const MemoryLevel> levels, Nanos time)
{
    const auto after = std::ranges::upper_bound(levels, time, {}, &MemoryLevel::time);
    return after == levels.begin() ? nullptr : &*std::prev(after);
}

std::span<const MemoryLevel> levelsIn(std::span<const MemoryLevel> levels, TimeSpan span)
{
    const MemoryLevel* first = levelAt(levels, span.begin);
    const MemoryLevel* last = levelAt(levels, span.end - 1);
    if (!last)
        return {};
    return {first ? std::min(first, last) : levels.data(), last + 1};
}

std::optional<TimeSpan> memoryRangeOf(const Step& step)
{
    return step.number == kNoStep ? std::nullopt : step.hostRange();
}

std::vector<MemoryBlock> pairMemoryEvents(std::vector<MemoryEvent> events)
{
    sortStablyBy(events, &MemoryEvent::time);
    std::vector<MemoryBlock> blocks;
    reserveLarge(blocks, events.size());
    HashMap<std::int64_t, std::size_t> alive;
    for (const MemoryEvent& event : events) {
        // An address that is given out again was released unseen.
        const auto before = alive.find(event.address);
        if (before != alive.end()) {
            blocks[before->second].released = event.time;
            alive.erase(before);
        } else if (event.bytes < 0) {
            blocks.push_back({kNoTime, event.time, -event.bytes, event.maker});
        }
        if (event.bytes > 0) {
            alive[event.address] = blocks.size();
            blocks.push_back({event.time, kLatestTime, event.bytes, event.maker, event.track});
        }
    }
    return blocks;
}

std::optional<std::int64_t> bytesOf(std::optional<double> size, double unit)
{
    constexpr double kLargest = 1e16;
    return size && std::abs(*size * unit) < kLargest ? std::optional(std::llround(*size * unit))
                                                     : std::nullopt;
}

void MemoryDraft::Device::addCapture(std::vector<MemoryLevel> levels)
{
    if (!levels.empty())
        captureEnds.push_back(std::ranges::max(levels, {}, &MemoryLevel::time).time);
    appendAll(curves.levels, std::move(levels));
}

MemoryDraft::Device& MemoryDraft::device(std::string_view name)
{
    for (Device& each : devices) {
        if (each.summary.name == name)
            return each;
    }
    Device& made = devices.emplace_back();
    made.summary.name = name;
    made.makers.intern({});
    made.texts.intern({});
    return made;
}

std::vector<MeasuredMemory> measureMemory(const RankData& data, MemoryDraft draft)
{
    std::vector<MeasuredMemory> all;
    for (MemoryDraft::Device& device : draft.devices) {
        if (!device.curves.levels.empty() || !device.curves.process.empty() || !device.blocks.empty() ||
            device.summary.peaks.allocated)
            all.push_back(measureDevice(data, device));
    }
    std::ranges::stable_sort(all, std::greater(), [](const MeasuredMemory& device) {
        return device.summary.peaks.allocated ? device.summary.peaks.allocated->bytes : 0;
    });
    return all;
}

ComponentMemory usedComponents(ComponentMemory components)
{
    for (ComponentMemory::Component& component : components.all)
        sortStablyBy(component.levels, &MemoryLevel::time);
    // Profilers list every library that they know of.
    std::erase_if(components.all, [](const ComponentMemory::Component& component) {
        return std::ranges::none_of(component.levels,
                                    [](const MemoryLevel& level) { return level.reserved > 0; });
    });
    return components;
}

bool holdsOnlyMemory(const Run& run)
{
    const std::vector<const RankEntry*> entries = Scope().ranksOf(run);
    return !entries.empty() && std::ranges::all_of(entries, [](const RankEntry* entry) {
        const auto use = entry->rank->summary().kernels == 0 ? entry->rank->result<MemoryUse>() : nullptr;
        return use && use->devices.front().allocator;
    });
}

std::vector<RankPeak> peaksByRank(const Run& run, std::optional<StepNumber> step)
{
    std::vector<RankPeak> all;
    for (const RankEntry& entry : run.ranks) {
        const auto use = entry.rank ? entry.rank->result<MemoryUse>() : nullptr;
        if (!use)
            continue;
        const DeviceMemory& fullest = use->devices.front();
        const auto own = fullest.hasOwnSteps ? fullest.steps.end()
                                             : std::ranges::find(fullest.steps, step, &StepMemory::step);
        const MemoryPeaks& peaks = own == fullest.steps.end() ? fullest.peaks : own->peaks;
        if (!step || own != fullest.steps.end() || fullest.steps.empty() || fullest.hasOwnSteps)
            all.push_back({entry.number, peaks.allocated ? peaks.allocated->bytes : 0,
                           peaks.reserved ? peaks.reserved->bytes : 0});
    }
    return all;
}

} // namespace stepscope
