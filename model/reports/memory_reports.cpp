#include "model/rank/memory/memory.h"
#include "model/reports/catalog.h"
#include "model/reports/memory_rows.h"
#include "model/table/declare.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

Cell peakCell(const std::optional<MemoryPeak>& peak)
{
    return peak ? numberCell(peak->bytes) : Cell();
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
                rows.push_back({&device, blocks.get(), &block, originOf(rank)});
                listed += block.bytes;
            }
        }
        const auto curves = curvesOf(rank, device);
        if (const MemoryLevel* level = levelAt(curves->levels, *moment); level && level->allocated > listed) {
            const auto rest =
                std::make_shared<const MemoryBlock>(MemoryBlock{.bytes = level->allocated - listed});
            owners.push_back(rest);
            rows.push_back({&device, nullptr, rest.get()});
        }
        if (const auto holder = scope.options.find("holder"); holder != scope.options.end())
            rows.erase(std::remove_if(rows.begin() + first, rows.end(),
                                      [&](const BlockRow& row) {
                                          return holderTitle(holderOf(*blocks, *row.block,
                                                                      holderKeyOf(scope))) != holder->second;
                                      }),
                       rows.end());
        if (const std::string_view maker = scope.option("operator"); !maker.empty())
            rows.erase(std::remove_if(rows.begin() + first, rows.end(),
                                      [&](const BlockRow& row) { return row.maker() != maker; }),
                       rows.end());
        std::ranges::stable_sort(rows.begin() + first, rows.end(), std::greater(),
                                 [](const BlockRow& row) { return row.block->bytes; });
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
        set.rows[found->second].bytes += block.block->bytes;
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
            blockFields(), blockRows),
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
        report.options.push_back(deviceOption());
    for (Report& report : std::span(reports).last(2)) {
        report.options.push_back(
            {"operator", QT_TRANSLATE_NOOP("Reports", "Only the blocks that this operator allocated.")});
        report.options.push_back(momentOption());
    }
    reports[2].options.append_range(
        std::array{holderKeyOption(),
                   ReportOption{"holder", QT_TRANSLATE_NOOP("Reports", "Only the blocks of this holder.")}});
    reports.append_range(allocatorReports());
    return reports;
}

} // namespace stepscope
