#include "views/tables/table_model.h"

#include "model/core/quantities.h"
#include "model/core/text.h"
#include "views/look/keywords.h"
#include "views/look/widgets.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

QString toolTipOf(const Cell& cell, const Column& column)
{
    if (std::holds_alternative<std::monostate>(cell))
        return QCoreApplication::translate("Table", "Not recorded");
    const auto* integer = std::get_if<std::int64_t>(&cell);
    if (integer && column.unit == Unit::Bytes)
        return plainToolTip(formatBytes(*integer), formatScaled(*integer, 0) + " B");
    if (integer && column.isTime())
        return plainToolTip(formatDuration(*integer), formatScaled(*integer, 0) + " ns");
    return plainToolTip(toQString(plainText(cell, column.unit)));
}

} // namespace

QString cellText(const Cell& cell, const Column& column)
{
    const auto* text = std::get_if<std::string_view>(&cell);
    const auto keyword = text ? keywordTitle(*text, column) : std::nullopt;
    return keyword ? *keyword : readableText(cell, column);
}

double magnitudeOf(const Cell& cell)
{
    const double number = numberIn(cell).value_or(0);
    return std::isfinite(number) ? std::abs(number) : 0;
}

QString TableModel::text(const Cell& cell, int column) const
{
    return showsRowTitle(column) ? m_rowTitle : cellText(cell, this->column(column));
}

void TableModel::setRows(TablePtr table, std::shared_ptr<const RowOrder> rows)
{
    beginResetModel();
    m_table = std::move(table);
    m_rows = std::move(rows);
    endResetModel();
}

int TableModel::shownRow(std::size_t tableRow) const
{
    const auto found = std::ranges::find(*m_rows, std::uint32_t(tableRow));
    return found == m_rows->end() ? -1 : int(found - m_rows->begin());
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_rows->size());
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_table ? 0 : int(m_table->columns().size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const Cell shown = cell(index.row(), index.column());
    if (role == Qt::DisplayRole)
        return text(shown, index.column());
    return showsRowTitle(index.column()) ? QString() : toolTipOf(shown, column(index.column()));
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount() || showsRowTitle(section))
        return {};
    const Column& shown = column(section);
    if (role == Qt::DisplayRole)
        return columnHeading(shown);
    return role == Qt::ToolTipRole ? plainToolTip(columnHeading(shown), shown.explanation()) : QVariant();
}

} // namespace stepscope
