#pragma once

#include "model/core/save_file.h"
#include "model/core/text.h"
#include "model/table/row_query.h"

#include <functional>
#include <stop_token>

namespace stepscope {

enum class TableFormat {
    Aligned, ///< For a terminal.
    Csv,     ///< RFC 4180. Text that a spreadsheet would run as a formula gets a leading apostrophe.
    Json,    ///< An array of objects.
    Columns, ///< An encoded PackedTable.
};

struct TableOutput {
    const Table& table;
    const RowOrder& rows;
    std::vector<std::size_t> columns; ///< Empty: all.
    TableFormat format = TableFormat::Csv;
};

void writeTable(const TableOutput& output, const TextSink& sink, const std::stop_token& stop = {});

/// CSV gets a byte-order mark, for spreadsheets.
void saveTable(const TableOutput& output, const Path& file, const std::stop_token& stop = {});

/// Appends one CSV field, quoted and neutralised as needed. Also for the clipboard, with a tab.
void appendCsvText(std::string& line, std::string_view text, char separator = ',');

/// The columns that a terminal gives the text.
std::size_t terminalWidth(std::string_view text);

} // namespace stepscope
