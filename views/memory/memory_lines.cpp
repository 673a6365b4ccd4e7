#include "views/memory/memory_lines.h"

#include "model/core/decimal.h"
#include "model/core/quantities.h"
#include "model/rank/memory/holders.h"
#include "model/store/rank.h"
#include "views/look/theme.h"

#include <QCoreApplication>

#include <algorithm>

namespace stepscope {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(MemoryPage)
};

/// The level that holds at the begin, each change, and the last level held until the end.
std::vector<QPointF> pointsOf(std::span<const MemoryLevel> all, std::int64_t MemoryLevel::* field,
                              TimeSpan span, Nanos origin)
{
    std::vector<QPointF> points;
    for (const MemoryLevel& level : levelsIn(all, {span.begin, span.end + 1})) {
        if (level.*field != kNoLevel)
            points.emplace_back(double(std::max(level.time, span.begin) - origin), double(level.*field));
    }
    if (std::ranges::all_of(points, [](QPointF point) { return point.y() == 0; }))
        return {};
    const QPointF first = points.front();
    const QPointF last(double(span.end - origin), points.back().y());
    points = thinPoints(std::move(points));
    points.insert(points.begin(), first);
    points.push_back(last);
    return points;
}

TimeSpan spanOf(const Rank& rank, const MemoryPicture& picture, std::optional<StepNumber> step)
{
    const Step* chosen = step && picture.device->hasTimes() ? rank.summary().findStep(*step) : nullptr;
    if (const auto range = chosen ? memoryRangeOf(*chosen) : std::nullopt)
        return *range;
    const std::vector<MemoryLevel>& levels =
        picture.curves->levels.empty() ? picture.curves->process : picture.curves->levels;
    return levels.empty()
               ? TimeSpan()
               : TimeSpan{levels.front().time, std::max(levels.back().time, levels.front().time + 1)};
}

} // namespace

MemoryPicture pictureOf(const std::shared_ptr<const Rank>& rank, std::string_view device,
                        std::optional<StepNumber> step, std::optional<TimeSpan> zoom, const Theme& theme)
{
    MemoryPicture picture{rank, rank->result<MemoryUse>()};
    if (!picture.use)
        return picture;
    const auto named = std::ranges::find(picture.use->devices, device, &DeviceMemory::name);
    picture.device = named == picture.use->devices.end() ? &picture.use->devices.front() : &*named;
    picture.curves = curvesOf(*rank, *picture.device);
    const bool isUntimed = !picture.device->hasTimes();
    picture.origin = isUntimed ? 0 : rank->summary().extent.value_or(TimeSpan()).begin;
    picture.blocks = blocksOf(*rank, *picture.device);
    picture.whole = spanOf(*rank, picture, {});
    const TimeSpan span = picture.span = zoom.value_or(spanOf(*rank, picture, step));

    Lines& lines = picture.lines;
    lines.xQuantity = isUntimed ? Quantity::Integer : Quantity::Nanoseconds;
    lines.yQuantity = Quantity::Bytes;
    lines.xName = picture.device->planned ? Words::tr("Operator")
                  : isUntimed             ? Words::tr("Entry")
                                          : Words::tr("Time");
    const auto add = [&](LineSeries series, std::span<const MemoryLevel> levels,
                         std::int64_t MemoryLevel::* field) {
        series.points = pointsOf(levels, field, span, picture.origin);
        series.staircase = true;
        if (!series.points.empty())
            lines.series.push_back(std::move(series));
    };
    const MemoryCurves& curves = *picture.curves;
    add({.name = Words::tr("Allocated"), .color = theme.fill(Meaning::Compute), .filled = true},
        curves.levels, &MemoryLevel::allocated);
    add({.name = Words::tr("Active"), .color = theme.fill(Meaning::Optimizer), .dashed = true}, curves.levels,
        &MemoryLevel::active);
    add({.name = Words::tr("Requested"), .color = theme.fill(Meaning::Communication), .dashed = true},
        curves.levels, &MemoryLevel::requested);
    add({.name = Words::tr("Reserved"), .color = theme.fill(Meaning::Copy)}, curves.levels,
        &MemoryLevel::reserved);
    add({.name = Words::tr("Whole process"), .color = theme.muted, .dashed = true}, curves.process,
        &MemoryLevel::reserved);

    const auto mark = [&](Nanos time, const QString& label) {
        if (span.contains(time))
            lines.markers.push_back({double(time - picture.origin), label});
    };
    for (const MemoryMark& phase : curves.phases)
        mark(phase.position, toQString(phase.name));
    for (const Step& each : rank->summary().steps) {
        if (const auto range = isUntimed ? std::nullopt : memoryRangeOf(each))
            mark(range->contains(span.begin) ? span.begin : range->begin,
                 Words::tr("Step %1").arg(each.number));
    }
    for (const StepMemory& each :
         picture.device->hasOwnSteps ? std::span(picture.device->steps) : std::span<const StepMemory>())
        mark(each.atEnd.time, Words::tr("Step %1").arg(each.step + 1));
    return picture;
}

QString peaksText(const DeviceMemory& device, std::optional<StepNumber> step)
{
    const MemoryPeaks* peaks = device.peaksIn(step);
    if (!peaks)
        return Words::tr("No level was recorded by the end of this step.");
    QStringList parts;
    const auto add = [&](const QString& text, std::optional<std::int64_t> bytes) {
        if (bytes > 0)
            parts.append(text.arg(formatBytes(*bytes)));
    };
    add(Words::tr("Peak allocated %1"), peaks->allocated.value_or(MemoryPeak()).bytes);
    add(Words::tr("Peak reserved %1"), peaks->reserved.value_or(MemoryPeak()).bytes);
    add(Words::tr("Whole process %1"), peaks->process.value_or(MemoryPeak()).bytes);
    add(Words::tr("Static %1"), device.staticBytes);
    add(Words::tr("Capacity %1"), device.capacity);
    return parts.join(QStringLiteral(" · "));
}

QString changeText(const DeviceMemory& device)
{
    if (device.steps.size() < 2)
        return {};
    const StepMemory& first = device.steps.front();
    const StepMemory& last = device.steps.back();
    if (first.atEnd.allocated == kNoLevel || last.atEnd.allocated == kNoLevel)
        return {};
    const std::int64_t change = last.atEnd.allocated - first.atEnd.allocated;
    if (change == 0)
        return Words::tr("the same after step %1 as after step %2").arg(last.step).arg(first.step);
    return (change > 0 ? Words::tr("%1 more after step %2 than after step %3")
                       : Words::tr("%1 less after step %2 than after step %3"))
        .arg(formatBytes(std::abs(change)))
        .arg(last.step)
        .arg(first.step);
}

QString positionText(const MemoryPicture& picture, Nanos time)
{
    if (picture.device->hasTimes())
        return formatDuration(time - picture.origin);
    const auto node = std::ranges::find(picture.curves->nodes, time, &MemoryMark::position);
    if (node != picture.curves->nodes.end())
        return toQString(node->name);
    return (picture.device->planned ? Words::tr("operator %1") : Words::tr("entry %1")).arg(time);
}

std::string optionText(const MemoryPicture& picture, Nanos time)
{
    std::string text;
    appendScaled(text, time - picture.origin, picture.device->hasTimes() ? 6 : 0);
    return text;
}

QString blockText(const MemoryPicture& picture, const MemoryBlock& block)
{
    QStringList lines;
    for (const HolderKey key : {HolderKey::Source, HolderKey::Operator, HolderKey::Module})
        lines << toQString(printable(holderOf(*picture.blocks, block, key)));
    lines << (block.allocated == kNoTime
                  ? Words::tr("Allocated before the recording")
                  : Words::tr("Allocated at %1").arg(positionText(picture, block.allocated)))
          << (block.released == kLatestTime
                  ? Words::tr("Alive at the end")
                  : Words::tr("Released at %1").arg(positionText(picture, block.released)));
    lines.removeAll(QString());
    lines.removeDuplicates();
    return lines.join(u'\n');
}

QString momentText(const MemoryPicture& picture, Nanos time)
{
    const MemoryLevel* level = levelAt(picture.curves->levels, time);
    const QString when = positionText(picture, time);
    if (!level || level->allocated == kNoLevel)
        return Words::tr("at %1").arg(when);
    return Words::tr("%1 at %2").arg(formatBytes(level->allocated), when);
}

} // namespace stepscope
