#pragma once

#include "model/table/readable_text.h"
#include "model/table/row_query.h"

#include <QAbstractTableModel>

#include <memory>

namespace stepscope {

/// readableText(), with keywords translated.
QString cellText(const Cell& cell, const Column& column);

/// The size of a number, as its share bar counts it. 0 for any other cell.
double magnitudeOf(const Cell& cell);

inline bool isNumeric(const Column& column)
{
    return column.unit != Unit::Text && column.unit != Unit::Flag;
}

/// The rows of a Table that a query has selected, in its order. It stores no cell.
class TableModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setRows(TablePtr table, std::shared_ptr<const RowOrder> rows);
    const TablePtr& table() const { return m_table; }
    const std::shared_ptr<const RowOrder>& rows() const { return m_rows; }

    const Column& column(int column) const { return m_table->columns()[std::size_t(column)]; }
    std::size_t tableRow(int shownRow) const { return (*m_rows)[std::size_t(shownRow)]; }
    /// -1 if it is filtered out.
    int shownRow(std::size_t tableRow) const;
    Cell cell(int shownRow, int column) const
    {
        return m_table->cell(tableRow(shownRow), std::size_t(column));
    }

    /// Shown in place of the table's first column, which then has no heading.
    void setRowTitle(const QString& title) { m_rowTitle = title; }
    QString text(const Cell& cell, int column) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    bool showsRowTitle(int column) const { return column == 0 && !m_rowTitle.isEmpty(); }

    QString m_rowTitle;
    TablePtr m_table;
    std::shared_ptr<const RowOrder> m_rows = std::make_shared<RowOrder>();
};

} // namespace stepscope
