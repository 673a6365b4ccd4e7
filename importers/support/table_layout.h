#pragma once

#include "importers/support/table_reader.h"

namespace stepscope {

enum class DecimalMark { Point, Comma, Unknown };

/// How a table was saved.
struct TableLayout {
    char separator = ',';
    DecimalMark decimalMark = DecimalMark::Unknown;
    std::vector<DecimalMark> columnMarks;
    std::vector<std::string> header;
    std::size_t bodyOffset = 0;

    DecimalMark markOf(std::size_t column) const
    {
        return column < columnMarks.size() ? columnMarks[column] : decimalMark;
    }
};

/// Judges by the whole rows at the start of a file. Nothing if the header that `shape` wants is not there.
std::optional<TableLayout> detectLayout(std::string_view head, const TableShape& shape);

/// With plain digits, brackets and spaces in place of full-width and other forms.
std::string narrowed(std::string_view text);

/// A column's name without what people change: letter case, spaces and underscores.
std::string columnKey(std::string_view name);

/// "us" of "Duration(us)", in lower case. Empty if the name has none.
std::string unitOf(std::string_view name);

/// Whether `mark` stands in `number` only where a thousands separator would.
bool isGroupedBy(std::string_view number, char mark);

} // namespace stepscope
