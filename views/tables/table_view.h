#pragma once

#include "views/tables/row_tree.h"
#include "views/tables/table_model.h"

#include <QTableView>

#include <functional>
#include <map>

namespace stepscope {

/// The grid of a ReportTable: rows of one height, of which some are open and hold a widget.
class TableView : public QTableView {
    Q_OBJECT

public:
    /// With `fitRows` above 0 it asks for the height of up to that many rows.
    explicit TableView(int fitRows);

    const TableModel& rows() const { return m_model; }
    void setRowTitle(const QString& title) { m_model.setRowTitle(title); }
    /// Open rows and the current one stay. `renumber` gives a row's number in `table`, if it has one there.
    void setRows(TablePtr table, std::shared_ptr<const RowOrder> rows,
                 const std::function<std::optional<std::size_t>(std::size_t)>& renumber);
    std::optional<std::size_t> currentRow() const;

    /// Its keys act while the view has the focus. It does nothing until there is a table.
    void addCommand(const QString& text, const QKeySequence& keys, std::function<void()> triggered);

    /// Before its rows. Null for a flat table.
    void setTree(std::shared_ptr<RowTree> tree) { m_tree = std::move(tree); }
    /// Null unless the column shows one.
    const RowTree* treeIn(int column) const
    {
        return m_tree && int(m_tree->column()) == column ? m_tree.get() : nullptr;
    }
    /// Where the fold mark of a row of the tree lies within its cell.
    QRect foldMark(std::size_t row) const;

    /// The column of names, or else the first of text, and where it is drawn once scrolling would have cut
    /// it. Empty until then.
    int nameColumn() const;
    QRect pinnedArea() const;

    void setBar(int column, double full);
    /// 1 fills the cell. 0 outside the bar's column.
    double shareOf(const Cell& cell, int column) const;

    /// Lets rows open, onto what `makeContent` gives for a row of the table.
    void setRowContent(std::function<QWidget*(std::size_t row)> makeContent);
    bool rowsOpen() const { return bool(m_makeContent); }
    bool isOpen(int shownRow) const { return m_open.contains(m_model.tableRow(shownRow)); }
    void setOpen(std::size_t row, bool open);
    std::vector<std::size_t> openRows() const;

    int lineHeight() const { return m_lineHeight; }
    int firstColumn() const;
    int leftPadding(int column) const;
    /// Numbers do, except one that names the row from the first column.
    bool alignsRight(int column) const;

    /// Also scrolls the page that it is on.
    void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;
    QModelIndex indexAt(const QPoint& point) const override;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void rowActivated(std::size_t row);
    void widthChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void updateGeometries() override;
    void scrollContentsBy(int dx, int dy) override;
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct OpenRow {
        QWidget* content = nullptr;
        int shownRow = -1;
    };
    void placeOpenRows();
    /// As the user does: what opens is brought into view once it has loaded.
    void toggle(std::size_t row);
    void setFolded(std::size_t row, bool folded);
    void reveal(const QRect& area);
    bool handleMouse(QMouseEvent& event);

    TableModel m_model;
    int m_fitRows;
    int m_lineHeight;
    int m_barColumn = -1;
    double m_fullBar = 0;
    std::shared_ptr<RowTree> m_tree;
    std::function<QWidget*(std::size_t)> m_makeContent;
    std::map<std::size_t, OpenRow> m_open; ///< By row of the table.
    QSize m_announcedHint;
};

} // namespace stepscope
