#include "model/reports/memory_rows.h"

#include "model/core/decimal.h"
#include "model/core/error.h"
#include "model/rank/memory/block_kinds.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

bool isKnownTime(Nanos time)
{
    return time != kNoTime && time != kLatestTime;
}

Cell timeCell(const BlockRow& row, Nanos time)
{
    return row.device->hasTimes() && isKnownTime(time) ? numberCell(time - row.origin) : Cell();
}

Cell positionCell(const BlockRow& row, Nanos position)
{
    return !row.device->hasTimes() && isKnownTime(position) ? numberCell(position) : Cell();
}

Cell stackCell(const BlockRow& row, std::uint32_t MemoryStack::* text)
{
    return row.blocks ? textCell(row.blocks->texts[row.blocks->stacks[row.block->stack].*text]) : Cell();
}

} // namespace

Nanos originOf(const Rank& rank)
{
    return rank.summary().extent.value_or(TimeSpan()).begin;
}

std::optional<Place> placeAt(const DeviceMemory& device, Nanos time, TrackId track)
{
    if (!device.hasTimes() || time == kNoTime)
        return std::nullopt;
    return Place{0, {time, time}, track};
}

std::optional<Nanos> timeOption(const Rank& rank, const DeviceMemory& device, const Scope& scope,
                                std::string_view key)
{
    const std::string_view text = scope.option(key);
    if (text.empty() || text == "end")
        return text.empty() ? std::nullopt : std::optional(kLatestTime - 1);
    const std::optional<Nanos> moment = parseScaled(text, device.hasTimes() ? 6 : 0);
    if (!moment)
        throw UsageError(
            QCoreApplication::translate("Reports", "%1 is not a time in milliseconds.").arg(toQString(text)));
    return !device.hasTimes() ? *moment
                              : saturatingSum(*moment, std::max<Nanos>(0, originOf(rank))) +
                                    std::min<Nanos>(0, originOf(rank));
}

std::optional<Nanos> momentOf(const Rank& rank, const DeviceMemory& device, const Scope& scope)
{
    if (const auto given = timeOption(rank, device, scope, "at"))
        return given;
    const MemoryPeaks* peaks = device.peaksIn(scope.step);
    return peaks && peaks->allocated && peaks->allocated->time != kNoTime
               ? std::optional(peaks->allocated->time)
               : std::nullopt;
}

HolderKey holderKeyOf(const Scope& scope)
{
    return HolderKey(std::size_t(std::ranges::find(kHolderKeys, scope.option("by", kHolderKeys.front())) -
                                 kHolderKeys.begin()) %
                     kHolderKeys.size());
}

ReportOption deviceOption()
{
    return {"device", QT_TRANSLATE_NOOP("Reports", "Only this device, such as NPU:0.")};
}

ReportOption momentOption()
{
    return {
        "at",
        QT_TRANSLATE_NOOP(
            "Reports",
            "The moment: milliseconds from the rank's first event, a position on an axis without times, or “end”.")};
}

ReportOption holderKeyOption()
{
    return {
        "by", QT_TRANSLATE_NOOP("Reports", "What a holder is."), {kHolderKeys.begin(), kHolderKeys.end()}};
}

std::string_view BlockRow::maker() const
{
    if (block->maker != 0 && !blocks->makers[block->maker].empty())
        return blocks->makers[block->maker];
    if (block->allocated != kNoTime)
        return "(outside operators)";
    return device->planned ? "(static)" : "(before the capture)";
}

std::vector<Field<BlockRow>> blockFields()
{
    return {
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
         [](const BlockRow& row) { return numberCell(row.block->bytes); }},
        {"allocated_ms", QT_TRANSLATE_NOOP("Reports", "Allocated at"),
         QT_TRANSLATE_NOOP("Reports",
                           "Counted from the rank's first event; empty if it was before the capture."),
         Unit::Milliseconds, [](const BlockRow& row) { return timeCell(row, row.block->allocated); }},
        {"released_ms", QT_TRANSLATE_NOOP("Reports", "Released at"),
         QT_TRANSLATE_NOOP("Reports",
                           "Counted from the rank's first event; empty if it outlived the capture."),
         Unit::Milliseconds, [](const BlockRow& row) { return timeCell(row, row.block->released); }},
        {"first_node", QT_TRANSLATE_NOOP("Reports", "From node"),
         QT_TRANSLATE_NOOP("Reports", "Without times: the first operator or entry during which it lives."),
         Unit::Id, [](const BlockRow& row) { return positionCell(row, row.block->allocated); }},
        {"end_node", QT_TRANSLATE_NOOP("Reports", "Until node"),
         QT_TRANSLATE_NOOP("Reports", "Without times: the first operator or entry after its life."), Unit::Id,
         [](const BlockRow& row) { return positionCell(row, row.block->released); }},

        {"lifetime_ms", QT_TRANSLATE_NOOP("Reports", "Lifetime"),
         QT_TRANSLATE_NOOP("Reports", "From its allocation to its release, if both were recorded."),
         Unit::Milliseconds,
         [](const BlockRow& row) {
             return row.device->hasTimes() && isKnownTime(row.block->allocated) &&
                            isKnownTime(row.block->released)
                        ? numberCell(row.block->released - row.block->allocated)
                        : Cell();
         }},
        {"kind", QT_TRANSLATE_NOOP("Reports", "Kind"),
         QT_TRANSLATE_NOOP("Reports", "What it is for, as inferred from its stack and its lifetime."),
         Unit::Text, [](const BlockRow& row) { return Cell(memoryKindKey(row.block->kind)); }},
        {"source", QT_TRANSLATE_NOOP("Reports", "Line"),
         QT_TRANSLATE_NOOP("Reports", "The innermost line of the user's own code that allocated it."),
         Unit::Text, [](const BlockRow& row) { return stackCell(row, &MemoryStack::source); }},
        {"stack", QT_TRANSLATE_NOOP("Reports", "Stack"),
         QT_TRANSLATE_NOOP("Reports",
                           "The frames that allocated it, from the outermost on, apart by semicolons."),
         Unit::Text, [](const BlockRow& row) { return stackCell(row, &MemoryStack::frames); }},
    };
}

} // namespace stepscope
