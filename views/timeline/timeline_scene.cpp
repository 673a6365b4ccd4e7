#include "views/timeline/timeline_scene.h"

#include "model/core/quantities.h"
#include "views/look/widgets.h"

#include <QCoreApplication>
#include <QFontMetricsF>

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

constexpr double kHitReach = 3;
constexpr double kSnapReach = 6;
constexpr double kWidestFlag = 180;

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Timeline)
};

} // namespace

TimelineScene::TimelineScene(const TimelineState& timeline, const QFont& font, QObject* owner,
                             const std::function<void()>& arrived)
    : state(timeline), metrics(font), m_strips(owner, JobRunner::Pool::Viewport, arrived),
      m_matches(owner, JobRunner::Pool::Reports, arrived)
{
}

void TimelineScene::update(Aspects aspects)
{
    if (aspects.testFlag(Aspect::Rows))
        rows.setRows(state.rows(), state.ranks());
    if (aspects.testFlag(Aspect::Ranks) && m_strips.hasFailed())
        m_strips.reset();
    if (aspects.testFlag(Aspect::Search))
        m_matches.reset(state.search());
    if (aspects.testAnyFlags(Aspect::Rows | Aspect::View | Aspect::Search))
        requestStrips();
}

void TimelineScene::resize(QSize newSize, double newScale)
{
    size = newSize;
    scale = newScale;
    rows.setHeight(size.height());
    requestStrips();
}

void TimelineScene::scrollTo(RowLayout::PaneIndex pane, qint64 offset)
{
    rows.scrollTo(pane, offset);
    requestStrips();
}

void TimelineScene::discardStrips()
{
    m_strips.reset();
    m_matches.reset(state.search());
    requestStrips();
}

void TimelineScene::requestStrips()
{
    std::vector<StripCache::Need> needs;
    std::vector<StripCache::Need> searched;
    for (const auto pane : {RowLayout::Pinned, RowLayout::Scrolling}) {
        for (const Band& band : rows.pane(pane).bands) {
            const ShownRank& shown = rankOf(band);
            needs.push_back({shown, band});
            const bool hasEvents = band.kind == BandKind::Slices || band.kind == BandKind::Instants;
            if (state.search() && hasEvents && band.track != shown.outline->summary)
                searched.push_back(needs.back());
        }
    }
    const int pixels = int(std::lround(plot().width() * scale));
    m_strips.request(std::move(needs), state.view(), pixels);
    m_matches.request(std::move(searched), state.view(), pixels);
}

double TimelineScene::xOf(Nanos time) const
{
    return plot().left() + std::clamp(state.view().shareOf(time), -2.0, 3.0) * plot().width();
}

BandFrame TimelineScene::frameOf(const Band& band) const
{
    Viewport view = state.view();
    view.begin = rankOf(band).toOwn(view.begin);
    return {view, int(std::lround(plot().width() * scale)), int(std::lround((band.height - 1) * scale)),
            scale};
}

QRectF TimelineScene::boxOf(TimeSpan span, qint64 top) const
{
    const double left = std::floor(xOf(span.begin));
    return {left, double(top), std::max(1.0, std::floor(xOf(span.end)) - left - 1), metrics.lane - 1.0};
}

std::optional<TimelineScene::Hit> TimelineScene::hitAt(QPointF point) const
{
    const Band* band = point.x() >= metrics.names ? rows.bandAt(int(point.y())) : nullptr;
    if (!band)
        return std::nullopt;
    for (const Strip* strip : {matchesOf(*band), stripOf(*band)}) {
        if (const Piece* piece =
                strip ? pieceAt(*strip, frameOf(*band), deviceX(point.x()), kHitReach * scale) : nullptr)
            return Hit{*band, *piece, strip->looks[piece->look].label,
                       boxOf(rankOf(*band).toAxis({piece->start, piece->end}), band->top)};
    }
    return std::nullopt;
}

Nanos TimelineScene::snappedTimeAt(QPointF point) const
{
    std::optional<Nanos> snapped;
    double least = kSnapReach;
    const auto tryBand = [&](const Band& band, double narrowest) {
        const Strip* strip = stripOf(band);
        if (!strip)
            return;
        const ShownRank& shown = rankOf(band);
        const TimeSpan near{state.view().timeAt(shareAt(point.x() - kSnapReach)),
                            state.view().timeAt(shareAt(point.x() + kSnapReach))};
        for (const Piece& piece : strip->piecesIn(shown.toOwn(near))) {
            const TimeSpan span = shown.toAxis({piece.start, piece.end});
            for (const Nanos edge : {span.begin, span.end}) {
                const double distance = std::abs(xOf(edge) - point.x());
                if (distance < least && xOf(span.end) - xOf(span.begin) >= narrowest) {
                    least = distance;
                    snapped = edge;
                }
            }
        }
    };
    // The lane under the pointer comes first. In others, only slices whose edges can be seen count.
    if (const Band* band = rows.bandAt(int(point.y())))
        tryBand(*band, 0);
    if (snapped)
        return *snapped;
    for (const auto pane : {RowLayout::Pinned, RowLayout::Scrolling}) {
        for (const Band& band : rows.pane(pane).bands)
            tryBand(band, kSnapReach);
    }
    return snapped.value_or(state.view().timeAt(shareAt(point.x())));
}

std::vector<MarkFlag> TimelineScene::markFlags() const
{
    std::vector<MarkFlag> flags;
    const QFontMetricsF font(Theme::font(TextStyle::Small));
    for (std::uint32_t rank = 0; rank < state.ranks().size(); ++rank) {
        for (const Mark& mark : state.notebook(rank).marks) {
            const TimeSpan span = state.ranks()[rank].toAxis(mark.span);
            if (span.end < state.view().begin || span.begin > state.view().span().end)
                continue;
            const double width = std::min(kWidestFlag, font.horizontalAdvance(mark.note.left(80)) + 12);
            const double left = std::clamp<double>(std::floor(xOf(span.begin)), plot().left(),
                                                   std::max<double>(plot().left(), size.width() - width));
            flags.push_back({rank, &mark, span, {left, 4, width, metrics.ruler - 8.0}});
        }
    }
    return flags;
}

std::optional<MarkFlag> TimelineScene::flagAt(QPointF point) const
{
    std::optional<MarkFlag> topmost;
    if (point.y() >= metrics.ruler)
        return topmost;
    for (const MarkFlag& flag : markFlags()) {
        if (flag.box.contains(point))
            topmost = flag;
    }
    return topmost;
}

bool TimelineScene::canFold(const TrackRow& row) const
{
    return row.kind != RowKind::Track || state.ranks()[row.rank].track(row.item).lanes.size() > 1;
}

QString TimelineScene::titleOf(const TrackRow& row) const
{
    const ShownRank& shown = state.ranks()[row.rank];
    QString title = stepscope::titleOf(shown, row);
    if (row.pinned && state.ranks().size() > 1)
        title = shown.title() + QStringLiteral(" · ") + title;
    if (!row.collapsed || row.kind == RowKind::Rank)
        return title;
    if (row.kind == RowKind::Process)
        return Text::tr("%1 (%Ln tracks)", nullptr, int(shown.outline->groups[row.item].tracks.size()))
            .arg(title);
    return Text::tr("%1 (%Ln lanes)", nullptr, int(shown.track(row.item).lanes.size())).arg(title);
}

QString TimelineScene::bandToolTip(const Band& band, QPointF point) const
{
    const Strip* strip = stripOf(band);
    if (!strip || band.kind == BandKind::Activity)
        return {};
    const ShownRank& shown = rankOf(band);
    const Track& track = shown.track(band.track);
    if (band.kind == BandKind::Counter) {
        const SampleGroup* group = strip->sampleAt(shown.toOwn(state.view().timeAt(shareAt(point.x()))));
        if (!group || std::isnan(group->last))
            return {};
        const bool isCrowded = group->min != group->max && point.x() - xOf(shown.toAxis(group->finish)) <= 1;
        return plainToolTip(shown.outline->entries[band.track].title,
                            isCrowded
                                ? Text::tr("From %1 to %2")
                                      .arg(formatCounter(track, group->min), formatCounter(track, group->max))
                                : formatCounter(track, group->last));
    }
    const auto hit = hitAt(point);
    if (!hit)
        return track.kind == TrackKind::Summary
                   ? plainToolTip(Text::tr("Free"), Text::tr("No computing and no communication."))
                   : QString();
    const QString name = shownName(track, strip->labels->at(hit->label));
    const QString start = formatExactTime(shown.toAxis(hit->piece.start));
    if (hit->piece.count > 1 && track.kind == TrackKind::Summary)
        return plainToolTip(name, Text::tr("%1 in %Ln parts, from %2", nullptr, int(hit->piece.count))
                                      .arg(formatDuration(hit->piece.busy), start));
    if (hit->piece.count > 1)
        return plainToolTip(name, Text::tr("Among %Ln events here. Zoom in to tell them apart.", nullptr,
                                           int(hit->piece.count)));
    if (band.kind == BandKind::Instants)
        return plainToolTip(name, Text::tr("At %1").arg(start));
    return plainToolTip(name, Text::tr("%1, from %2").arg(formatDuration(hit->piece.busy), start));
}

QString TimelineScene::toolTipAt(QPointF point) const
{
    if (const auto flag = flagAt(point))
        return plainToolTip(flag->mark->note);
    if (point.x() < metrics.names) {
        const PlacedRow* row = rows.rowAt(int(point.y()));
        return row ? plainToolTip(titleOf(row->row)) : QString();
    }
    const Band* band = rows.bandAt(int(point.y()));
    return band ? bandToolTip(*band, point) : QString();
}

} // namespace stepscope
