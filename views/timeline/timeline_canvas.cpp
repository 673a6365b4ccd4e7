#include "views/timeline/timeline_canvas.h"

#include "model/core/quantities.h"
#include "model/timeline/slice_lookup.h"
#include "views/look/accessible_picture.h"
#include "views/look/theme.h"

#include <stepscope/recorder.h>

#include <QPaintEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>
#include <map>

namespace stepscope {
namespace {

constexpr double kZoomPerSecond = 0.04;
constexpr double kPanPerSecond = 1.2; // Lengths of the view.
constexpr double kTapSeconds = 0.07;  // What a key does before it counts as held.

bool isHeldKey(const QKeyEvent& event)
{
    const int key = event.key();
    return (event.modifiers() & ~Qt::ShiftModifier) == Qt::NoModifier &&
           (key == Qt::Key_W || key == Qt::Key_A || key == Qt::Key_S || key == Qt::Key_D);
}

/// A scroll bar counts in ints, which a million lanes on many ranks exceed.
qint64 scrollUnit(const RowLayout& rows)
{
    return 1 + (rows.mostOffset(RowLayout::Scrolling) >> 30);
}

} // namespace

TimelineCanvas::TimelineCanvas(TimelineState& state, QWidget* parent)
    : QWidget(parent), m_state(state), m_scene(state, Theme::font(), this, [this] { update(); }),
      m_painter(m_scene), m_scrollBar(new QScrollBar(Qt::Vertical, this))
{
    setObjectName(QStringLiteral("timeline-canvas"));
    makeAccessiblePicture(*this, tr("Timeline"), QAccessible::Canvas);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setMinimumSize(m_scene.metrics.names + 120, 6 * m_scene.metrics.lane);
    m_scrollBar->setCursor(Qt::ArrowCursor);

    connect(&state, &TimelineState::changed, this, &TimelineCanvas::follow);
    connect(&state, &TimelineState::selectionSought, this, &TimelineCanvas::scrollToSelection);
    connect(m_scrollBar, &QScrollBar::valueChanged, this,
            [this](int value) { scrollTo(RowLayout::Scrolling, value * scrollUnit(m_scene.rows)); });
    m_keyTimer.setTimerType(Qt::PreciseTimer);
    m_keyTimer.setInterval(16);
    connect(&m_keyTimer, &QTimer::timeout, this,
            [this] { applyHeldKeys(std::min(0.1, double(m_sinceKeyStep.restart()) / 1000)); });
}

void TimelineCanvas::follow(Aspects aspects)
{
    m_scene.update(aspects);
    if (aspects.testFlag(Aspect::Ranks)) {
        m_drag.reset();
        m_menuRow.reset();
    }
    if (aspects.testFlag(Aspect::Rows))
        syncScrollBar();
    if (aspects.testAnyFlags(Aspect::Rows | Aspect::View)) {
        m_hovered = {};
        QToolTip::hideText();
    }
    if (aspects.testFlag(Aspect::Selection)) {
        QString description;
        if (const auto& selected = m_state.selection()) {
            const ShownRank& shown = *m_state.rankNumbered(selected->ref.rank);
            description = tr("%1, lasting %2, on %3")
                              .arg(shownName(shown.track(selected->ref.track), selected->label),
                                   formatDuration(selected->ref.slice.duration),
                                   shown.outline->entries[selected->ref.track].title);
        }
        setAccessibleDescription(description);
    }
    update();
}

void TimelineCanvas::syncScrollBar()
{
    const Pane& pane = m_scene.rows.pane(RowLayout::Scrolling);
    const qint64 unit = scrollUnit(m_scene.rows);
    const QSignalBlocker blocker(m_scrollBar);
    m_scrollBar->setRange(0, int(m_scene.rows.mostOffset(RowLayout::Scrolling) / unit));
    m_scrollBar->setPageStep(pane.bottom - pane.top);
    m_scrollBar->setSingleStep(m_scene.metrics.lane);
    m_scrollBar->setValue(int(m_scene.rows.offset(RowLayout::Scrolling) / unit));
    m_scrollBar->setGeometry(width() - m_scene.metrics.margin, pane.top, m_scene.metrics.margin,
                             pane.bottom - pane.top);
    m_scrollBar->setVisible(m_scrollBar->maximum() > 0);
}

void TimelineCanvas::scrollTo(RowLayout::PaneIndex pane, qint64 offset)
{
    m_scene.scrollTo(pane, offset);
    m_hovered = {};
    syncScrollBar();
    update();
}

void TimelineCanvas::scrollToSelection()
{
    if (!m_state.selection())
        return;
    const SliceRef& ref = m_state.selection()->ref;
    const auto place =
        m_scene.rows.placeOf(m_state.indexOf(*m_state.rankNumbered(ref.rank)), ref.track, ref.lane);
    if (!place)
        return;
    const Pane& pane = m_scene.rows.pane(place->pane);
    if (place->top < pane.top || place->top + m_scene.metrics.lane > pane.bottom)
        scrollTo(place->pane, m_scene.rows.offset(place->pane) + place->top - (pane.top + pane.bottom) / 2);
}

void TimelineCanvas::scrollToRank(int number)
{
    const RowLayout& rows = m_scene.rows;
    const ShownRank* shown = m_state.rankNumbered(number);
    if (const auto heading = shown ? rows.indexOf({RowKind::Rank, m_state.indexOf(*shown)}) : std::nullopt)
        scrollTo(RowLayout::Scrolling, rows.offset(RowLayout::Scrolling) + rows.topOf(*heading) -
                                           rows.pane(RowLayout::Scrolling).top);
}

void TimelineCanvas::paintEvent(QPaintEvent* event)
{
    STEPSCOPE_TASK("paint timeline");
    if (m_scene.scale != devicePixelRatioF())
        m_scene.resize(size(), devicePixelRatioF());
    QPainter painter(this);
    m_painter.paint(painter, event->rect(), false);
    const Theme& theme = Theme::current();
    if (hasFocus())
        painter.fillRect(0, m_scene.metrics.ruler - 1, width(), 1, theme.link);
    if (m_drag && m_drag->target) {
        const PlacedRow& target = *m_drag->target;
        painter.fillRect(0, target.top + (target.top > m_drag->start.y() ? target.height : 0) - 1, width(), 2,
                         theme.link);
    }
    if (!m_hovered.isNull()) {
        painter.setClipRect(QRect(QPoint(m_scene.metrics.names + 1, m_scene.metrics.ruler), size()));
        painter.setPen(theme.text);
        painter.drawRect(m_hovered.adjusted(-1, -1, 0, 0));
    }
}

void TimelineCanvas::paintForFile(QPainter& painter)
{
    m_painter.paint(painter, rect(), true);
}

void TimelineCanvas::resizeEvent(QResizeEvent* /*event*/)
{
    m_scene.resize(size(), devicePixelRatioF());
    syncScrollBar();
}

void TimelineCanvas::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        m_scene.discardStrips();
}

bool TimelineCanvas::event(QEvent* event)
{
    switch (event->type()) {
    case QEvent::ShortcutOverride: // The menu lists these keys, but a shortcut cannot be held.
        if (isHeldKey(*static_cast<QKeyEvent*>(event))) {
            event->accept();
            return true;
        }
        break;
    case QEvent::NativeGesture:
        if (const auto* gesture = static_cast<QNativeGestureEvent*>(event);
            gesture->gestureType() == Qt::ZoomNativeGesture) {
            m_pointer = gesture->position();
            zoom(std::exp(-gesture->value()));
            return true;
        }
        break;
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), m_scene.toolTipAt(help->pos()), this);
        return true;
    }
    case QEvent::Leave:
        hover(std::nullopt);
        break;
    case QEvent::FocusOut:
        m_heldKeys.clear();
        m_keyTimer.stop();
        break;
    default:
        break;
    }
    return QWidget::event(event);
}

double TimelineCanvas::focusShare() const
{
    if (m_pointer)
        return std::clamp(m_scene.shareAt(m_pointer->x()), 0.0, 1.0);
    if (const auto span = m_state.selectedSpan()) {
        const double middle = (m_state.view().shareOf(span->begin) + m_state.view().shareOf(span->end)) / 2;
        if (middle >= 0 && middle <= 1)
            return middle;
    }
    return 0.5;
}

Nanos TimelineCanvas::focusTime() const
{
    return m_state.view().timeAt(focusShare());
}

void TimelineCanvas::zoom(double factor)
{
    m_state.moveView(m_state.view().zoomed(factor, focusShare(), m_state.bounds()));
}

std::optional<TrackRow> TimelineCanvas::currentRow() const
{
    if (m_menuRow)
        return m_menuRow;
    if (const PlacedRow* placed = m_pointer ? m_scene.rows.rowAt(int(m_pointer->y())) : nullptr)
        return placed->row;
    if (const auto& selected = m_state.selection()) {
        if (const auto index = m_scene.rows.indexOf(
                {RowKind::Track, m_state.indexOf(*m_state.rankNumbered(selected->ref.rank)),
                 selected->ref.track}))
            return m_scene.rows.rows()[*index];
    }
    return std::nullopt;
}

void TimelineCanvas::moveSelection(bool upwards)
{
    std::vector<std::pair<ShownRank, TrackId>> tracks;
    std::optional<std::size_t> firstInView;
    for (const TrackRow& row : m_scene.rows.rows()) {
        const ShownRank& shown = m_state.ranks()[row.rank];
        if (row.kind != RowKind::Track || row.collapsed || shown.track(row.item).kind == TrackKind::Counter)
            continue;
        if (!firstInView &&
            m_scene.rows.bottomOf(std::size_t(&row - m_scene.rows.rows().data())) > m_scene.metrics.ruler)
            firstInView = tracks.size();
        tracks.emplace_back(shown, row.item);
    }
    if (!firstInView)
        return;
    const auto lookup = [tracks, first = *firstInView, middle = m_state.view().timeAt(0.5),
                         upwards](const ShownRank* rank, const std::optional<SliceRef>& current,
                                  const std::stop_token&) -> std::optional<SliceRef> {
        auto track = std::ranges::find_if(tracks, [&](const auto& each) {
            return current && each.first.number == current->rank && each.second == current->track;
        });
        if (track == tracks.end())
            return nearestInLane(tracks[first].first, tracks[first].second, 0,
                                 tracks[first].first.toOwn(middle));
        const auto lanesOf = [&] { return std::uint32_t(track->first.track(track->second).lanes.size()); };
        std::uint32_t lane = upwards ? current->lane - 1 : current->lane + 1;
        if (lane >= lanesOf()) {
            if (track == (upwards ? tracks.begin() : tracks.end() - 1))
                return std::nullopt;
            track += upwards ? -1 : 1;
            lane = upwards ? lanesOf() - 1 : 0;
        }
        const Nanos time = rank->toAxis(current->slice.start + current->slice.duration / 2);
        return nearestInLane(track->first, track->second, lane, track->first.toOwn(time));
    };
    m_state.select(lookup, TimelineState::Follow::Pan);
}

void TimelineCanvas::applyHeldKeys(double seconds)
{
    const auto direction = [this](int less, int more) {
        return int(m_heldKeys.contains(more)) - int(m_heldKeys.contains(less));
    };
    if (const int inwards = direction(Qt::Key_S, Qt::Key_W); inwards != 0)
        zoom(std::pow(kZoomPerSecond, inwards * seconds));
    if (const int rightwards = direction(Qt::Key_A, Qt::Key_D); rightwards != 0)
        m_state.moveView(m_state.view().panned(rightwards * kPanPerSecond * seconds));
}

void TimelineCanvas::keyPressEvent(QKeyEvent* event)
{
    if (isHeldKey(*event)) {
        if (m_heldKeys.insert(event->key()).second) {
            applyHeldKeys(kTapSeconds);
            m_sinceKeyStep.start();
            m_keyTimer.start();
        }
        return;
    }
    const std::map<int, QAbstractSlider::SliderAction> scrolls{
        {Qt::Key_PageUp, QAbstractSlider::SliderPageStepSub},
        {Qt::Key_PageDown, QAbstractSlider::SliderPageStepAdd},
        {Qt::Key_Home, QAbstractSlider::SliderToMinimum},
        {Qt::Key_End, QAbstractSlider::SliderToMaximum}};
    if (const auto scroll = scrolls.find(event->key()); scroll != scrolls.end())
        m_scrollBar->triggerAction(scroll->second);
    else
        QWidget::keyPressEvent(event);
}

void TimelineCanvas::keyReleaseEvent(QKeyEvent* event)
{
    if (!event->isAutoRepeat())
        m_heldKeys.erase(event->key());
    if (m_heldKeys.empty())
        m_keyTimer.stop();
}

} // namespace stepscope
