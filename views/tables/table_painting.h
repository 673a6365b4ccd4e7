#pragma once

#include <QString>

class QAbstractItemDelegate;
class QFontMetrics;
class QHeaderView;

// How a TableView draws its cells and headings.
namespace stepscope {

class TableView;

constexpr int kCellPadding = 10;
/// Before the first cell of a row that opens.
constexpr int kChevronWidth = 26;
/// Beside the heading of the sorted column.
constexpr int kSortArrowWidth = 14;

/// With every digit as wide as a zero.
int numberWidth(const QString& number, const QFontMetrics& metrics);

QAbstractItemDelegate* makeCellDelegate(TableView& view);
QHeaderView* makeTableHeader(TableView& view);

} // namespace stepscope
