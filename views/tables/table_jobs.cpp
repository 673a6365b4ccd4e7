#include "views/tables/table_jobs.h"

#include "model/core/error.h"
#include "model/table/comparisons.h"
#include "model/table/table_writers.h"
#include "views/look/keywords.h"
#include "views/tables/table_model.h"

#include <stepscope/recorder.h>

#include <algorithm>
#include <array>

namespace stepscope {
namespace {

/// By row: whether a cell contains `text`, as it is written or as it is shown.
std::vector<bool> rowsContaining(const Table& table, const std::string& text, const std::stop_token& stop)
{
    std::vector<RowQuery> queries{{.text = text}};
    for (RowQuery::Condition& keyword : keywordsTranslatedTo(toQString(text), table))
        queries.push_back({.equals = {std::move(keyword)}});
    std::vector<bool> matches(table.rowCount());
    for (const RowQuery& query : queries) {
        for (const std::uint32_t row : selectRows(table, query, stop))
            matches[row] = true;
    }
    return matches;
}

double fullBarOf(const Table& table, std::size_t column)
{
    constexpr double kDwarfs = 10;
    constexpr std::size_t kFewestRows = 6;
    std::array<double, 4> largest{};
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (const double value = magnitudeOf(table.cell(row, column)); value > largest.back()) {
            largest.back() = value;
            std::ranges::sort(largest, std::greater());
        }
    }
    const auto* gap = std::ranges::adjacent_find(
        largest, [](double above, double below) { return below > 0 && above > kDwarfs * below; });
    return gap == largest.end() || table.rowCount() < kFewestRows ? largest.front() : gap[1] * 1.5;
}

} // namespace

SortOrder firstThatApplies(const std::vector<SortOrder>& orders, const Table& table)
{
    const auto found = std::ranges::find_if(
        orders, [&](const SortOrder& order) { return table.findColumn(order.key).has_value(); });
    return found == orders.end() ? SortOrder() : *found;
}

std::optional<RowQuery::Range> comparisonIn(const std::string& text, const Table& table,
                                            const TableQuery& query)
{
    std::vector<std::size_t> preferred;
    for (const std::string& key : {firstThatApplies(query.orders, table).key, query.barKey}) {
        if (const auto column = table.findColumn(key))
            preferred.push_back(*column);
    }
    return parseComparison(toQString(text), table, preferred);
}

std::shared_ptr<const RowOrder> arrangeRows(const Table& table, const TableQuery& query,
                                            const std::stop_token& stop)
{
    STEPSCOPE_TASK("sort and filter", "rows", table.rowCount());
    const SortOrder order = firstThatApplies(query.orders, table);
    RowQuery first{.sortColumn = table.findColumn(order.key), .descending = order.descending};
    // Filtering first leaves fewer rows to sort.
    std::vector<std::string> texts;
    for (const std::string& text : query.texts) {
        if (const auto range = comparisonIn(text, table, query))
            first.ranges.push_back(*range);
        else if (first.text.empty() && keywordsTranslatedTo(toQString(text), table).empty())
            first.text = text;
        else
            texts.push_back(text);
    }
    RowOrder rows = selectRows(table, first, stop);
    for (const std::string& text : texts) {
        const std::vector<bool> matches = rowsContaining(table, text, stop);
        std::erase_if(rows, [&](std::uint32_t row) { return !matches[row]; });
    }
    return std::make_shared<const RowOrder>(std::move(rows));
}

TableFacts studyTable(const Table& table, const std::string& barKey, const std::stop_token& stop)
{
    TableFacts facts{.recorded = recordedColumns(table, selectRows(table, {}, stop), stop)};
    if (const auto column = table.findColumn(barKey))
        facts.fullBar = fullBarOf(table, *column);
    return facts;
}

RowIdentity identityOf(const Table& table, std::size_t row, const std::vector<std::string>& keys)
{
    RowIdentity identity;
    for (const std::string& key : keys) {
        if (const auto column = table.findColumn(key))
            identity.emplace_back(key, plainText(table.cell(row, *column), table.columns()[*column].unit));
    }
    return identity;
}

std::optional<std::size_t> findRow(const Table& table, const RowIdentity& identity,
                                   const std::stop_token& stop)
{
    RowQuery query;
    for (const auto& [key, value] : identity) {
        const auto column = table.findColumn(key);
        if (!column)
            return std::nullopt;
        query.equals.push_back({*column, value});
    }
    const RowOrder rows = selectRows(table, query, stop);
    return rows.empty() ? std::nullopt : std::optional<std::size_t>(rows.front());
}

QString clipboardText(const Table& table, const RowOrder& rows, const std::vector<std::size_t>& columns,
                      const std::stop_token& stop)
{
    std::string text;
    for (const std::uint32_t row : rows) {
        throwIfStopped(stop);
        for (const std::size_t column : columns) {
            const Cell cell = table.cell(row, column);
            if (const auto* words = std::get_if<std::string_view>(&cell))
                appendCsvText(text, *words, '\t');
            else
                appendPlain(text, cell, table.columns()[column].unit);
            text += column == columns.back() ? '\n' : '\t';
        }
    }
    return toQString(text).chopped(text.empty() ? 0 : 1);
}

} // namespace stepscope
