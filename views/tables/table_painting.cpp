#include "views/tables/table_painting.h"

#include "views/look/widgets.h"
#include "views/tables/table_view.h"

#include <QGlyphRun>
#include <QHeaderView>
#include <QMouseEvent>
#include <QPainter>
#include <QRawFont>
#include <QStyledItemDelegate>

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

QRect textBox(const TableView& view, const QRect& cell, int column)
{
    return cell.adjusted(view.leftPadding(column), 0, -kCellPadding, 0);
}

/// Under the number. One that is cut short has a gap in it.
void paintBar(QPainter& painter, const QRect& cell, double share)
{
    const Theme& theme = Theme::current();
    const int room = cell.width() - 2 * kCellPadding;
    const int length = int(std::ceil(std::min(share, 1.0) * room));
    const QRect bar(cell.right() + 1 - kCellPadding - length, cell.bottom() - 3, length, 3);
    if (length > 2)
        painter.fillRect(bar, Theme::mix(theme.selection, theme.link, 0.55));
    if (share > 1)
        painter.fillRect(bar.left() + 6, bar.top(), 4, bar.height(), theme.canvas);
}

class CellDelegate final : public QStyledItemDelegate {
public:
    explicit CellDelegate(TableView& view)
        : QStyledItemDelegate(&view), m_view(view), m_digits(QRawFont::fromFont(view.font()))
    {
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Theme& theme = Theme::current();
        const TableModel& model = m_view.rows();
        const Cell cell = model.cell(index.row(), index.column());
        const QRect box(option.rect.topLeft(), QSize(option.rect.width(), m_view.lineHeight()));
        const bool isOpen = m_view.isOpen(index.row());
        const bool selected = option.state.testFlag(QStyle::State_Selected);

        if (isOpen) // The view has filled all of a selected row.
            painter->fillRect(option.rect, theme.canvas);
        if (selected)
            painter->fillRect(box, m_view.rowsOpen() ? theme.panel : theme.selection);
        paintBar(*painter, box, m_view.shareOf(cell, index.column()));
        if (m_view.rowsOpen())
            painter->fillRect(box.left(), box.bottom(), box.width(), 1, theme.hairline);
        if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange)) {
            painter->setPen(theme.link);
            painter->drawRect(box.adjusted(0, 0, -1, -1));
        }
        const bool leads = m_view.rowsOpen() && index.column() == m_view.firstColumn();
        if (leads)
            paintChevron(*painter, QRect(box.left(), box.top(), kChevronWidth - 6, box.height()), isOpen,
                         theme.muted);

        painter->setPen(std::holds_alternative<std::monostate>(cell) ? theme.muted : theme.text);
        painter->setFont(leads && isOpen ? Theme::font(TextStyle::Strong) : option.font);
        QRect room = textBox(m_view, box, index.column());
        QString text = model.text(cell, index.column());
        if (const RowTree* tree = m_view.treeIn(index.column())) {
            const std::size_t row = model.tableRow(index.row());
            const QRect mark = m_view.foldMark(row).translated(box.topLeft());
            if (tree->hasChildren(row)) {
                painter->save();
                paintChevron(*painter, mark, !tree->isFolded(row), theme.muted);
                painter->restore();
            }
            room.setLeft(mark.right() + 4);
            text = text.section(u'/', tree->depthOf(row));
        }
        const bool alignsRight = m_view.alignsRight(index.column());
        if (alignsRight && paintNumber(*painter, room, text))
            return;
        // Measuring costs by length, and no more than this fits.
        const qsizetype most = std::max(8, room.width() / 6);
        const QString shortened = text.size() > 2 * most ? text.left(most) + text.right(most) : text;
        painter->drawText(
            room, Qt::AlignVCenter | Qt::TextSingleLine | (alignsRight ? Qt::AlignRight : Qt::AlignLeft),
            painter->fontMetrics().elidedText(shortened, Qt::ElideMiddle, room.width()));
    }

private:
    /// Spaces the digits evenly, as Qt 6.4 cannot ask a font for its tabular figures. False if it does not
    /// fit.
    bool paintNumber(QPainter& painter, const QRect& room, const QString& text) const
    {
        QList<quint32> glyphs = m_digits.glyphIndexesForString(text + u'0');
        if (glyphs.size() != text.size() + 1 || glyphs.contains(0U))
            return false;
        const QList<QPointF> advances = m_digits.advancesForGlyphIndexes(glyphs);
        glyphs.removeLast();
        QList<QPointF> positions(glyphs.size());
        double x = 0;
        for (qsizetype i = glyphs.size() - 1; i >= 0; --i) {
            const double pitch = (text[i].isDigit() ? advances.last() : advances[i]).x();
            x -= pitch;
            positions[i] = {x + (pitch - advances[i].x()) / 2, 0};
        }
        if (-x > room.width() + kCellPadding - 2)
            return false;
        QGlyphRun run;
        run.setRawFont(m_digits);
        run.setGlyphIndexes(glyphs);
        run.setPositions(positions);
        const QFontMetricsF metrics(painter.font());
        const double baseline = room.top() + (room.height() - metrics.height()) / 2 + metrics.ascent();
        painter.drawGlyphRun(QPointF(room.right() + 1, std::round(baseline)), run);
        return true;
    }

    TableView& m_view;
    QRawFont m_digits;
};

class Header final : public QHeaderView {
public:
    explicit Header(TableView& view) : QHeaderView(Qt::Horizontal, &view), m_view(view)
    {
        setFont(Theme::font(TextStyle::Small));
        setSectionsClickable(true);
        setMinimumSectionSize(3 * kCellPadding);
        viewport()->setAutoFillBackground(false);
    }

    QSize sizeHint() const override { return {0, Theme::rowHeight() + 2}; }

private:
    void paintSection(QPainter* painter, const QRect& box, int column) const override
    {
        const Theme& theme = Theme::current();
        painter->fillRect(box.left(), box.bottom(), box.width(), 1, theme.hairline);
        if (underMouse()) // Shows where a column can be resized.
            painter->fillRect(box.right(), box.top() + 6, 1, box.height() - 12, theme.hairline);
        painter->setFont(font());
        painter->setPen(theme.muted);
        const QRect room = textBox(m_view, box, column);
        const bool sorted = column == sortIndicatorSection();
        QString text =
            fontMetrics().elidedText(model()->headerData(column, Qt::Horizontal).toString(), Qt::ElideRight,
                                     room.width() + 2 - (sorted ? kSortArrowWidth : 0));
        if (sorted)
            text += sortIndicatorOrder() == Qt::DescendingOrder ? u" ↓" : u" ↑";
        painter->drawText(room,
                          Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip |
                              (m_view.alignsRight(column) ? Qt::AlignRight : Qt::AlignLeft),
                          text);
    }

    void paintEvent(QPaintEvent* event) override
    {
        QHeaderView::paintEvent(event);
        const QRect pinned(0, 0, m_view.pinnedArea().width(), height());
        if (pinned.isEmpty())
            return;
        QPainter painter(viewport());
        painter.fillRect(pinned, Theme::current().canvas);
        paintSection(&painter, pinned, m_view.nameColumn());
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        if (event->button() == Qt::LeftButton && event->position().x() < m_view.pinnedArea().width())
            emit sectionClicked(m_view.nameColumn());
        else
            QHeaderView::mousePressEvent(event);
    }

    bool viewportEvent(QEvent* event) override
    {
        if (event->type() == QEvent::Enter || event->type() == QEvent::Leave)
            viewport()->update();
        return QHeaderView::viewportEvent(event);
    }

    TableView& m_view;
};

} // namespace

int numberWidth(const QString& number, const QFontMetrics& metrics)
{
    QString zeros = number;
    std::replace_if(zeros.begin(), zeros.end(), [](QChar character) { return character.isDigit(); }, u'0');
    return metrics.horizontalAdvance(zeros);
}

QAbstractItemDelegate* makeCellDelegate(TableView& view)
{
    return new CellDelegate(view);
}

QHeaderView* makeTableHeader(TableView& view)
{
    return new Header(view);
}

} // namespace stepscope
