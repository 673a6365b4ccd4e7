#include "importers/support/table_layout.h"

#include "importers/support/csv_syntax.h"
#include "model/core/decimal.h"

#include <algorithm>
#include <map>

namespace stepscope {
namespace {

constexpr std::size_t kRowsLookedAt = 100;

struct HeadRow {
    std::vector<std::string> cells; ///< Without empty ones at the end.
    std::size_t width = 0;          ///< With them.
    std::size_t end = 0;
};

std::vector<HeadRow> splitHead(std::string text, char separator)
{
    std::vector<HeadRow> rows;
    std::vector<std::string_view> cells;
    char* const end = text.data() + text.size();
    for (char* next = text.data(); next < end && rows.size() < kRowsLookedAt;) {
        next = csv::splitRow(next, end, separator, cells);
        const std::size_t width = cells.size();
        while (!cells.empty() && cells.back().empty())
            cells.pop_back();
        if (!cells.empty())
            rows.push_back({{cells.begin(), cells.end()}, width, std::size_t(next - text.data())});
    }
    return rows;
}

/// The right separator gives most rows one width.
std::size_t rowsOfCommonWidth(const std::vector<HeadRow>& rows)
{
    std::map<std::size_t, std::size_t> counts;
    std::size_t most = 0;
    for (const HeadRow& row : rows)
        most = std::max(most, row.width > 1 ? ++counts[row.width] : 0);
    return most;
}

/// The mark that a cell can only be read with.
DecimalMark decimalMarkOf(std::string cell)
{
    cell = narrowed(cell);
    std::erase(cell, ' ');
    const std::size_t mark = cell.find_last_of(".,");
    if (mark == std::string::npos)
        return DecimalMark::Unknown;
    const bool isPoint = cell[mark] == '.';
    if (isGroupedBy(cell, cell[mark])) { // A mark that comes twice can only part thousands.
        if (cell.find(cell[mark]) == mark)
            return DecimalMark::Unknown;
        return isPoint ? DecimalMark::Comma : DecimalMark::Point;
    }
    if (const char grouping = isPoint ? ',' : '.'; isGroupedBy(cell, grouping))
        std::erase(cell, grouping);
    if (!isPoint)
        cell[cell.rfind(',')] = '.';
    if (!parseReal(cell))
        return DecimalMark::Unknown;
    return isPoint ? DecimalMark::Point : DecimalMark::Comma;
}

/// Each column speaks for itself, as a spreadsheet leaves those that it took for text unchanged. The others
/// follow them if they agree.
void detectDecimalMarks(const std::vector<HeadRow>& rows, TableLayout& layout)
{
    std::vector<DecimalMark>& marks = layout.columnMarks;
    bool hasPoints = false;
    for (const HeadRow& row : rows) {
        marks.resize(std::max(marks.size(), row.cells.size()), DecimalMark::Unknown);
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            if (marks[column] == DecimalMark::Unknown)
                marks[column] = decimalMarkOf(row.cells[column]);
            hasPoints = hasPoints || (row.cells[column].contains('.') && parseReal(row.cells[column]));
        }
    }
    const auto points = std::ranges::count(marks, DecimalMark::Point);
    const auto commas = std::ranges::count(marks, DecimalMark::Comma);
    if (commas > 0)
        layout.decimalMark = points > 0 ? DecimalMark::Unknown : DecimalMark::Comma;
    else if (layout.separator != ';' && (points > 0 || hasPoints))
        layout.decimalMark = DecimalMark::Point;
    std::ranges::replace(marks, DecimalMark::Unknown, layout.decimalMark);
}

} // namespace

std::string narrowed(std::string_view text)
{
    const bool isAscii = std::ranges::none_of(text, [](char c) { return (c & 0x80) != 0; });
    return isAscii ? std::string(text)
                   : toQString(text).normalized(QString::NormalizationForm_KC).toStdString();
}

std::string columnKey(std::string_view name)
{
    std::string key = lowerCase(narrowed(name));
    std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '\t'; });
    return key;
}

std::string unitOf(std::string_view name)
{
    const std::string key = columnKey(name);
    const std::size_t open = key.rfind('(');
    return open != std::string::npos && key.ends_with(')') ? key.substr(open + 1, key.size() - open - 2) : "";
}

bool isGroupedBy(std::string_view number, char mark)
{
    number.remove_prefix(number.starts_with('-') ? 1 : 0);
    number = number.substr(0, number.find(mark == ',' ? '.' : ','));
    const std::size_t first = number.find(mark);
    if (first == 0 || first > 3 || number.starts_with('0') || (number.size() - first) % 4 != 0)
        return false;
    for (std::size_t at = 0; at < number.size(); ++at) {
        if (at >= first && (at - first) % 4 == 0 ? number[at] != mark : unsigned(number[at] - '0') > 9)
            return false;
    }
    return true;
}

std::optional<TableLayout> detectLayout(std::string_view head, const TableShape& shape)
{
    std::vector<std::string> known;
    std::ranges::transform(shape.knownColumns, std::back_inserter(known), columnKey);
    const auto namesKnownColumn = [&](const HeadRow& row) {
        return std::ranges::any_of(row.cells, [&](const std::string& cell) {
            return std::ranges::contains(known, columnKey(cell));
        });
    };
    std::optional<TableLayout> best;
    std::size_t bestScore = 0;
    for (const char separator : {';', '\t', '|', ','}) { // On a tie, commas are decimal marks.
        const std::vector<HeadRow> rows = splitHead(std::string(head), separator);
        if (rows.empty())
            return TableLayout{.bodyOffset = head.size()};
        const auto header =
            known.empty()
                ? std::ranges::max_element(rows, {}, [](const HeadRow& row) { return row.cells.size(); })
                : std::ranges::find_if(rows, namesKnownColumn);
        if (header == rows.end())
            continue;
        const std::size_t score = known.empty() ? rowsOfCommonWidth(rows) : header->cells.size();
        if (best && score <= bestScore && (score > 0 || bestScore > 0))
            continue;
        bestScore = score;
        best = {.separator = separator};
        detectDecimalMarks(rows, *best);
        if (shape.hasHeader) {
            best->header = header->cells;
            best->bodyOffset = header->end;
        }
    }
    return best;
}

} // namespace stepscope
