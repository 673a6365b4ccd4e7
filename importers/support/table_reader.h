#pragma once

#include "model/core/text.h"
#include "model/core/time.h"

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stepscope {

class RankWriter;
class TableReader;

/// Nothing: the table lacks the column, and its cells read as missing.
using ColumnIndex = std::optional<std::size_t>;

/// Valid during the call that it is passed to. Numbers are missing if the cell is empty or N/A, and also,
/// with a note, if it is no number; one that could be read in two ways is an Error.
class TableRow {
public:
    std::size_t size() const { return m_cells.size(); }
    /// Without quotes and surrounding space.
    std::string_view text(ColumnIndex column) const
    {
        return column && *column < size() ? m_cells[*column] : std::string_view();
    }
    /// The same, but N/A is empty.
    std::string_view value(ColumnIndex column) const
    {
        const std::string_view cell = text(column);
        const bool isMissing =
            cell.size() == 3 && cell[1] == '/' && (cell[0] | ' ') == 'n' && (cell[2] | ' ') == 'a';
        return isMissing ? std::string_view() : cell;
    }

    /// The number times 10^decimals, exactly.
    std::optional<std::int64_t> scaled(ColumnIndex column, int decimals) const;
    std::optional<std::int64_t> integer(ColumnIndex column) const { return scaled(column, 0); }
    std::optional<Nanos> microseconds(ColumnIndex column) const { return scaled(column, 3); }
    /// Microseconds, but an Error if a spreadsheet has rounded them to a few digits.
    std::optional<Nanos> timestamp(ColumnIndex column) const;
    std::optional<double> real(ColumnIndex column) const;
    /// A number as a program would write it, or else the value.
    std::string plainValue(ColumnIndex column) const;
    bool hasDecimalCommas() const;

    /// Counts the row in a note as unusable.
    void reject() const { m_rejected = true; }

private:
    friend class TableReader;
    bool hasDecimalComma(ColumnIndex column) const;
    std::string plainNumber(ColumnIndex column) const;
    template <typename Parse>
    auto number(ColumnIndex column, const Parse& parse) const;

    const TableReader* m_reader = nullptr;
    std::vector<std::string_view> m_cells;
    std::uint64_t m_offset = 0;
    mutable bool m_rejected = false;
    mutable bool m_hasBadNumber = false;
};

struct TableShape {
    /// The header is the first row that has one of these names; rows above are a title. If there are none,
    /// it is the first of the widest rows near the top.
    std::vector<std::string_view> knownColumns;
    bool hasHeader = true;
    bool allowsRaggedRows = false; ///< Otherwise a row of another width than the header is rejected.
};

/// Reads CSV as programs write it and as people save it: with commas, semicolons or tabs, decimal commas, any
/// line ends, blank rows, a title above the header and a row of totals below. Rejected rows become a note.
class TableReader {
public:
    /// Reads up to the header. An empty file has no columns and no rows; one without the header is an Error.
    TableReader(const Path& file, RankWriter& writer, TableShape shape = {});
    ~TableReader();
    Q_DISABLE_COPY_MOVE(TableReader)

    const std::vector<std::string>& header() const;
    /// The first of these names that the table has. Letter case, spaces and underscores do not matter.
    ColumnIndex column(std::initializer_list<std::string_view> names) const;
    /// The same, but an Error if it has none.
    std::size_t requiredColumn(std::initializer_list<std::string_view> names) const;
    /// For tables whose names vary between versions, given the known names of each column in the usual order.
    /// A column with none of them goes by its position, unless the others show that the order has changed.
    std::vector<ColumnIndex>
    columnsInOrder(std::initializer_list<std::initializer_list<std::string_view>> names) const;

    /// In file order.
    void forEachRow(const std::function<void(const TableRow&)>& visit);

    /// For large tables. The caller owns pipelineSlots(threads) batches, named by slot.
    struct BatchStages {
        std::function<void(std::size_t slot, const TableRow&)> add; ///< In parallel for different slots.
        std::function<void(std::size_t slot)> close;                ///< Likewise, after a batch's last row.
        std::function<void(std::size_t slot)> consume;              ///< One at a time, in file order.
    };
    void forEachBatch(int threads, const BatchStages& stages);

private:
    friend class TableRow;
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace stepscope
