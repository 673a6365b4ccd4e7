#include "views/timeline/scene_painter.h"

#include "model/timeline/shown_path.h"
#include "views/look/widgets.h"

#include <QCoreApplication>
#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace stepscope {
namespace {

constexpr int kTickSpacing = 100;
constexpr int kCaptionInset = 4;

QColor translucent(QColor color, int alpha)
{
    color.setAlpha(alpha);
    return color;
}

QColor backgroundOf(const TrackRow& row)
{
    const Theme& theme = Theme::current();
    if (row.kind == RowKind::Process && !row.collapsed)
        return Theme::mix(theme.canvas, theme.panel, 0.45);
    return row.kind == RowKind::Rank ? theme.panel : theme.canvas;
}

} // namespace

ScenePainter::ScenePainter(const TimelineScene& scene)
    : m_scene(scene), m_body(Theme::font()), m_small(Theme::font(TextStyle::Small)),
      m_strong(Theme::font(TextStyle::Strong))
{
}

void ScenePainter::paint(QPainter& painter, const QRect& dirty, bool forFile)
{
    const Theme& theme = Theme::current();
    const QRect plot = m_scene.plot();
    m_forFile = forFile;
    painter.fillRect(dirty, theme.canvas);

    const Ruler ruler = rulerOf(m_scene.state.view(), double(plot.width()) / kTickSpacing);
    m_gridColor = Theme::mix(theme.canvas, theme.hairline, 0.45).rgb();
    m_grid.clear();
    for (const Ruler::Tick& tick : ruler.ticks) {
        const double x = std::floor((m_scene.xOf(tick.time) - plot.left()) * m_scene.scale);
        if (x < 0 || x >= std::floor(plot.width() * m_scene.scale))
            continue;
        m_grid.push_back(int(x));
        painter.fillRect(
            QRectF(plot.left() + x / m_scene.scale, m_scene.metrics.ruler, 1 / m_scene.scale, plot.height()),
            QColor(m_gridColor));
    }
    // Qt writes no clipping to SVG, so what lies outside its area is covered or left out as well.
    const Pane& pinned = m_scene.rows.pane(RowLayout::Pinned);
    paintPane(painter, m_scene.rows.pane(RowLayout::Scrolling), dirty);
    if (forFile)
        painter.fillRect(0, pinned.top, m_scene.size.width(), pinned.bottom - pinned.top, theme.canvas);
    paintPane(painter, pinned, dirty);
    if (!m_scene.state.rows().pinned.empty())
        painter.fillRect(0, pinned.bottom, m_scene.size.width(), 1, theme.muted);
    if (m_scene.rows.rows().empty()) {
        painter.setPen(theme.muted);
        painter.setFont(Theme::font());
        painter.drawText(plot, Qt::AlignCenter,
                         QCoreApplication::translate("Timeline", "No track matches the filter."));
    }
    paintRuler(painter, ruler);
    painter.fillRect(m_scene.metrics.names, 0, 1, m_scene.size.height(), theme.hairline);

    painter.save();
    painter.setClipRect(QRect(QPoint(m_scene.metrics.names + 1, 0), m_scene.size));
    paintMarks(painter);
    paintRange(painter);
    painter.setClipRect(QRect(QPoint(m_scene.metrics.names + 1, m_scene.metrics.ruler), m_scene.size));
    paintSelection(painter);
    paintFlows(painter);
    painter.restore();
}

void ScenePainter::paintPane(QPainter& painter, const Pane& pane, const QRect& dirty)
{
    const auto isDirty = [&](int top, int height) {
        return top <= dirty.bottom() && top + height > dirty.top();
    };
    painter.save();
    painter.setClipRect(0, pane.top, m_scene.size.width(), pane.bottom - pane.top);
    for (const PlacedRow& placed : pane.rows) {
        if (isDirty(placed.top, placed.height))
            paintName(painter, placed, pane.top);
    }
    for (const Band& band : pane.bands) {
        if (isDirty(band.top, band.height))
            paintBand(painter, band);
    }
    for (CaptionBatch* batch : {&m_body, &m_small, &m_strong})
        batch->flush(painter, m_forFile);
    for (const Band& band : pane.bands) {
        if (m_scene.state.criticalPath() && isDirty(band.top, band.height))
            dimOffPath(painter, band);
    }
    painter.restore();
}

void ScenePainter::dimOffPath(QPainter& painter, const Band& band) const
{
    const ShownRank& shown = m_scene.rankOf(band);
    const auto& byTrack = m_scene.state.criticalPath()->byTrack;
    const auto own = byTrack.find({shown.number, band.track});
    const TimeSpan view = shown.toOwn(m_scene.state.view().span());
    std::span<const TimeSpan> spans =
        own == byTrack.end() ? std::span<const TimeSpan>() : own->second.spans();
    spans = spans.subspan(std::ranges::lower_bound(spans, view.begin, {}, &TimeSpan::end) - spans.begin());
    double left = m_scene.plot().left();
    const auto dimUntil = [&](double right) {
        if (right > left)
            painter.fillRect(QRectF(left, band.top, right - left, band.height),
                             translucent(backgroundOf(band.row), 210));
    };
    for (const TimeSpan span : spans) {
        if (span.begin > view.end)
            break;
        dimUntil(std::floor(m_scene.xOf(shown.toAxis(span.begin))));
        left = std::max(left, std::ceil(m_scene.xOf(shown.toAxis(span.end))));
    }
    dimUntil(m_scene.plot().right() + 1);
}

void ScenePainter::paintName(QPainter& painter, const PlacedRow& placed, int paneTop)
{
    const Theme& theme = Theme::current();
    const TrackRow& row = placed.row;
    const int lane = m_scene.metrics.lane;
    if (row.kind != RowKind::Track)
        painter.fillRect(0, placed.top, m_scene.size.width(), placed.height - 1, backgroundOf(row));

    // The name of a tall track stays in view for as long as the track does.
    const int top = std::min(std::max(placed.top, paneTop), placed.top + placed.height - lane - 6) + 3;
    const bool isSummary =
        row.kind == RowKind::Track && row.item == m_scene.state.ranks()[row.rank].outline->summary;
    const int level = row.kind == RowKind::Rank                                 ? 0
                      : row.kind == RowKind::Process || row.pinned || isSummary ? 1
                                                                                : 2;
    const QRectF chevron(6 + level * 8, top, lane, lane - 1);
    if (m_scene.canFold(row))
        paintChevron(painter, chevron, !row.collapsed,
                     row.kind == RowKind::Track ? Theme::mix(theme.canvas, theme.muted, 0.7) : theme.muted);
    QRectF box(chevron.right() + 2, top, m_scene.metrics.names - chevron.right() - 8, lane - 1);
    if (row.kind != RowKind::Track && !row.collapsed)
        box.setRight(m_scene.size.width());
    const QRgb color = (row.kind == RowKind::Track ? theme.muted : theme.text).rgb();
    QString title = m_scene.titleOf(row);
    // A tall track has room for a second line, and the telling part of a thread's name often comes last.
    if (m_scene.canFold(row) && placed.top + placed.height > top + 2 * lane &&
        m_body.widthOf(title) > box.width()) {
        const auto fitting = qsizetype(box.width() / m_body.widthOf(title) * double(title.size()));
        if (const qsizetype space = title.lastIndexOf(u' ', fitting - 1); space > 0) {
            m_body.add(box.translated(0, lane), title.mid(space + 1), color);
            title.truncate(space);
        }
    }
    (row.kind == RowKind::Rank ? m_strong : m_body).add(box, title, color);
}

void ScenePainter::layOut(const Band& band, const BandFrame& frame)
{
    const Theme& theme = Theme::current();
    const ShownRank& shown = m_scene.rankOf(band);
    const TimeSpan extent = shown.rank->summary().extent.value_or(TimeSpan());
    m_picture.bars.clear();
    m_picture.captions.clear();
    const Strip* strip = m_scene.stripOf(band);
    if (!strip)
        return;
    if (band.kind == BandKind::Activity) {
        layOutActivity(m_picture, *strip, frame, Theme::mix(theme.canvas, theme.muted, 0.65).rgb());
    } else if (band.kind == BandKind::Counter) {
        const bool isMemory = shown.track(band.track).category == "bytes";
        layOutCounter(m_picture, *strip, frame, extent.end,
                      (isMemory ? theme.fill(Meaning::Copy)
                                : Theme::mix(theme.fillOfName(shown.track(band.track).name), theme.text, 0.3))
                          .rgb());
    } else if (band.track == shown.outline->summary) {
        BandFrame onFree = frame;
        onFree.background = theme.fill(Meaning::Idle).rgb();
        const auto edgeOf = [&](Nanos time) {
            return std::clamp(
                int(frame.xOf(std::clamp(time, strip->buckets.span.begin, strip->buckets.span.end))), 0,
                frame.width);
        };
        m_picture.bars.push_back(
            {edgeOf(extent.begin), edgeOf(extent.end), 0, frame.height, onFree.background});
        layOutSlices(m_picture, *strip, onFree);
    } else {
        const auto layOutEvents = band.kind == BandKind::Instants ? layOutInstants : layOutSlices;
        Emphasis emphasis;
        if (const auto& search = m_scene.state.search()) {
            for (const Look& look : strip->looks)
                emphasis.dimmed.push_back(!search->passes(shown.number, look.label));
        }
        layOutEvents(m_picture, *strip, frame, emphasis);
        // Matches that share their pixel with a longer slice take longer to read.
        if (const Strip* matches = m_scene.matchesOf(band))
            layOutEvents(m_picture, *matches, frame, {.isOverlay = true});
    }
}

void ScenePainter::paintBand(QPainter& painter, const Band& band)
{
    BandFrame frame = m_scene.frameOf(band);
    frame.background = backgroundOf(band.row).rgb();
    frame.mutedText = Theme::current().muted.rgb();
    layOut(band, frame);
    const double scale = frame.scale;
    const QPointF corner(std::round(m_scene.plot().left() * scale) / scale,
                         std::round(band.top * scale) / scale);
    if (m_forFile || m_picture.bars.size() < 48) {
        for (const Bar& bar : m_picture.bars)
            painter.fillRect(QRectF(corner + QPointF(bar.left, bar.top) / scale,
                                    corner + QPointF(bar.right, bar.bottom) / scale),
                             QColor(bar.color));
    } else {
        copyBars(painter, frame, corner, band.row.kind != RowKind::Rank);
    }
    for (const BarCaption& caption : m_picture.captions) {
        m_small.add({corner.x() + caption.left / scale + kCaptionInset, corner.y(),
                     (caption.right - caption.left) / scale - kCaptionInset - 1, band.height - 1.0},
                    *caption.text, caption.color);
    }
    if (const Strip* strip = band.kind == BandKind::Counter ? m_scene.stripOf(band) : nullptr) {
        const QString peak = formatCounter(m_scene.rankOf(band).track(band.track), strip->high);
        const double width = m_small.widthOf(peak) + 4;
        const int lane = m_scene.metrics.lane;
        m_small.add(QRectF(m_scene.metrics.names - width - 4, band.top + lane, width, lane), peak,
                    Theme::current().muted.rgb());
    }
}

/// Filling thousands of narrow rectangles through QPainter would take several frames.
void ScenePainter::copyBars(QPainter& painter, const BandFrame& frame, QPointF corner, bool hasGrid)
{
    if (m_pixels.width() != frame.width || m_pixels.height() < frame.height)
        m_pixels = QImage(frame.width, frame.height, QImage::Format_RGB32);
    auto* pixels = reinterpret_cast<QRgb*>(m_pixels.bits());
    const std::ptrdiff_t width = frame.width;
    std::fill_n(pixels, width, frame.background);
    for (const int x : m_grid)
        pixels[x] = hasGrid ? m_gridColor : frame.background;
    auto bar = m_picture.bars.begin();
    for (; bar != m_picture.bars.end() && bar->top == 0 && bar->bottom == frame.height; ++bar)
        std::fill(pixels + bar->left, pixels + bar->right, bar->color);
    for (int y = 1; y < frame.height; ++y)
        std::memcpy(pixels + y * width, pixels, width * sizeof(QRgb));
    for (; bar != m_picture.bars.end(); ++bar) {
        for (int y = std::max(bar->top, 0); y < std::min(bar->bottom, frame.height); ++y)
            std::fill(pixels + y * width + bar->left, pixels + y * width + bar->right, bar->color);
    }
    painter.drawImage(QRectF(corner, QSizeF(frame.width, frame.height) / frame.scale), m_pixels,
                      QRectF(0, 0, frame.width, frame.height));
}

void ScenePainter::paintRuler(QPainter& painter, const Ruler& ruler)
{
    const Theme& theme = Theme::current();
    const int height = m_scene.metrics.ruler;
    painter.fillRect(0, 0, m_scene.size.width(), height, theme.canvas);
    painter.fillRect(0, height - 1, m_scene.size.width(), 1, theme.hairline);
    if (ruler.origin != 0)
        m_small.add(QRectF(14, 0, m_scene.metrics.names - 16, height),
                    formatExactTime(ruler.origin) + QStringLiteral(" +"), theme.muted.rgb());
    // Says whose tracks these are once the rank's heading has scrolled away.
    const std::vector<PlacedRow>& rows = m_scene.rows.pane(RowLayout::Scrolling).rows;
    if (m_scene.state.ranks().size() > 1 && !rows.empty() && rows.front().row.kind != RowKind::Rank) {
        const QString rank = m_scene.titleOf({RowKind::Rank, rows.front().row.rank});
        const double width = m_small.widthOf(rank) + 4;
        m_small.add(QRectF(m_scene.metrics.names - width - 4, 0, width, height), rank, theme.text.rgb());
    }
    for (const Ruler::Tick& tick : ruler.ticks) {
        const double x = std::floor(m_scene.xOf(tick.time));
        if (x < m_scene.plot().left())
            continue;
        painter.fillRect(QRectF(x, height - 7, 1, 6), theme.hairline);
        if (m_scene.size.width() - x > kTickSpacing ||
            x + 4 + m_small.widthOf(tick.text) < m_scene.size.width())
            m_small.add(QRectF(x + 4, 0, kTickSpacing, height), tick.text, theme.muted.rgb());
    }
    m_small.flush(painter, m_forFile);
}

void ScenePainter::paintSelection(QPainter& painter) const
{
    const TimelineState& state = m_scene.state;
    if (!state.selection())
        return;
    const SliceRef& ref = state.selection()->ref;
    const auto place =
        m_scene.rows.placeOf(state.indexOf(*state.rankNumbered(ref.rank)), ref.track, ref.lane);
    if (!place || !place->isOpen)
        return;
    const Pane& pane = m_scene.rows.pane(place->pane);
    if (place->top < pane.top - m_scene.metrics.lane || place->top > pane.bottom)
        return;
    QRectF box = m_scene.boxOf(*state.selectedSpan(), place->top);
    box.setLeft(std::max<double>(box.left(), m_scene.metrics.names + 1));
    if (box.width() <= 0)
        return;
    painter.save();
    painter.setClipRect(0, pane.top, m_scene.size.width(), pane.bottom - pane.top, Qt::IntersectClip);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(Theme::current().text, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(box.adjusted(-1, -1, 1, 1));
    painter.restore();
}

void ScenePainter::paintFlows(QPainter& painter) const
{
    const TimelineState& state = m_scene.state;
    if (!state.selection())
        return;
    const ShownRank& shown = *state.rankNumbered(state.selection()->ref.rank);
    const auto pointOf = [&](TrackId track, Nanos time,
                             const std::optional<SliceRef>& ref) -> std::optional<QPointF> {
        const auto place = m_scene.rows.placeOf(state.indexOf(shown), track, ref ? ref->lane : 0);
        if (!place)
            return std::nullopt;
        const Pane& pane = m_scene.rows.pane(place->pane);
        const double y = std::clamp<double>(double(place->top) + m_scene.metrics.lane / 2.0, pane.top - 4,
                                            pane.bottom + 4);
        return QPointF(m_scene.xOf(shown.toAxis(ref ? std::max(time, ref->slice.start) : time)), y);
    };
    const QColor color = Theme::current().text;
    painter.setRenderHint(QPainter::Antialiasing);
    for (const FlowLink& link : state.flows().links) {
        const auto from = pointOf(link.arrow.fromTrack, link.arrow.fromTime, link.from);
        const auto to = pointOf(link.arrow.toTrack, link.arrow.toTime, link.to);
        if (!from || !to || std::max(from->x(), to->x()) < m_scene.metrics.names ||
            std::min(from->x(), to->x()) > m_scene.size.width())
            continue;
        const QPointF pull(std::clamp(std::abs(to->x() - from->x()) / 2, 24.0, 120.0), 0);
        QPainterPath curve(*from);
        curve.cubicTo(*from + pull, *to - pull, *to - QPointF(5, 0));
        painter.strokePath(curve, QPen(color, 0));
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.drawEllipse(*from, 2, 2);
        painter.drawPolygon(QPolygonF({*to, *to + QPointF(-7, -3.5), *to + QPointF(-7, 3.5)}));
    }
}

double ScenePainter::columnOf(Nanos time) const
{
    return std::max<double>(std::floor(m_scene.xOf(time)), m_scene.metrics.names);
}

void ScenePainter::paintRange(QPainter& painter)
{
    const auto& range = m_scene.state.range();
    if (!range)
        return;
    const Theme& theme = Theme::current();
    const int ruler = m_scene.metrics.ruler;
    const double left = columnOf(range->span.begin);
    const double right = columnOf(range->span.end);
    double top = ruler;
    double bottom = m_scene.size.height();
    if (!range->rows.empty()) {
        const auto first = m_scene.rows.indexOf(range->rows.front());
        const auto last = m_scene.rows.indexOf(range->rows.back());
        const double highest = range->rows.front().pinned ? top : m_scene.rows.pane(RowLayout::Scrolling).top;
        top = first ? std::clamp(double(m_scene.rows.topOf(*first)), highest, bottom) : top;
        bottom = last ? std::clamp(double(m_scene.rows.bottomOf(*last)), top, bottom) : bottom;
    }
    painter.fillRect(QRectF(left, top, right - left, bottom - top), translucent(theme.link, 32));
    for (const double x : {left, right})
        painter.fillRect(QRectF(x, 0, 1, m_scene.size.height()), theme.link);

    const double visibleRight = std::min<double>(right, m_scene.size.width());
    if (right == m_scene.metrics.names || left > visibleRight)
        return;
    painter.fillRect(QRectF(left + 1, 0, right - left - 1, ruler - 1), theme.selection);
    const QString length = formatExactTime(clampedDifference(range->span.end, range->span.begin));
    const double width = m_strong.widthOf(length) + 12;
    double x = (left + visibleRight - width) / 2;
    if (width > visibleRight - left)
        x = right + width < m_scene.size.width() ? right + 1 : left - width;
    painter.fillRect(QRectF(x, 0, width, ruler - 1), theme.selection);
    m_strong.add(QRectF(x + 6, 0, width, ruler), length, theme.text.rgb());
    m_strong.flush(painter, m_forFile);
}

void ScenePainter::paintMarks(QPainter& painter)
{
    const Theme& theme = Theme::current();
    for (const MarkFlag& flag : m_scene.markFlags()) {
        const double left = columnOf(flag.span.begin);
        const double right = columnOf(flag.span.end);
        for (const double x : {left, right})
            painter.fillRect(QRectF(x, flag.box.bottom(), 1, m_scene.size.height()),
                             translucent(theme.text, 110));
        painter.fillRect(QRectF(left, flag.box.bottom() - 2, right - left + 1, 2), theme.text);
        painter.fillRect(flag.box, theme.text);
        m_small.add(flag.box.adjusted(5, 0, -2, 0), flag.mark->note.simplified(), theme.canvas.rgb());
        m_small.flush(painter, m_forFile);
    }
}

} // namespace stepscope
