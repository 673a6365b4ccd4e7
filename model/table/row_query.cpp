#include "model/table/row_query.h"

#include "model/core/decimal.h"
#include "model/core/error.h"
#include "model/core/hash_map.h"
#include "model/core/parallel.h"
#include "model/core/string_pool.h"

#include <QCoreApplication>

#include <bit>
#include <numeric>
#include <ranges>

namespace stepscope {
namespace {

constexpr std::size_t kRowsPerTask = 1 << 16;

/// Remembers a result per text. Equal texts mostly share their address, so they are rarely read again.
template <typename Value>
class ByAddress {
public:
    template <typename Compute>
    Value get(std::string_view text, const Compute& compute)
    {
        const auto [entry, isNew] = m_known.try_emplace({text.data(), text.size()});
        if (isNew)
            entry->second = compute(text);
        return entry->second;
    }

private:
    HashMap<std::pair<const char*, std::size_t>, Value> m_known;
};

class RowFilter {
public:
    RowFilter(const Table& table, const RowQuery& query)
        : m_table(table), m_query(query), m_text(toQString(query.text))
    {
        for (const RowQuery::Condition& condition : query.equals)
            m_numbers.push_back(
                parseScaled(condition.value, decimalsOf(table.columns()[condition.column].unit)));
        for (std::size_t column = 0; column < table.columns().size(); ++column) {
            if (table.columns()[column].unit == Unit::Text)
                m_textColumns.push_back(column);
        }
    }

    bool accepts(std::size_t row)
    {
        for (std::size_t i = 0; i < m_query.equals.size(); ++i) {
            if (!meets(m_table.cell(row, m_query.equals[i].column), m_query.equals[i].value, m_numbers[i]))
                return false;
        }
        for (const RowQuery::Range& range : m_query.ranges) {
            const auto number = numberIn(m_table.cell(row, range.column));
            const bool inRange = number && *number >= range.least && *number <= range.most;
            if (!inRange)
                return false;
        }
        return m_text.isEmpty() || std::ranges::any_of(m_textColumns, [&](std::size_t column) {
                   return holdsText(m_table.cell(row, column));
               });
    }

private:
    static bool meets(const Cell& cell, const std::string& value, std::optional<std::int64_t> scaled)
    {
        if (const auto* text = std::get_if<std::string_view>(&cell))
            return *text == value;
        if (const auto* integer = std::get_if<std::int64_t>(&cell))
            return *integer == scaled;
        if (const auto* real = std::get_if<double>(&cell))
            return *real == parseReal(value);
        return plainText(cell, Unit::Flag) == value;
    }

    bool holdsText(const Cell& cell)
    {
        const auto* text = std::get_if<std::string_view>(&cell);
        return text && m_matches.get(*text, [this](std::string_view each) {
            return toQString(each).contains(m_text, Qt::CaseInsensitive);
        });
    }

    const Table& m_table;
    const RowQuery& m_query;
    QString m_text;
    std::vector<std::optional<std::int64_t>> m_numbers;
    std::vector<std::size_t> m_textColumns;
    ByAddress<bool> m_matches;
};

RowOrder filterRows(const Table& table, const RowQuery& query, const std::stop_token& stop)
{
    RowOrder rows;
    if (query.equals.empty() && query.ranges.empty() && query.text.empty()) {
        rows.resize(table.rowCount());
        std::iota(rows.begin(), rows.end(), 0U);
        return rows;
    }
    std::vector<RowOrder> parts((table.rowCount() + kRowsPerTask - 1) / kRowsPerTask);
    std::vector<RowFilter> filters(coreCount(), RowFilter(table, query));
    parallelFor(parts.size(), int(filters.size()), [&](std::size_t part, int worker) {
        throwIfStopped(stop);
        for (std::size_t row = part * kRowsPerTask;
             row < std::min(table.rowCount(), (part + 1) * kRowsPerTask); ++row) {
            if (filters[worker].accepts(row))
                parts[part].push_back(std::uint32_t(row));
        }
    });
    for (const RowOrder& part : parts)
        rows.insert(rows.end(), part.begin(), part.end());
    return rows;
}

struct KeyedRow {
    std::uint64_t key;
    std::uint32_t row;
};

constexpr std::uint64_t kSignBit = std::uint64_t(1) << 63;

std::uint64_t orderedBits(double value)
{
    const auto bits = std::bit_cast<std::uint64_t>(value + 0.0);
    return (bits & kSignBit) != 0 ? ~bits : bits | kSignBit;
}

/// A stable radix sort over only those bits in which the keys differ.
void sortByKey(std::vector<KeyedRow>& rows, const std::stop_token& stop)
{
    constexpr int kDigitBits = 11;
    constexpr std::uint64_t kDigitMask = (1 << kDigitBits) - 1;
    if (std::ranges::is_sorted(rows, {}, &KeyedRow::key))
        return;
    const auto [least, most] = std::ranges::minmax(rows, {}, &KeyedRow::key);
    std::vector<KeyedRow> sorted(rows.size());
    for (int shift = 0; shift < int(std::bit_width(most.key - least.key)); shift += kDigitBits) {
        throwIfStopped(stop);
        const auto digit = [shift, base = least.key](const KeyedRow& row) {
            return (row.key - base) >> shift & kDigitMask;
        };
        std::vector<std::uint32_t> next(kDigitMask + 1);
        for (const KeyedRow& row : rows)
            ++next[digit(row)];
        std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
        for (const KeyedRow& row : rows)
            sorted[next[digit(row)]++] = row;
        rows.swap(sorted);
    }
}

/// Turns keys that are ids in `texts` into the texts' places in order.
void rankTexts(std::vector<KeyedRow>& rows, const StringPool& texts)
{
    std::vector<std::uint32_t> order(texts.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](std::uint32_t id) { return texts[id]; });
    std::vector<std::uint32_t> places(order.size());
    for (std::uint32_t place = 0; place < order.size(); ++place)
        places[order[place]] = place;
    for (KeyedRow& row : rows)
        row.key = places[row.key];
}

void sortRows(const Table& table, std::size_t column, bool descending, RowOrder& rows,
              const std::stop_token& stop)
{
    std::vector<KeyedRow> numbers;
    std::vector<KeyedRow> words;
    RowOrder missing;
    StringPool texts;
    ByAddress<std::uint32_t> textIds;
    const Unit unit = table.columns()[column].unit;
    (unit == Unit::Text ? words : numbers).reserve(rows.size());
    // Only a query's result can mix integers with reals.
    const bool hasReals = std::ranges::any_of(
        rows | std::views::take(
                   unit == Unit::Text || unit == Unit::Real || unit == Unit::Percent ? rows.size() : 0),
        [&](std::uint32_t row) { return std::holds_alternative<double>(table.cell(row, column)); });
    for (const std::uint32_t row : rows) {
        const Cell cell = table.cell(row, column);
        if (const auto* integer = std::get_if<std::int64_t>(&cell))
            numbers.push_back(
                {hasReals ? orderedBits(double(*integer)) : std::uint64_t(*integer) ^ kSignBit, row});
        else if (const auto* text = std::get_if<std::string_view>(&cell))
            words.push_back(
                {textIds.get(*text, [&](std::string_view each) { return texts.intern(each); }), row});
        else if (const auto* real = std::get_if<double>(&cell))
            numbers.push_back({orderedBits(*real), row});
        else if (const auto* flag = std::get_if<bool>(&cell))
            numbers.push_back({*flag ? 1U : 0U, row});
        else
            missing.push_back(row);
    }
    rankTexts(words, texts);
    rows.clear();
    for (std::vector<KeyedRow>* keyed : {&numbers, &words}) {
        for (KeyedRow& row : *keyed)
            row.key = descending ? ~row.key : row.key;
        sortByKey(*keyed, stop);
        for (const KeyedRow& row : *keyed)
            rows.push_back(row.row);
    }
    rows.insert(rows.end(), missing.begin(), missing.end());
}

} // namespace

RowOrder selectRows(const Table& table, const RowQuery& query, const std::stop_token& stop)
{
    if (table.rowCount() > std::size_t(std::numeric_limits<int>::max()))
        throw Error(QCoreApplication::translate(
            "Reports", "The table has over two billion rows. Choose a rank or a step."));
    RowOrder rows = filterRows(table, query, stop);
    if (query.sortColumn)
        sortRows(table, *query.sortColumn, query.descending, rows, stop);
    return rows;
}

std::vector<bool> recordedColumns(const Table& table, const RowOrder& rows, const std::stop_token& stop)
{
    std::vector<char> recorded(table.columns().size());
    parallelFor(recorded.size(), rows.size() > kRowsPerTask ? coreCount() : 1, [&](std::size_t column, int) {
        throwIfStopped(stop);
        recorded[column] = char(std::ranges::any_of(
            rows, [&](std::uint32_t row) { return table.cell(row, column).index() != 0; }));
    });
    return {recorded.begin(), recorded.end()};
}

} // namespace stepscope
