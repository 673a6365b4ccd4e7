#include "views/tables/table_view.h"

#include "views/look/theme.h"
#include "views/shell/job_runner.h"
#include "views/tables/table_painting.h"

#include <QAction>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>
#include <QTimer>

#include <QPainter>
#include <algorithm>

namespace stepscope {
namespace {

constexpr int kContentGap = 6;

} // namespace

TableView::TableView(int fitRows) : m_fitRows(fitRows), m_lineHeight(Theme::rowHeight())
{
    setHorizontalHeader(makeTableHeader(*this));
    setItemDelegate(makeCellDelegate(*this));
    setModel(&m_model);
    // A click on a heading sorts. It must not also select millions of cells.
    disconnect(horizontalHeader(), SIGNAL(sectionPressed(int)), this, nullptr);
    disconnect(horizontalHeader(), SIGNAL(sectionEntered(int)), this, nullptr);
    disconnect(horizontalHeader(), SIGNAL(sectionHandleDoubleClicked(int)), this, nullptr);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(m_lineHeight);
    verticalHeader()->setDefaultSectionSize(m_lineHeight);
    setFrameShape(NoFrame);
    setShowGrid(false);
    setSelectionBehavior(SelectRows);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    verticalScrollBar()->setSingleStep(m_lineHeight);
    horizontalScrollBar()->setSingleStep(m_lineHeight);
    viewport()->setAutoFillBackground(false);
    setSizePolicy(QSizePolicy::Expanding, fitRows > 0 ? QSizePolicy::Fixed : QSizePolicy::Expanding);
}

void TableView::setRows(TablePtr table, std::shared_ptr<const RowOrder> rows,
                        const std::function<std::optional<std::size_t>(std::size_t)>& renumber)
{
    const bool isSameTable = table == m_model.table();
    const auto current = currentRow() ? renumber(*currentRow()) : std::nullopt;
    const int currentColumn = currentIndex().column();
    std::vector<std::size_t> reopen;
    for (auto& [row, open] : m_open) {
        if (open.shownRow >= 0)
            setRowHeight(std::exchange(open.shownRow, -1), m_lineHeight);
        if (const auto same = renumber(row); same && !isSameTable)
            reopen.push_back(*same);
    }
    if (!isSameTable) {
        for (const std::size_t row : openRows())
            setOpen(row, false);
    }

    m_model.setRows(std::move(table), std::move(rows));
    for (auto& [row, open] : m_open)
        open.shownRow = m_model.shownRow(row);
    for (const std::size_t row : reopen)
        setOpen(row, true);
    if (current) {
        setAutoScroll(false);
        setCurrentIndex(m_model.index(m_model.shownRow(*current), currentColumn));
        setAutoScroll(true);
    }
    placeOpenRows();
}

std::optional<std::size_t> TableView::currentRow() const
{
    return currentIndex().isValid() ? std::optional(m_model.tableRow(currentIndex().row())) : std::nullopt;
}

void TableView::addCommand(const QString& text, const QKeySequence& keys, std::function<void()> triggered)
{
    QAction* action = addAction(text, keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    connect(action, &QAction::triggered, this, [this, triggered = std::move(triggered)] {
        if (m_model.table())
            triggered();
    });
}

QRect TableView::foldMark(std::size_t row) const
{
    constexpr int kIndent = 14;
    return {kIndent * m_tree->depthOf(row) + 2, 0, kChevronWidth - 8, m_lineHeight};
}

void TableView::setFolded(std::size_t row, bool folded)
{
    if (!m_tree->hasChildren(row))
        return;
    const int scrolled = verticalScrollBar()->value();
    m_tree->setFolded(row, folded);
    setRows(m_model.table(), std::make_shared<const RowOrder>(m_tree->shownRows()),
            [](std::size_t same) { return std::optional(same); });
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

int TableView::nameColumn() const
{
    const auto named = m_model.table() ? m_model.table()->findColumn("name") : std::nullopt;
    if (named && !isColumnHidden(int(*named)))
        return int(*named);
    for (int place = 0; place < horizontalHeader()->count(); ++place) {
        const int column = horizontalHeader()->logicalIndex(place);
        if (!isColumnHidden(column) && m_model.column(column).unit == Unit::Text)
            return column;
    }
    return firstColumn();
}

QRect TableView::pinnedArea() const
{
    const int column = nameColumn();
    if (horizontalOffset() == 0 || columnViewportPosition(column) >= 0)
        return {};
    return {0, 0, std::min(columnWidth(column), viewport()->width() * 2 / 5), viewport()->height()};
}

QModelIndex TableView::indexAt(const QPoint& point) const
{
    const QModelIndex index = QTableView::indexAt(point);
    return pinnedArea().contains(point) ? index.siblingAtColumn(nameColumn()) : index;
}

void TableView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    const QRect area = pinnedArea();
    if (area.isEmpty())
        return;
    QPainter painter(viewport());
    painter.fillRect(area, Theme::current().canvas);
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    for (int row = std::max(0, rowAt(0));
         row < m_model.rowCount() && rowViewportPosition(row) < area.height(); ++row) {
        const QModelIndex index = m_model.index(row, nameColumn());
        option.rect = {0, rowViewportPosition(row), area.width(), rowHeight(row)};
        option.state.setFlag(QStyle::State_Selected, selectionModel()->isSelected(index));
        itemDelegate()->paint(&painter, option, index);
    }
    painter.fillRect(area.right(), 0, 1, area.height(), Theme::current().hairline);
}

void TableView::setBar(int column, double full)
{
    m_barColumn = column;
    m_fullBar = full;
}

double TableView::shareOf(const Cell& cell, int column) const
{
    return column == m_barColumn && m_fullBar > 0 ? magnitudeOf(cell) / m_fullBar : 0;
}

void TableView::setRowContent(std::function<QWidget*(std::size_t)> makeContent)
{
    m_makeContent = std::move(makeContent);
    m_lineHeight = Theme::rowHeight() + 4;
    verticalHeader()->setDefaultSectionSize(m_lineHeight);
}

void TableView::setOpen(std::size_t row, bool open)
{
    const auto found = m_open.find(row);
    if (!rowsOpen() || open == (found != m_open.end()))
        return;
    if (!open) {
        const OpenRow closing = found->second;
        m_open.erase(found);
        if (closing.shownRow >= 0)
            setRowHeight(closing.shownRow, m_lineHeight);
        // It may be showing a menu or a dialog, whose caller is still on the stack.
        if (closing.content->isAncestorOf(window()->focusWidget()))
            setFocus();
        closing.content->hide();
        closing.content->deleteLater();
    } else if (QWidget* content = m_makeContent(row)) {
        content->setParent(viewport());
        m_open[row] = {content, m_model.shownRow(row)};
    }
    placeOpenRows();
    viewport()->update();
}

void TableView::toggle(std::size_t row)
{
    constexpr int kLookMs = 40;
    setOpen(row, !m_open.contains(row));
    if (!m_open.contains(row))
        return;
    QWidget* content = m_open[row].content;
    auto* timer = new QTimer(content);
    // Its size is final one look after its jobs have ended.
    timer->callOnTimeout(this, [this, content, timer, wasBusy = true]() mutable {
        if (std::exchange(wasBusy, JobRunner::anyBusy(*content)))
            return;
        timer->stop();
        if (content->isVisible())
            reveal(content->geometry().adjusted(0, -m_lineHeight - kContentGap, 0, kContentGap));
    });
    timer->start(kLookMs);
}

/// Scrolls it, and each page around it, as little as shows `area` of the viewport, or at least its top.
void TableView::reveal(const QRect& area)
{
    int top = area.top();
    for (QWidget* widget = viewport(); widget && !widget->isWindow(); widget = widget->parentWidget()) {
        auto* scroller = qobject_cast<QAbstractScrollArea*>(widget->parentWidget());
        if (scroller && scroller->viewport() == widget) {
            QScrollBar* bar = scroller->verticalScrollBar();
            const int before = bar->value();
            bar->setValue(before + std::min(top, std::max(0, top + area.height() - widget->height())));
            top -= bar->value() - before;
        }
        if (!hasFocus()) // The user is working elsewhere on the page.
            return;
        top += widget->y();
    }
}

void TableView::scrollTo(const QModelIndex& index, ScrollHint hint)
{
    if (!index.isValid())
        return;
    const int before = verticalScrollBar()->value();
    QTableView::scrollTo(index, hint);
    if (hint == EnsureVisible) // Only the row's own line matters, however tall it is when open.
        verticalScrollBar()->setValue(before);
    reveal(QRect(0, rowViewportPosition(index.row()), 1, m_lineHeight));
}

std::vector<std::size_t> TableView::openRows() const
{
    std::vector<std::size_t> rows;
    rows.reserve(m_open.size());
    for (const auto& [row, open] : m_open)
        rows.push_back(row);
    return rows;
}

int TableView::firstColumn() const
{
    for (int place = 0; place < horizontalHeader()->count(); ++place) {
        if (const int column = horizontalHeader()->logicalIndex(place); !isColumnHidden(column))
            return column;
    }
    return 0;
}

int TableView::leftPadding(int column) const
{
    return rowsOpen() && column == firstColumn() ? kChevronWidth : kCellPadding;
}

bool TableView::alignsRight(int column) const
{
    const Column& shown = m_model.column(column);
    return isNumeric(shown) && (shown.unit != Unit::Id || column != firstColumn());
}

QSize TableView::sizeHint() const
{
    constexpr int kUsualRows = 8;
    int height = horizontalHeader()->sizeHint().height();
    if (m_fitRows == 0)
        return {400, height + kUsualRows * m_lineHeight};
    height += std::min(m_model.rowCount(), m_fitRows) * m_lineHeight;
    for (const auto& [row, open] : m_open)
        height += open.shownRow < 0 ? 0 : rowHeight(open.shownRow) - m_lineHeight;
    if (horizontalHeader()->length() > viewport()->width())
        height += horizontalScrollBar()->sizeHint().height();
    return {400, height};
}

QSize TableView::minimumSizeHint() const
{
    return {100, m_fitRows > 0 ? sizeHint().height() : 3 * m_lineHeight};
}

void TableView::placeOpenRows()
{
    const int width = viewport()->width() - kChevronWidth;
    for (const auto& [row, open] : m_open) {
        open.content->setVisible(open.shownRow >= 0);
        if (open.shownRow < 0)
            continue;
        const int wanted = open.content->hasHeightForWidth() ? open.content->heightForWidth(width)
                                                             : open.content->sizeHint().height();
        const int height = std::max(wanted, open.content->minimumHeight());
        setRowHeight(open.shownRow, m_lineHeight + height + 2 * kContentGap);
    }
    for (const auto& [row, open] : m_open) {
        if (open.shownRow >= 0)
            open.content->setGeometry(kChevronWidth,
                                      rowViewportPosition(open.shownRow) + m_lineHeight + kContentGap, width,
                                      rowHeight(open.shownRow) - m_lineHeight - 2 * kContentGap);
    }
    if (m_fitRows > 0)
        setVerticalScrollBarPolicy(m_model.rowCount() > m_fitRows ? Qt::ScrollBarAlwaysOn
                                                                  : Qt::ScrollBarAlwaysOff);
    if (std::exchange(m_announcedHint, sizeHint()) != sizeHint())
        updateGeometry();
}

void TableView::updateGeometries()
{
    QTableView::updateGeometries();
    placeOpenRows();
}

void TableView::scrollContentsBy(int dx, int dy)
{
    QTableView::scrollContentsBy(dx, dy);
    if (dx != 0) { // The name column has not moved with the rest.
        viewport()->update();
        horizontalHeader()->viewport()->update();
    }
    placeOpenRows();
}

bool TableView::viewportEvent(QEvent* event)
{
    switch (event->type()) {
    case QEvent::LayoutRequest:
        placeOpenRows();
        break;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        return handleMouse(*static_cast<QMouseEvent*>(event));
    case QEvent::ToolTip:
        if (viewport()->childAt(static_cast<QHelpEvent*>(event)->pos()))
            return true;
        break;
    default:
        break;
    }
    return QTableView::viewportEvent(event);
}

bool TableView::handleMouse(QMouseEvent& event)
{
    const QPoint at = event.position().toPoint();
    const int shownRow = rowAt(at.y());
    if (shownRow < 0 || at.y() >= rowViewportPosition(shownRow) + m_lineHeight)
        return true;
    // Scrolling a tall open row into view would pull it from under the pointer.
    setAutoScroll(false);
    QTableView::viewportEvent(&event);
    setAutoScroll(true);
    if (event.button() != Qt::LeftButton || event.modifiers() != Qt::NoModifier)
        return true;
    const std::size_t row = m_model.tableRow(shownRow);
    if (m_tree && foldMark(row).contains(at.x() - columnViewportPosition(int(m_tree->column())), 0)) {
        setFolded(row, !m_tree->isFolded(row));
        return true;
    }
    const bool onChevron = rowsOpen() && at.x() + horizontalOffset() < kChevronWidth;
    if (event.type() == QEvent::MouseButtonDblClick && !onChevron)
        emit rowActivated(row);
    else if (onChevron || !m_model.table()->place(row))
        toggle(row);
    return true;
}

void TableView::resizeEvent(QResizeEvent* event)
{
    if (event->size().width() != event->oldSize().width())
        emit widthChanged();
    QTableView::resizeEvent(event);
}

void TableView::keyPressEvent(QKeyEvent* event)
{
    if (viewport()->isAncestorOf(focusWidget()) && focusWidget() != viewport())
        return event->ignore(); // Left over from the content of an open row.
    const auto row = currentRow();
    const int key = event->key();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (row && m_tree && m_tree->hasChildren(*row) &&
        key == (m_tree->isFolded(*row) ? Qt::Key_Right : Qt::Key_Left))
        setFolded(*row, key == Qt::Key_Left);
    else if (row && rowsOpen() && (key == Qt::Key_Space || (isEnter && !m_model.table()->place(*row))))
        toggle(*row);
    else if (row && isEnter)
        emit rowActivated(*row);
    else if (event->text().isEmpty() || !event->text().front().isPrint()) // Typing would scan every row.
        QTableView::keyPressEvent(event);
    else
        event->ignore();
}

} // namespace stepscope
