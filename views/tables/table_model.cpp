#include "views/tables/table_model.h"

#include "model/core/quantities.h"
#include "model/core/text.h"
#include "views/look/keywords.h"
#include "views/look/widgets.h"

#include <QCoreApplication>
#include <QLocale>

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

/// A point in time keeps its digits, as neighbouring rows differ only in the last.
bool isDuration(const Column& column)
{
    return column.isTime() && !column.key.contains("start") &&
           !isOneOf(column.key, {"allocated_ms", "released_ms"});
}

QString integerText(std::int64_t value, const Column& column)
{
    const Unit unit = column.unit;
    if (isDuration(column))
        return value == 0 ? QStringLiteral("0") : formatDuration(value);
    if (unit == Unit::Id || unit == Unit::Text)
        return QString::number(value);
    if (unit == Unit::Bytes)
        return formatBytes(value);
    if (unit == Unit::Milliseconds) // To the microsecond; the tooltip has the rest.
        return formatScaled(value / 1000 + value % 1000 / 500, 3);
    return formatScaled(value, decimalsOf(unit));
}

QString realText(double value, Unit unit)
{
    const QLocale locale;
    if (unit != Unit::Percent)
        return value != 0 && std::abs(value) < 0.001 ? locale.toString(value, 'g', 3)
                                                     : locale.toString(value, 'f', 3);
    return value > 0 && value < 0.05 ? u'<' + locale.toString(0.1, 'f', 1) : locale.toString(value, 'f', 1);
}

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
    const auto sign = [&](bool positive) {
        return positive && column.key.starts_with("delta") ? QLocale().positiveSign() : QString();
    };
    if (const auto* integer = std::get_if<std::int64_t>(&cell))
        return sign(*integer > 0) + integerText(*integer, column);
    if (const auto* real = std::get_if<double>(&cell); real && std::isfinite(*real))
        return sign(*real > 0) + realText(*real, column.unit);
    if (const auto* text = std::get_if<std::string_view>(&cell))
        return keywordTitle(*text, column).value_or(toQString(printable(*text)));
    if (const auto* flag = std::get_if<bool>(&cell))
        return *flag ? QCoreApplication::translate("Table", "Yes")
                     : QCoreApplication::translate("Table", "No");
    return QStringLiteral("–");
}

QString columnHeading(const Column& column)
{
    return isDuration(column) ? column.name() : column.heading();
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
