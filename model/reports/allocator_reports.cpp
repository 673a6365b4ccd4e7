#include "model/core/decimal.h"
#include "model/core/error.h"
#include "model/rank/memory/allocator_state.h"
#include "model/rank/memory/block_kinds.h"
#include "model/reports/memory_rows.h"
#include "model/store/run.h"

#include <QCoreApplication>

#include <format>
#include <ranges>

namespace stepscope {
namespace {

struct HolderRow {
    const DeviceMemory* device = nullptr;
    Holder holder;
    HolderKey key = HolderKey::Stack;

    /// A holder by line, say, has blocks of many operators, so only its own column and coarser ones are
    /// filled.
    Cell text(HolderKey wanted) const
    {
        if (wanted == key)
            return holderTitle(holder.name);
        return key == HolderKey::Stack ? textCell(holderOf(*holder.owner, *holder.largest, wanted)) : Cell();
    }
};

std::vector<Holder> allHolders(const Rank& rank, const DeviceMemory& device, const MemoryBlocks& blocks,
                               Nanos time, HolderKey key)
{
    std::vector<Holder> holders = holdersAt(blocks, time, key);
    if (!device.allocator) // A snapshot's levels are the sums of its blocks.
        addUnlisted(holders, blocks, levelAt(curvesOf(rank, device)->levels, time), key);
    return holders;
}

const RankEntry* counterpartOf(const Rank& rank, const Run& run, const Scope& scope)
{
    const std::vector<const RankEntry*> others =
        scope.baseline ? Scope().ranksOf(*scope.baseline) : std::vector<const RankEntry*>();
    if (others.empty())
        return nullptr;
    const auto own =
        std::ranges::find(run.ranks, &rank, [](const RankEntry& each) { return each.rank.get(); });
    const auto same = std::ranges::find(others, own->number, &RankEntry::number);
    return same == others.end() ? others.front() : *same;
}

/// The same rank and device of the baseline, or else its first and fullest.
std::vector<Holder> holdersOfBaseline(const Scope& scope, const RankEntry* counterpart,
                                      const DeviceMemory& device,
                                      std::vector<std::shared_ptr<const void>>& owners)
{
    const auto use = counterpart ? counterpart->rank->result<MemoryUse>() : nullptr;
    if (!use)
        return {};
    const auto named = std::ranges::find(use->devices, device.name, &DeviceMemory::name);
    const DeviceMemory& other = named == use->devices.end() ? use->devices.front() : *named;
    const auto blocks = blocksOf(*counterpart->rank, other);
    owners.push_back(blocks);
    return allHolders(
        *counterpart->rank, other, *blocks,
        momentOf(*counterpart->rank, other, {.step = scope.baseline->onlyStep}).value_or(kNoTime),
        holderKeyOf(scope));
}

RowSet<HolderRow> holderRows(const Rank& rank, const Scope& scope, const RankEntry* counterpart)
{
    return rowsByDevice<HolderRow>(rank, scope, [&](const DeviceMemory& device, auto& rows, auto& owners) {
        const std::optional<Nanos> moment = momentOf(rank, device, scope);
        if (!moment)
            return;
        const HolderKey key = holderKeyOf(scope);
        const auto blocks = blocksOf(rank, device);
        owners.push_back(blocks);
        std::vector<Holder> holders = allHolders(rank, device, *blocks, *moment, key);
        if (const auto since = timeOption(rank, device, scope, "since"))
            compareHolders(holders, allHolders(rank, device, *blocks, *since, key), true);
        else if (scope.baseline)
            compareHolders(holders, holdersOfBaseline(scope, counterpart, device, owners), false);
        for (const Holder& holder : holders)
            rows.push_back({&device, holder, key});
    });
}

Report stacksReport()
{
    using Row = HolderRow;
    const std::vector<Field<Row>> fields{
        {"device", QT_TRANSLATE_NOOP("Reports", "Device"),
         QT_TRANSLATE_NOOP("Reports", "Whose memory it is."), Unit::Text,
         [](const Row& row) { return textCell(row.device->name); }},
        {"source", QT_TRANSLATE_NOOP("Reports", "Line"),
         QT_TRANSLATE_NOOP("Reports", "The innermost line of the user's own code that allocated it."),
         Unit::Text, [](const Row& row) { return row.text(HolderKey::Source); }},
        {"operator", QT_TRANSLATE_NOOP("Reports", "Made by"),
         QT_TRANSLATE_NOOP("Reports", "The operator that allocated the blocks."), Unit::Text,
         [](const Row& row) { return row.text(HolderKey::Operator); }},
        {"kind", QT_TRANSLATE_NOOP("Reports", "Kind"),
         QT_TRANSLATE_NOOP("Reports", "The kind that most of its bytes have."), Unit::Text,
         [](const Row& row) { return Cell(memoryKindKey(row.holder.mainKind())); }},
        {"bytes", QT_TRANSLATE_NOOP("Reports", "Size"),
         QT_TRANSLATE_NOOP("Reports", "The sum of their sizes."), Unit::Bytes,
         [](const Row& row) { return numberCell(row.holder.bytes); }},
        {"blocks", QT_TRANSLATE_NOOP("Reports", "Live blocks"),
         QT_TRANSLATE_NOOP("Reports", "How many of its blocks were alive."), Unit::Count,
         [](const Row& row) { return numberCell(row.holder.blocks); }},
        {"baseline_bytes", QT_TRANSLATE_NOOP("Reports", "Before"),
         QT_TRANSLATE_NOOP("Reports", "Its size at the other moment, or at the baseline's peak."),
         Unit::Bytes, [](const Row& row) { return numberCell(row.holder.before); }},
        {"change_bytes", QT_TRANSLATE_NOOP("Reports", "Change"),
         QT_TRANSLATE_NOOP("Reports", "How much it has grown since then."), Unit::Bytes,
         [](const Row& row) { return row.holder.before ? numberCell(row.holder.change()) : Cell(); }},
        {"module", QT_TRANSLATE_NOOP("Reports", "Module"),
         QT_TRANSLATE_NOOP(
             "Reports",
             "The modules around it. A snapshot shows them as the files of their forward functions."),
         Unit::Text, [](const Row& row) { return row.text(HolderKey::Module); }},
        {"stack", QT_TRANSLATE_NOOP("Reports", "Stack"),
         QT_TRANSLATE_NOOP("Reports",
                           "The frames that allocated it, from the outermost on, apart by semicolons."),
         Unit::Text, [](const Row& row) { return row.text(HolderKey::Stack); }},
    };
    const auto rows = [fields](const RunPtr& run, const Scope& scope, const std::stop_token& stop) {
        return tableOfRanks(run, scope, stop, columnsOf(fields, true), [&](const Rank& rank) {
            return makeTable(fields, holderRows(rank, scope, counterpartOf(rank, *run, scope)));
        });
    };
    return {"memory-stacks",
            QT_TRANSLATE_NOOP("Reports",
                              "What held the memory at one moment, by default at the peak, and what grew."),
            columnsOf(fields, true),
            rows,
            {deviceOption(),
             momentOption(),
             holderKeyOption(),
             {"since", QT_TRANSLATE_NOOP("Reports", "An earlier moment to compare with.")}},
            true,
            BaselineUse::Optional};
}

struct SegmentRow {
    const DeviceMemory* device = nullptr;
    SegmentState state;
    std::string address;
    std::string stream;
    std::string_view pool;
};

RowSet<SegmentRow> segmentRows(const Rank& rank, const Scope& scope, const std::stop_token& /*stop*/)
{
    return rowsByDevice<SegmentRow>(rank, scope, [&](const DeviceMemory& device, auto& rows, auto& owners) {
        const std::optional<Nanos> moment = momentOf(rank, device, scope);
        if (!moment || !device.allocator)
            return;
        const auto blocks = blocksOf(rank, device);
        owners.push_back(blocks);
        for (const SegmentState& state : segmentsAt(*blocks, *moment))
            rows.push_back({&device, state, std::format("{:#x}", state.segment.address),
                            std::format("{:#x}", state.segment.stream),
                            state.segment.pool == 0 ? "default" : blocks->texts[state.segment.pool]});
    });
}

Report segmentsReport()
{
    using Row = SegmentRow;
    Report report = rankReport<Row>(
        "memory-segments",
        QT_TRANSLATE_NOOP("Reports",
                          "The segments of a snapshot's allocator at one moment, by default at the peak."),
        {
            {"device", QT_TRANSLATE_NOOP("Reports", "Device"),
             QT_TRANSLATE_NOOP("Reports", "Whose memory it is."), Unit::Text,
             [](const Row& row) { return textCell(row.device->name); }},
            {"address", QT_TRANSLATE_NOOP("Reports", "Address"),
             QT_TRANSLATE_NOOP("Reports", "Where it starts, in hexadecimal digits."), Unit::Text,
             [](const Row& row) { return textCell(row.address); }},
            {"size_bytes", QT_TRANSLATE_NOOP("Reports", "Size"),
             QT_TRANSLATE_NOOP("Reports", "What it takes from the driver."), Unit::Bytes,
             [](const Row& row) { return numberCell(row.state.segment.bytes); }},
            {"allocated_bytes", QT_TRANSLATE_NOOP("Reports", "Allocated"),
             QT_TRANSLATE_NOOP("Reports", "What tensors hold of it."), Unit::Bytes,
             [](const Row& row) { return numberCell(row.state.allocated); }},
            {"largest_free_bytes", QT_TRANSLATE_NOOP("Reports", "Largest free"),
             QT_TRANSLATE_NOOP("Reports", "The largest request that it could serve."), Unit::Bytes,
             [](const Row& row) { return numberCell(row.state.largestFree); }},
            {"blocks", QT_TRANSLATE_NOOP("Reports", "Live blocks"),
             QT_TRANSLATE_NOOP("Reports", "How many of its blocks were alive."), Unit::Count,
             [](const Row& row) { return numberCell(row.state.blocks.size()); }},
            {"stream", QT_TRANSLATE_NOOP("Reports", "Stream"),
             QT_TRANSLATE_NOOP("Reports", "The handle of the only stream that it serves."), Unit::Text,
             [](const Row& row) { return textCell(row.stream); }},
            {"pool", QT_TRANSLATE_NOOP("Reports", "Pool"),
             QT_TRANSLATE_NOOP("Reports", "“default”, or the id of a graph's or the user's own pool."),
             Unit::Text, [](const Row& row) { return textCell(row.pool); }},
            {"type", QT_TRANSLATE_NOOP("Reports", "Type"),
             QT_TRANSLATE_NOOP("Reports", "“small” serves requests of up to 1 MiB, and “large” the others."),
             Unit::Text,
             [](const Row& row) { return textCell(row.state.segment.isSmall ? "small" : "large"); }},
            {"expandable", QT_TRANSLATE_NOOP("Reports", "Expandable"),
             QT_TRANSLATE_NOOP("Reports", "Whether it is a mapped stretch of an expandable segment."),
             Unit::Flag, [](const Row& row) { return Cell(row.state.segment.isExpandable); }},
        },
        segmentRows);
    report.options = {deviceOption(), momentOption()};
    return report;
}

RowSet<BlockRow> allocationRows(const Rank& rank, const Scope& scope, const std::stop_token& /*stop*/)
{
    const auto smallest = parseScaled(scope.option("min-bytes", "0"), 0);
    if (!smallest)
        throw UsageError(QCoreApplication::translate("Reports", "%1 is not a number of bytes.")
                             .arg(toQString(scope.option("min-bytes"))));
    return rowsByDevice<BlockRow>(rank, scope, [&](const DeviceMemory& device, auto& rows, auto& owners) {
        const Step* step = scope.step && device.hasTimes() ? rank.summary().findStep(*scope.step) : nullptr;
        const TimeSpan whole = (step ? memoryRangeOf(*step) : std::nullopt).value_or(kAllTime);
        const Nanos from = timeOption(rank, device, scope, "from").value_or(whole.begin);
        const Nanos to = timeOption(rank, device, scope, "to").value_or(whole.end);
        const auto blocks = blocksOf(rank, device);
        owners.push_back(blocks);
        for (const MemoryBlock& block : blocks->all) {
            if (block.bytes >= *smallest && block.allocated <= to && block.released > from)
                rows.push_back({&device, blocks.get(), &block, originOf(rank)});
        }
    });
}

Report allocationsReport()
{
    Report report = rankReport<BlockRow>(
        "memory-allocations", QT_TRANSLATE_NOOP("Reports", "Every block, with its size, lifetime and stack."),
        blockFields(), allocationRows);
    report.options = {deviceOption(),
                      {"from", QT_TRANSLATE_NOOP("Reports", "Only blocks that live after this moment.")},
                      {"to", QT_TRANSLATE_NOOP("Reports", "Only blocks that were allocated by this moment.")},
                      {"min-bytes", QT_TRANSLATE_NOOP("Reports", "Only blocks of at least this size.")}};
    report.isAsLargeAsTrace = true;
    return report;
}

} // namespace

CallTrees holderTree(const Run& run, Scope scope, bool hasAllFrames)
{
    scope.options.erase("by");
    const Rank& rank = *scope.ranksOf(run).at(0)->rank;
    const RowSet<HolderRow> set = holderRows(rank, scope, counterpartOf(rank, run, scope));
    return treeOfHolders(
        set.rows | std::views::transform(&HolderRow::holder) | std::ranges::to<std::vector>(), hasAllFrames);
}

std::vector<Report> allocatorReports()
{
    return {stacksReport(), segmentsReport(), allocationsReport()};
}

} // namespace stepscope
