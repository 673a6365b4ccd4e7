#include "views/timeline/step_strip.h"

#include "model/core/quantities.h"
#include "model/rank/steps/step_times.h"
#include "views/look/widgets.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <cmath>
#include <map>

namespace stepscope {
namespace {

constexpr int kStripPadding = 8;

} // namespace

StepStrip::StepStrip(TimelineState& state, QWidget* parent)
    : QWidget(parent), m_state(state), m_metrics(Theme::font())
{
    setObjectName(QStringLiteral("timeline-steps"));
    setAccessibleName(tr("Steps"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFixedHeight(2 * m_metrics.lane + 2 * kStripPadding - 2);
    connect(&state, &TimelineState::changed, this, [this](Aspects aspects) {
        if (aspects.testFlag(Aspect::Ranks))
            gatherSteps();
        if (aspects.testFlag(Aspect::View))
            update();
    });
}

void StepStrip::gatherSteps()
{
    std::map<StepNumber, StepBar> steps;
    m_longest = 1;
    for (const ShownRank& shown : m_state.ranks()) {
        for (const Step& step : shown.rank->summary().steps) {
            const auto own = spanOf(step);
            if (!own)
                continue;
            const TimeSpan span = shown.toAxis(*own);
            StepBar& bar = steps.try_emplace(step.number, StepBar{step.number, span}).first->second;

            bar.span = bar.span.hull(span);
        }
    }
    m_bars.clear();
    std::vector<const Rank*> ranks;
    for (const ShownRank& shown : m_state.ranks())
        ranks.push_back(shown.rank.get());
    for (auto& [number, bar] : steps) {
        bar.length = meanStepOf(ranks, number).time;
        m_longest = std::max(m_longest, bar.length);
        m_bars.push_back(bar);
    }
    std::ranges::stable_sort(m_bars, {}, [](const StepBar& bar) { return bar.span.begin; });
    layOut();
}

void StepStrip::layOut()
{
    m_columns.clear();
    const int floor = height() - (hasSteps() ? kStripPadding : 2 * kStripPadding);
    for (auto bar = m_bars.begin(); bar != m_bars.end();) {
        const int left = int(xOf(bar->span.begin));
        auto tallest = bar;
        for (; bar != m_bars.end() && int(xOf(bar->span.begin)) == left; ++bar)
            tallest = bar->length > tallest->length ? bar : tallest;
        const Nanos end =
            std::min(std::prev(bar)->span.end, bar == m_bars.end() ? kLatestTime : bar->span.begin);
        const int room = int(xOf(end)) - left;
        const int gap = room > 6 ? 2 : room > 2 ? 1 : 0;
        const int tall =
            hasSteps()
                ? std::max(2, int(double(tallest->length) / double(m_longest) * (floor - kStripPadding)))
                : m_metrics.lane;
        m_columns.push_back({&*tallest, end, {left, floor - tall, std::max(1, room - gap), tall}});
    }
}

void StepStrip::resizeEvent(QResizeEvent* /*event*/)
{
    layOut();
}

const StepStrip::StepBar* StepStrip::barAt(Nanos time) const
{
    if (m_bars.empty())
        return nullptr;
    const auto after =
        std::ranges::upper_bound(m_bars, time, {}, [](const StepBar& bar) { return bar.span.begin; });
    return &*(after == m_bars.begin() ? after : std::prev(after));
}

std::optional<TimeSpan> StepStrip::spanOfStep(StepNumber number) const
{
    const auto bar = std::ranges::find(m_bars, number, &StepBar::number);
    return bar == m_bars.end() ? std::nullopt : std::optional(bar->span);
}

std::optional<StepNumber> StepStrip::stepAt(Nanos time) const
{
    const StepBar* bar = barAt(time);
    return bar ? std::optional(bar->number) : std::nullopt;
}

void StepStrip::goToNeighbour(bool backwards)
{
    if (m_bars.empty())
        return;
    const Viewport& view = m_state.view();
    auto shown = std::ranges::find(m_bars, view, [this](const StepBar& bar) {
        return Viewport::around(bar.span, kStepShare).within(m_state.bounds());
    });
    if (shown == m_bars.end())
        shown = m_bars.begin() + (barAt(view.timeAt(0.5)) - m_bars.data());
    const std::ptrdiff_t index =
        std::clamp<std::ptrdiff_t>(shown - m_bars.begin() + (backwards ? -1 : 1), 0, std::ssize(m_bars) - 1);
    m_state.jumpTo(Viewport::around(m_bars[index].span, kStepShare));
}

double StepStrip::xOf(Nanos time) const
{
    const QRect plot = m_metrics.plotIn(size());
    return plot.left() +
           std::clamp(Viewport::of(m_state.axis().extent).shareOf(time), 0.0, 1.0) * plot.width();
}

Nanos StepStrip::timeAt(double x) const
{
    const QRect plot = m_metrics.plotIn(size());
    return Viewport::of(m_state.axis().extent).timeAt((x - plot.left()) / plot.width());
}

void StepStrip::paint(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    painter.fillRect(rect(), theme.canvas);
    painter.fillRect(0, height() - 1, width(), 1, theme.hairline);
    painter.fillRect(m_metrics.names, 0, 1, height(), theme.hairline);

    painter.setPen(theme.muted);
    painter.setFont(Theme::font());
    painter.drawText(QRect(14, 0, m_metrics.names - 14, height()), Qt::AlignVCenter,
                     hasSteps() ? tr("Steps") : tr("Whole capture"));

    const TimeSpan view = m_state.view().span();
    const bool showsAll = m_state.showsAll();
    const QColor plain = Theme::mix(theme.canvas, theme.muted, 0.45);
    painter.setFont(Theme::font(TextStyle::Small));
    for (const auto& [tallest, end, box] : m_columns) {
        const Nanos slack = Nanos(m_state.view().length / 20);
        const bool isInView = hasSteps() && !showsAll &&
                              reachesInto({tallest->span.begin, end}, {view.begin + slack, view.end - slack});
        const QColor fill = isInView ? theme.fill(Meaning::Compute) : plain;
        painter.fillRect(box, fill);
        if (hasSteps() && box.width() > 40 && box.height() >= m_metrics.lane - 4) {
            const QString number = QString::number(tallest->number);
            painter.setPen(Theme::labelOn(fill));
            painter.drawText(
                box.adjusted(8, 0, 0, 0), Qt::AlignVCenter,
                box.width() > 150 ? tr("Step %1 · %2").arg(number, formatDuration(tallest->length)) : number);
        }
    }
    if (showsAll)
        return;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.text);
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(QRectF(QPointF(std::floor(xOf(view.begin)) - 1.5, 4.5),
                                   QPointF(std::floor(xOf(view.end)) + 1.5, height() - 4.5)),
                            3, 3);
    painter.restore();
}

void StepStrip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paint(painter);
}

void StepStrip::mousePressEvent(QMouseEvent* event)
{
    m_pressedAt = event->position().x();
    m_dragged.reset();
}

void StepStrip::mouseMoveEvent(QMouseEvent* event)
{
    const double x = event->position().x();
    if (!m_dragged && (std::abs(x - m_pressedAt) < 4 || m_pressedAt < m_metrics.names))
        return;
    const Viewport& view = m_state.view();
    if (!m_dragged) {
        const double share = view.shareOf(timeAt(m_pressedAt));
        m_dragged = share >= 0 && share <= 1 ? view : view.panned(share - 0.5);
    }
    const Nanos from = timeAt(m_pressedAt);
    const Nanos to = timeAt(x);
    // A frame around everything cannot move, so the drag draws a new one.
    if (encloses(m_dragged->span(), m_state.axis().extent))
        m_state.moveView(Viewport::of({std::min(from, to), std::max(from, to)}));
    else
        m_state.moveView(m_dragged->panned(double(clampedDifference(to, from)) / m_dragged->length));
}

void StepStrip::mouseReleaseEvent(QMouseEvent* event)
{
    if (m_dragged || event->button() != Qt::LeftButton || m_pressedAt < m_metrics.names)
        return;
    const Nanos time = timeAt(m_pressedAt);
    if (const StepBar* bar = barAt(time); bar && bar->number != kNoStep && bar->span.contains(time))
        m_state.jumpTo(Viewport::around(bar->span, kStepShare));
    else
        m_state.jumpTo(m_state.view().panned(m_state.view().shareOf(time) - 0.5));
}

bool StepStrip::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Nanos time = timeAt(help->pos().x());
    const StepBar* bar = barAt(time);
    const bool isOnStep = bar && bar->number != kNoStep && bar->span.contains(time);
    QToolTip::showText(help->globalPos(),
                       isOnStep ? plainToolTip(tr("Step %1").arg(bar->number), formatDuration(bar->length))
                                : QString(),
                       this);
    return true;
}

} // namespace stepscope
