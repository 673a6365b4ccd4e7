#include "views/memory/allocator_map.h"

#include "model/core/quantities.h"
#include "model/rank/memory/block_kinds.h"
#include "views/look/theme.h"

#include <QPainter>

#include <cmath>
#include <ranges>

namespace stepscope {
namespace {

std::int64_t reservedBy(std::span<const SegmentState> segments)
{
    std::int64_t bytes = 0;
    for (const SegmentState& state : segments)
        bytes += state.segment.bytes;
    return std::max<std::int64_t>(bytes, 1);
}

bool sharePool(const SegmentState& left, const SegmentState& right)
{
    return left.segment.pool == right.segment.pool && left.segment.stream == right.segment.stream;
}

} // namespace

AllocatorMap::AllocatorMap() : Diagram(tr("Segments and blocks by address"))
{
    setObjectName(QStringLiteral("allocator-map"));
}

void AllocatorMap::setSegments(MemoryPicture picture, std::vector<SegmentState> segments)
{
    m_picture = std::move(picture);
    m_segments = std::move(segments);
    rearrange();
    update();
}

std::vector<AllocatorMap::Stretch> AllocatorMap::stretchesOf(std::span<const SegmentState> segments,
                                                             double fewestBytes)
{
    std::vector<Stretch> all;
    const auto add = [&](std::int64_t bytes, const MemoryBlock* block) {
        if (bytes <= 0)
            return;
        if (all.empty() || double(std::max(bytes, all.back().bytes)) >= fewestBytes)
            all.emplace_back();
        Stretch& last = all.back();
        last.bytes += bytes;
        last.used += block ? bytes : 0;
        last.largest = block && (!last.largest || bytes > last.largest->bytes) ? block : last.largest;
        last.endsSegment = false;
        ++last.parts;
    };
    for (const SegmentState& state : segments) {
        std::uint64_t address = state.segment.address;
        for (const MemoryBlock* block : state.blocks) {
            add(std::int64_t(block->address - address), nullptr);
            add(block->bytes, block);
            address = block->address + std::uint64_t(block->bytes);
        }
        add(state.segment.bytes - std::int64_t(address - state.segment.address), nullptr);
        if (!all.empty())
            all.back().endsSegment = true;
    }
    return all;
}

QString AllocatorMap::headingOf(std::span<const SegmentState> segments) const
{
    const MemorySegment& first = segments.front().segment;
    std::int64_t free = 0;
    for (const SegmentState& state : segments)
        free += state.free;
    const QString stream = QStringLiteral("0x%1").arg(first.stream, 0, 16);
    return tr("%1: %2 reserved, %3 free, largest free block %4")
        .arg(first.pool == 0 ? tr("Stream %1").arg(stream)
                             : tr("Pool %1, stream %2")
                                   .arg(toQString(printable(m_picture.blocks->texts[first.pool])), stream),
             formatBytes(reservedBy(segments)), formatBytes(free),
             formatBytes(std::ranges::max(segments | std::views::transform(&SegmentState::largestFree))));
}

Hotspot AllocatorMap::describe(const Stretch& stretch) const
{
    const QString size = formatBytes(stretch.bytes);
    if (stretch.parts > 1)
        return {{},
                tr("%1 in small blocks").arg(size),
                tr("%1 of it is free.").arg(formatBytes(stretch.bytes - stretch.used))};
    if (!stretch.largest)
        return {{}, tr("%1 free").arg(size), {}};
    return {{},
            QStringLiteral("%1 · %2 · 0x%3")
                .arg(size, memoryKindTitle(stretch.largest->kind))
                .arg(stretch.largest->address, 0, 16),
            blockText(m_picture, *stretch.largest)};
}

int AllocatorMap::arrange(int width, std::vector<Hotspot>& hotspots)
{
    constexpr double kMostRows = 8;
    constexpr int kMostPools = 32; // The table has the others.
    constexpr double kNarrowest = 3;
    const double rowHeight = fontMetrics().height() + 2;
    const double room = std::max(width - 4, 1);
    const double rowsOfAll = std::min(kMostRows, 1 + double(m_segments.size()) / 8);
    m_headings.clear();
    m_tiles.clear();
    double top = 0;
    for (const auto group : m_segments | std::views::chunk_by(sharePool) | std::views::take(kMostPools)) {
        const std::span<const SegmentState> segments(group);
        m_headings.emplace_back(QRectF(2, top, room, rowHeight), headingOf(segments));
        top += rowHeight + 2;
        const double rows = std::max(
            1.0, std::round(rowsOfAll * double(reservedBy(segments)) / double(reservedBy(m_segments))));
        const double scale = rows * room / double(reservedBy(segments));
        const std::int64_t largestFree =
            std::ranges::max(segments | std::views::transform(&SegmentState::largestFree));
        double from = 0;
        for (const Stretch& stretch : stretchesOf(segments, kNarrowest / scale)) {
            const double to = std::min(from + double(stretch.bytes) * scale, rows * room);
            const double gap = stretch.endsSegment && to - from > 2 * kNarrowest ? 2 : 0;
            for (int row = int(from / room); row * room < to - gap; ++row) {
                const double left = std::max(from - row * room, 0.0);
                const QRectF box(2 + left, top + row * (rowHeight + 3),
                                 std::min(to - gap - row * room, room) - left, rowHeight);
                const bool isUsed = stretch.largest && stretch.used >= stretch.bytes / 2;
                m_tiles.push_back({box, isUsed ? std::optional(stretch.largest->kind) : std::nullopt,
                                   !stretch.largest && stretch.bytes == largestFree});
                hotspots.emplace_back(describe(stretch)).box = box;
            }
            from = to;
        }
        top += rows * (rowHeight + 3) + 4;
    }
    return int(top);
}

void AllocatorMap::paintPicture(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    painter.setPen(theme.muted);
    for (const auto& [box, text] : m_headings)
        painter.drawText(box, Qt::AlignVCenter | Qt::TextSingleLine, text);
    for (const auto& [index, tile] : std::views::enumerate(m_tiles))
        painter.fillRect(
            tile.box, tile.kind ? Theme::mix(theme.fill(*tile.kind), theme.canvas, index % 2 == 0 ? 0 : 0.2)
                                : Theme::mix(theme.canvas, theme.muted, 0.12));
    painter.setPen(QPen(theme.muted, 1, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    for (const Tile& tile : m_tiles | std::views::filter(&Tile::isLargestFree))
        painter.drawRect(tile.box.adjusted(0, 0, -1, -1));
}

} // namespace stepscope
