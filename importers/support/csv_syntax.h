#pragma once

#include <string_view>
#include <vector>

// RFC 4180 with any separator and line end. A quote opens only at the start of a cell.
namespace stepscope::csv {

/// Splits the row at `next` into trimmed cells, removing quotes in place. Returns where the next row starts.
char* splitRow(char* next, char* end, char separator, std::vector<std::string_view>& cells);

/// The length of the whole rows at the start of `text`.
std::size_t wholeRows(std::string_view text, char separator);

} // namespace stepscope::csv
