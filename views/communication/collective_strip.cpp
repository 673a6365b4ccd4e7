#include "views/communication/collective_strip.h"

#include "model/core/quantities.h"
#include "views/charts/chart_scale.h"
#include "views/look/accessible_picture.h"
#include "views/look/theme.h"
#include "views/look/widgets.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

constexpr int kGap = 8;
constexpr std::size_t kMostRows = 16;
constexpr std::size_t kRowsBesideBand = 6;
constexpr int kRowsOfBand = 4;

int laneHeight()
{
    return QFontMetrics(Theme::font()).height() + kGap / 2;
}

int labelWidth()
{
    return QFontMetrics(Theme::font()).averageCharWidth() * 15;
}

} // namespace

QColor waitingColor()
{
    const Theme& theme = Theme::current();
    return Theme::mix(theme.canvas, theme.fill(Meaning::Communication), 0.35);
}

CollectiveStrip::CollectiveStrip(QWidget* parent) : QWidget(parent)
{
    setObjectName(QStringLiteral("collective-strip"));
    makeAccessiblePicture(*this, tr("The collective on all its ranks"));
}

void CollectiveStrip::setCollective(std::shared_ptr<const Collectives> all, const Collective* collective)
{
    m_all = std::move(all);
    m_collective = collective;
    m_rows.clear();
    update();
    if (!collective)
        return;
    const std::span<const Participant> members = m_all->membersOf(*collective);
    const bool hasStarts = std::ranges::none_of(
        members, [](const Participant& each) { return each.operation->start == kNoTime; });
    for (const Participant& member : members)
        m_rows.push_back({&member, hasStarts ? m_all->alignedStart(member) : -member.operation->duration});
    m_banded = m_rows.size() > kMostRows ? m_rows.size() - kRowsBesideBand : 0;
    if (m_banded > 0)
        std::ranges::stable_sort(m_rows, {}, &Row::start);
    const Nanos first = std::ranges::min(m_rows, {}, &Row::start).start;
    m_length = 1;
    double top = 0;
    for (Row& row : m_rows) {
        row.start -= first;
        m_length = std::max(m_length, row.start + row.member->operation->duration);
        row.top = top;
        row.height =
            &row < &m_rows[m_banded] ? double(kRowsOfBand * laneHeight()) / double(m_banded) : laneHeight();
        top += row.height;
    }
    m_missing = toQString(rankListText(m_all->missingFrom(*collective)));
    setFixedHeight(int(std::lround(top)) + laneHeight() * (m_missing.isEmpty() ? 1 : 2));
}

void CollectiveStrip::setSelectedRank(int rank)
{
    m_selected = rank;
    update();
}

QPoint CollectiveStrip::pixelOf(int rank) const
{
    const auto row = std::ranges::find(m_rows, rank, [](const Row& each) { return each.member->rank; });
    return row == m_rows.end() ? QPoint() : QPoint(width() / 2, int(row->top + row->height / 2));
}

int CollectiveStrip::xOf(Nanos time) const
{
    return labelWidth() + int(double(time) / double(m_length) * (width() - labelWidth() - 2));
}

const CollectiveStrip::Row* CollectiveStrip::rowAt(int y) const
{
    const auto row =
        std::ranges::find_if(m_rows, [y](const Row& each) { return y < each.top + each.height; });
    return row == m_rows.end() ? nullptr : &*row;
}

QString CollectiveStrip::describe(const Row& row) const
{
    if (!m_collective->split)
        return tr("Took %1; how much of that was waiting is not known.")
            .arg(formatDuration(m_collective->transfer));
    return tr("Started %1 after the first, waited %2 and transferred for %3.")
        .arg(formatDuration(row.start), formatDuration(m_collective->waitOf(*row.member)),
             formatDuration(m_collective->transfer));
}

void CollectiveStrip::paintRow(QPainter& painter, const Row& row) const
{
    const Theme& theme = Theme::current();
    const bool isBanded = &row < &m_rows[m_banded];
    const int top = int(row.top) + (isBanded ? 0 : 2);
    const int height = isBanded ? std::max(1, int(row.top + row.height) - top) : int(row.height) - 3;
    const Nanos wait = m_collective->waitOf(*row.member);
    const int arrival = xOf(row.start + wait);
    const QRect waiting(xOf(row.start), top, arrival - xOf(row.start), height);
    const QRect transfer(arrival, top,
                         std::max(2, xOf(row.start + row.member->operation->duration) - arrival), height);
    painter.fillRect(waiting, waitingColor());
    painter.fillRect(transfer, theme.fill(Meaning::Communication));
    if (row.member->rank == m_selected) {
        painter.setPen(hasFocus() ? theme.link : theme.text);
        painter.drawRect((waiting | transfer).adjusted(0, 0, -1, -1));
    }
    if (isBanded)
        return;
    const auto label = [&](const QRect& box, const QString& text, const QColor& color, Qt::Alignment side) {
        painter.setPen(color);
        if (painter.fontMetrics().horizontalAdvance(text) + kGap <= box.width())
            painter.drawText(box.adjusted(kGap / 2, 0, -kGap / 2, 0), int(side | Qt::AlignVCenter), text);
    };
    const bool isAwaited = row.member->rank == m_collective->awaited;
    const OperationKind kind = row.member->operation->kind;
    painter.setFont(Theme::font(isAwaited ? TextStyle::Strong : TextStyle::Body));
    painter.setPen(theme.text);
    painter.drawText(QRect(0, top, labelWidth(), height), Qt::AlignVCenter,
                     tr("Rank %1").arg(row.member->rank));
    painter.setFont(Theme::font(TextStyle::Small));
    label(waiting, tr("waits %1").arg(formatDuration(wait)), Theme::labelOn(waitingColor()), Qt::AlignLeft);
    const QString work = kind == OperationKind::Send      ? tr("sends, %1")
                         : kind == OperationKind::Receive ? tr("receives, %1")
                         : m_collective->split            ? tr("transfer %1")
                                                          : QStringLiteral("%1");
    label(transfer, work.arg(formatDuration(m_collective->transfer)),
          Theme::labelOn(theme.fill(Meaning::Communication)), Qt::AlignLeft);
    if (row.member->rank == m_collective->last && row.start > 0)
        label(QRect(xOf(0), top, xOf(row.start) - xOf(0), height),
              tr("arrives %1 after the first").arg(formatDuration(row.start)), theme.muted, Qt::AlignRight);
}

void CollectiveStrip::paintEvent(QPaintEvent* /*event*/)
{
    if (m_rows.empty())
        return;
    const Theme& theme = Theme::current();
    QPainter painter(this);
    const int axis = height() - laneHeight();
    const int bottom = int(std::lround(m_rows.back().top + m_rows.back().height));
    painter.setFont(Theme::font(TextStyle::Small));
    painter.setPen(theme.muted);
    const AxisScale scale = makeAxisScale(0, double(m_length), Quantity::Nanoseconds, width() / labelWidth());
    for (const auto& [value, text] : scale.ticks) {
        const int x = xOf(Nanos(value));
        painter.fillRect(x, 0, 1, bottom, theme.hairline);

        const int length = painter.fontMetrics().horizontalAdvance(text);
        painter.drawText(QRect(std::min(x - length / 2, width() - length), axis, length + 1, laneHeight()),
                         Qt::AlignVCenter, text);
    }
    painter.setFont(Theme::font());
    if (m_banded > 0)
        painter.drawText(QRect(0, 0, labelWidth() - kGap, kRowsOfBand * laneHeight()),
                         Qt::AlignVCenter | Qt::TextWordWrap,
                         tr("%Ln ranks, by arrival", nullptr, int(m_banded)));
    if (!m_missing.isEmpty()) {
        painter.drawText(QRect(0, bottom, labelWidth(), laneHeight()), Qt::AlignVCenter, tr("Not captured"));
        const QRect box(xOf(0), bottom, width() - xOf(0), laneHeight());
        painter.drawText(box, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(m_missing, Qt::ElideMiddle, box.width()));
    }
    for (const Row& row : m_rows)
        paintRow(painter, row);
}

bool CollectiveStrip::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Row* row = rowAt(help->y());
    QToolTip::showText(help->globalPos(),
                       row ? plainToolTip(tr("Rank %1").arg(row->member->rank), describe(*row)) : QString(),
                       this);
    return true;
}

void CollectiveStrip::choose(const Row& row)
{
    setSelectedRank(row.member->rank);
    setAccessibleDescription(tr("Rank %1").arg(m_selected) + u'\n' + describe(row));
    if (rankChosen)
        rankChosen(m_selected);
}

void CollectiveStrip::activate(const Row* row) const
{
    if (const std::optional<Place> place = row ? placeOf(*row->member) : std::nullopt; place && activated)
        activated(*place);
}

void CollectiveStrip::mousePressEvent(QMouseEvent* event)
{
    if (const Row* row = rowAt(event->pos().y()))
        choose(*row);
}

void CollectiveStrip::mouseDoubleClickEvent(QMouseEvent* event)
{
    activate(rowAt(event->pos().y()));
}

void CollectiveStrip::keyPressEvent(QKeyEvent* event)
{
    const auto current =
        std::ranges::find(m_rows, m_selected, [](const Row& each) { return each.member->rank; });
    if (!m_rows.empty() && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)) {
        const std::ptrdiff_t next =
            current == m_rows.end() ? 0 : current - m_rows.begin() + (event->key() == Qt::Key_Up ? -1 : 1);
        choose(m_rows[std::clamp<std::ptrdiff_t>(next, 0, std::ssize(m_rows) - 1)]);
    } else if (current != m_rows.end() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        activate(&*current);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace stepscope
