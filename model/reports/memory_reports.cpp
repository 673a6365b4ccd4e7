#include "model/core/decimal.h"
#include "model/rank/memory/memory.h"
#include "model/reports/catalog.h"
#include "model/table/declare.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

Nanos originOf(const Rank& rank)
{
    return rank.summary().extent.value_or(TimeSpan()).begin;
}

Cell peakCell(const std::optional<MemoryPeak>& peak)
{
    return peak ? numberCell(peak->bytes) : Cell();
}

std::optional<Place> placeAt(const DeviceMemory& device, Nanos time, TrackId track = kNoTrack)
{
    if (device.planned || time == kNoTime)
        return std::nullopt;
    return Place{0, {time, time}, track};
}

/// The rank's devices, or the one that the `device` option names.
template <typename Row, typename Add>
RowSet<Row> rowsByDevice(const Rank& rank, const Scope& scope, const Add& add)
{
    const auto owners = std::make_shared<std::vector<std::shared_ptr<const void>>>();
    RowSet<Row> set{.owner = owners};
    const auto use = rank.result<MemoryUse>();
    if (!use)
        return set;
    owners->push_back(use);
    for (const DeviceMemory& device : use->devices) {
        if (scope.option("device", device.name) == device.name)
            add(device, set.rows, *owners);
    }
    return set;
}

struct DeviceRow {
    const DeviceMemory* device;
    MemoryPeaks peaks;

    std::optional<Place> place() const
    {
        return placeAt(*device, peaks.allocated ? peaks.allocated->time : kNoTime);
    }
};

RowSet<DeviceRow> deviceRows(const Rank& rank, const Scope& scope, const std::stop_token& /*stop*/)
{
    return rowsByDevice<DeviceRow>(rank, scope,
                                   [&](const DeviceMemory& device, auto& rows, auto& /*owners*/) {
                                       if (const MemoryPeaks* peaks = device.peaksIn(scope.step))
                                           rows.push_back({&device, *peaks});
                                   });
}

struct StepMemoryRow {
    const DeviceMemory* device;
    const StepMemory* step;

    Cell change() const
    {
        const bool isKnown = step != device->steps.data() && step->atEnd.allocated != kNoLevel &&
                             step[-1].atEnd.allocated != kNoLevel;
        return isKnown ? numberCell(step->atEnd.allocated - step[-1].atEnd.allocated) : Cell();
    }
    std::optional<Place> place() const { return placeAt(*device, step->atEnd.time); }
};

RowSet<StepMemoryRow> stepRows(const Rank& rank, const Scope& scope, const std::stop_token& /*stop*/)
{
    return rowsByDevice<StepMemoryRow>(rank, scope,
                                       [&](const DeviceMemory& device, auto& rows, auto& /*owners*/) {
                                           for (const StepMemory& step : device.steps) {
                                               if (scope.hasStep(step.step))
                                                   rows.push_back({&device, &step});
                                           }
                                       });
}

struct BlockRow {
    const DeviceMemory* device;
    const MemoryBlocks* blocks;
    MemoryBlock block;
    Nanos origin;

    std::string_view maker() const
    {
        if (block.maker != 0 && !blocks->makers[block.maker].empty())
            return blocks->makers[block.maker];
        if (block.allocated != kNoTime)
            return "(outside operators)";
        return device->planned ? "(static)" : "(before the capture)";
    }
    Cell time(Nanos value) const
    {
        return device->planned || value == kNoTime || value == kLatestTime ? Cell()
                                                                           : numberCell(value - origin);
    }
    Cell position(Nanos value) const
    {
        return device->planned && value != kLatestTime ? numberCell(value) : Cell();
    }
    std::optional<Place> place() const { return placeAt(*device, block.allocated, block.track); }
};

/// The `at` option, or else the peak of the scope's step.
std::optional<Nanos> momentOf(const Rank& rank, const DeviceMemory& device, const Scope& scope)
{
    const std::string_view text = scope.option("at");
    if (text.empty()) {
        const MemoryPeaks* peaks = device.peaksIn(scope.step);
        return peaks && peaks->allocated && peaks->allocated->time != kNoTime
                   ? std::optional(peaks->allocated->time)
                   : std::nullopt;
    }
    const std::optional<Nanos> moment = parseScaled(text, device.planned ? 0 : 6);
    if (!moment)
        throw UsageError(
            QCoreApplication::translate("Reports", "%1 is not a time in milliseconds.").arg(toQString(text)));
    return device.planned ? *moment
                          : saturatingSum(*moment, std::max<Nanos>(0, originOf(rank))) +
                                std::min<Nanos>(0, originOf(rank));
}

RowSet<BlockRow> blockRows(const Rank& rank, const Scope& scope, const std::stop_token& /*stop*/)
{
    return rowsByDevice<BlockRow>(rank, scope, [&](const DeviceMemory& device, auto& rows, auto& owners) {
        const std::optional<Nanos> moment = momentOf(rank, device, scope);
        if (!moment)
            return;
        const auto blocks = blocksOf(rank, device);
        owners.push_back(blocks);
        const std::size_t first = rows.size();
        std::int64_t listed = 0;
        for (const MemoryBlock& block : blocks->all) {
            if (block.isAliveAt(*moment)) {
                rows.push_back({&device, blocks.get(), block, originOf(rank)});
                listed += block.bytes;
            }
        }
        const auto curves = curvesOf(rank, device);
        if (const MemoryLevel* level = levelAt(curves->levels, *moment); level && level->allocated > listed)
            rows.push_back({&device, nullptr, {.bytes = level->allocated - listed}});
        if (const std::string_view maker = scope.option("operator"); !maker.empty())
            rows.erase(std::remove_if(rows.begin() + first, rows.end(),
                                      [&](const BlockRow& row) { return row.maker() != maker; }),
                       rows.end());
        std::ranges::stable_sort(rows.begin() + first, rows.end(), std::greater(),
                                 [](const BlockRow& row) { return row.block.bytes; });
    });
}

struct MakerRow {
    BlockRow largest;
    std::uint64_t blocks = 0;
    std::int64_t bytes = 0;

    std::optional<Place> place() const { return largest.place(); }
};

RowSet<MakerRow> makerRows(const Rank& rank, const Scope& scope, const std::stop_token& stop)
{
    const RowSet<BlockRow> blocks = blockRows(rank, scope, stop);
    RowSet<MakerRow> set{.owner = blocks.owner};
    std::map<std::pair<const DeviceMemory*, std::string_view>, std::size_t> indexes;
    for (const BlockRow& block : blocks.rows) {
        const auto [found, isNew] = indexes.try_emplace({block.device, block.maker()}, set.rows.size());
        if (isNew)
            set.rows.push_back({block});
        set.rows[found->second].blocks += block.blocks ? 1 : 0;
        set.rows[found->second].bytes += block.block.bytes;
    }
    std::ranges::stable_sort(set.rows, {},
                             [](const MakerRow& row) { return std::pair(row.largest.device, -row.bytes); });
    return set;
}

} // namespace

std::vector<Report> memoryReports()
{
    std::vector<Report> reports = {
        rankReport<DeviceRow>(
            "memory", QT_TRANSLATE_NOOP("Reports", "The most memory that each device held."),
            {
                {"device", QT_TRANSLATE_NOOP("Reports", "Device"),
                 QT_TRANSLATE_NOOP("Reports", "Whose memory it is."), Unit::Text,
                 [](const DeviceRow& row) { return textCell(row.device->name); }},
                {"peak_allocated_bytes", QT_TRANSLATE_NOOP("Reports", "Peak allocated"),
                 QT_TRANSLATE_NOOP("Reports", "The most that tensors held."), Unit::Bytes,
                 [](const DeviceRow& row) { return peakCell(row.peaks.allocated); }},
                {"peak_active_bytes", QT_TRANSLATE_NOOP("Reports", "Peak active"),
                 QT_TRANSLATE_NOOP("Reports", "The most that tensors and streams still used."), Unit::Bytes,
                 [](const DeviceRow& row) { return peakCell(row.peaks.active); }},
                {"peak_reserved_bytes", QT_TRANSLATE_NOOP("Reports", "Peak reserved"),
                 QT_TRANSLATE_NOOP("Reports", "The largest size of the allocator's pool."), Unit::Bytes,
                 [](const DeviceRow& row) { return peakCell(row.peaks.reserved); }},
                {"peak_process_bytes", QT_TRANSLATE_NOOP("Reports", "Peak of process"),
                 QT_TRANSLATE_NOOP("Reports",
                                   "The largest sample of the whole process, which can miss short spikes."),
                 Unit::Bytes, [](const DeviceRow& row) { return peakCell(row.peaks.process); }},
                {"static_bytes", QT_TRANSLATE_NOOP("Reports", "Static"),
                 QT_TRANSLATE_NOOP(
                     "Reports",
                     "Weights and other memory that is held throughout, as the exporter reports it."),
                 Unit::Bytes, [](const DeviceRow& row) { return numberCell(row.device->staticBytes); }},
                {"capacity_bytes", QT_TRANSLATE_NOOP("Reports", "Capacity"),
                 QT_TRANSLATE_NOOP("Reports", "All the memory that the device has."), Unit::Bytes,
                 [](const DeviceRow& row) { return numberCell(row.device->capacity); }},
                {"peak_percent", QT_TRANSLATE_NOOP("Reports", "Of capacity"),
                 QT_TRANSLATE_NOOP("Reports",
                                   "The peak reserved, or else allocated, as a share of the capacity."),
                 Unit::Percent,
                 [](const DeviceRow& row) { return numberCell(percentOfCapacity(*row.device, row.peaks)); }},
                {"allocations", QT_TRANSLATE_NOOP("Reports", "Allocations"),
                 QT_TRANSLATE_NOOP("Reports", "How many blocks were allocated in the whole capture."),
                 Unit::Count, [](const DeviceRow& row) { return numberCell(row.device->allocations); }},
                {"releases", QT_TRANSLATE_NOOP("Reports", "Releases"),
                 QT_TRANSLATE_NOOP("Reports", "How many blocks were released in the whole capture."),
                 Unit::Count, [](const DeviceRow& row) { return numberCell(row.device->releases); }},
            },
            deviceRows),
        rankReport<StepMemoryRow>(
            "memory-steps",
            QT_TRANSLATE_NOOP("Reports",
                              "The level of memory at the end of each step; a steady rise is a leak."),
            {
                {"device", QT_TRANSLATE_NOOP("Reports", "Device"),
                 QT_TRANSLATE_NOOP("Reports", "Whose memory it is."), Unit::Text,
                 [](const StepMemoryRow& row) { return textCell(row.device->name); }},
                {"step", QT_TRANSLATE_NOOP("Reports", "Step"),
                 QT_TRANSLATE_NOOP("Reports", "The step's number."), Unit::Id,
                 [](const StepMemoryRow& row) { return numberCell(row.step->step); }},
                {"allocated_bytes", QT_TRANSLATE_NOOP("Reports", "Allocated at end"),
                 QT_TRANSLATE_NOOP("Reports", "What tensors held when the step ended."), Unit::Bytes,
                 [](const StepMemoryRow& row) { return numberCell(row.step->atEnd.allocated); }},
                {"change_bytes", QT_TRANSLATE_NOOP("Reports", "Change"),
                 QT_TRANSLATE_NOOP("Reports", "The difference from the end of the step before."), Unit::Bytes,
                 [](const StepMemoryRow& row) { return row.change(); }},
                {"reserved_bytes", QT_TRANSLATE_NOOP("Reports", "Reserved at end"),
                 QT_TRANSLATE_NOOP("Reports", "The size of the allocator's pool when the step ended."),
                 Unit::Bytes, [](const StepMemoryRow& row) { return numberCell(row.step->atEnd.reserved); }},
                {"peak_allocated_bytes", QT_TRANSLATE_NOOP("Reports", "Peak allocated"),
                 QT_TRANSLATE_NOOP("Reports", "The most that tensors held."), Unit::Bytes,
                 [](const StepMemoryRow& row) { return peakCell(row.step->peaks.allocated); }},
            },
            stepRows),
        rankReport<BlockRow>(
            "memory-blocks",
            QT_TRANSLATE_NOOP("Reports", "The blocks that were alive at one moment, by default at the peak."),
            {
                {"device", QT_TRANSLATE_NOOP("Reports", "Device"),
                 QT_TRANSLATE_NOOP("Reports", "Whose memory it is."), Unit::Text,
                 [](const BlockRow& row) { return textCell(row.device->name); }},
                {"operator", QT_TRANSLATE_NOOP("Reports", "Made by"),
                 QT_TRANSLATE_NOOP(
                     "Reports",
                     "The operator that allocated it. What the level holds beyond the recorded blocks counts as from before the capture."),
                 Unit::Text, [](const BlockRow& row) { return textCell(row.maker()); }},
                {"bytes", QT_TRANSLATE_NOOP("Reports", "Size"),
                 QT_TRANSLATE_NOOP("Reports", "The size of the block."), Unit::Bytes,
                 [](const BlockRow& row) { return numberCell(row.block.bytes); }},
                {"allocated_ms", QT_TRANSLATE_NOOP("Reports", "Allocated at"),
                 QT_TRANSLATE_NOOP(
                     "Reports", "Counted from the rank's first event; empty if it was before the capture."),
                 Unit::Milliseconds, [](const BlockRow& row) { return row.time(row.block.allocated); }},
                {"released_ms", QT_TRANSLATE_NOOP("Reports", "Released at"),
                 QT_TRANSLATE_NOOP("Reports",
                                   "Counted from the rank's first event; empty if it outlived the capture."),
                 Unit::Milliseconds, [](const BlockRow& row) { return row.time(row.block.released); }},
                {"first_node", QT_TRANSLATE_NOOP("Reports", "From node"),
                 QT_TRANSLATE_NOOP("Reports",
                                   "In a planned graph, the first operator during which it lives."),
                 Unit::Id, [](const BlockRow& row) { return row.position(row.block.allocated); }},
                {"end_node", QT_TRANSLATE_NOOP("Reports", "Until node"),
                 QT_TRANSLATE_NOOP("Reports", "In a planned graph, the first operator after its life."),
                 Unit::Id, [](const BlockRow& row) { return row.position(row.block.released); }},
            },
            blockRows),
        rankReport<MakerRow>(
            "memory-operators",
            QT_TRANSLATE_NOOP("Reports",
                              "The memory that was alive at one moment, by the operator that allocated it."),
            {
                {"device", QT_TRANSLATE_NOOP("Reports", "Device"),
                 QT_TRANSLATE_NOOP("Reports", "Whose memory it is."), Unit::Text,
                 [](const MakerRow& row) { return textCell(row.largest.device->name); }},
                {"operator", QT_TRANSLATE_NOOP("Reports", "Made by"),
                 QT_TRANSLATE_NOOP("Reports", "The operator that allocated the blocks."), Unit::Text,
                 [](const MakerRow& row) { return textCell(row.largest.maker()); }},
                {"blocks", QT_TRANSLATE_NOOP("Reports", "Live blocks"),
                 QT_TRANSLATE_NOOP("Reports", "How many of its blocks were alive."), Unit::Count,
                 [](const MakerRow& row) { return row.blocks > 0 ? numberCell(row.blocks) : Cell(); }},
                {"bytes", QT_TRANSLATE_NOOP("Reports", "Size"),
                 QT_TRANSLATE_NOOP("Reports", "The sum of their sizes."), Unit::Bytes,
                 [](const MakerRow& row) { return numberCell(row.bytes); }},
            },
            makerRows)};
    for (Report& report : reports)
        report.options.push_back(
            {"device", QT_TRANSLATE_NOOP("Reports", "Only this device, such as NPU:0.")});
    for (Report& report : std::span(reports).last(2)) {
        report.options.push_back(
            {"operator", QT_TRANSLATE_NOOP("Reports", "Only the blocks that this operator allocated.")});
        report.options.push_back(
            {"at",
             QT_TRANSLATE_NOOP(
                 "Reports",
                 "The moment, in milliseconds from the rank's first event, or a node of a planned graph.")});
    }
    return reports;
}

} // namespace stepscope
