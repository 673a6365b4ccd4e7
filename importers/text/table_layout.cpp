#include "importers/text/table_layout.h"

#include "importers/text/csv_syntax.h"
#include "model/core/decimal.h"

#include <algorithm>
#include <map>
#include <span>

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

DecimalMark decimalMarkOf(std::span<const HeadRow> rows, char separator)
{
    int points = 0;
    int commas = 0;
    bool hasAnyPoint = false;
    for (const HeadRow& row : rows) {
        for (std::string cell : row.cells) {
            const bool isPointed = contains(cell, ".") && parseReal(cell);
            hasAnyPoint = hasAnyPoint || isPointed;
            points += int(isPointed && !isGroupedBy(cell, '.'));
            if (const auto comma = cell.find(','); comma != std::string::npos && !isGroupedBy(cell, ',')) {
                cell[comma] = '.';
                commas += int(parseReal(cell).has_value());
            }
        }
    }
    if (points > 0 || commas > 0) // A list of two numbers looks like a decimal comma, so points weigh more.
        return points * 4 > commas ? DecimalMark::Point : DecimalMark::Comma;
    if (hasAnyPoint)
        return DecimalMark::Point;
    return separator == ';' ? DecimalMark::Comma : DecimalMark::Unknown;
}

} // namespace

std::string columnKey(std::string_view name)
{
    std::string key = lowerCase(name);
    std::erase_if(key,
                  [](char c) { return c == ' ' || c == '_' || c == '\t' || c == '\xC2' || c == '\xA0'; });
    return key;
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
            return std::ranges::count(known, columnKey(cell)) > 0;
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
        best = {.separator = separator, .decimalMark = decimalMarkOf(rows, separator)};
        if (shape.hasHeader) {
            best->header = header->cells;
            best->bodyOffset = header->end;
        }
    }
    return best;
}

} // namespace stepscope
