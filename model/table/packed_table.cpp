#include "model/table/packed_table.h"

#include "model/core/error.h"
#include "model/core/hash_map.h"
#include "model/core/large_vector.h"
#include "model/core/parallel.h"

#include <bit>

namespace stepscope {
namespace {

enum CellKind : std::uint8_t { MissingCell, IntegerCell, RealCell, FlagCell, TextCell };

PackedTable::Values packColumn(const Table& table, std::size_t column, const RowOrder& rows)
{
    PackedTable::Values values{table.columns()[column]};
    reserveLarge(values.kinds, rows.size());
    reserveLarge(values.bits, rows.size());
    StringPool texts;
    HashMap<std::pair<const char*, std::size_t>, std::uint32_t> byAddress;
    for (const std::uint32_t row : rows) {
        const Cell cell = table.cell(row, column);
        std::uint64_t bits = 0;
        if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
            bits = std::uint64_t(*integer);
        } else if (const auto* text = std::get_if<std::string_view>(&cell)) {
            const auto [known, isNew] = byAddress.try_emplace({text->data(), text->size()});
            bits = known->second = isNew ? texts.intern(*text) : known->second;
        } else if (const auto* real = std::get_if<double>(&cell)) {
            bits = std::bit_cast<std::uint64_t>(*real);
        } else if (cell == Cell(true)) {
            bits = 1;
        }
        values.kinds.push_back(std::uint8_t(cell.index()));
        values.bits.push_back(bits);
    }
    for (std::uint32_t id = 0; id < texts.size(); ++id)
        values.texts.add(texts[id]);
    if (std::ranges::all_of(values.kinds, [](std::uint8_t kind) { return kind == MissingCell; }))
        values.bits = std::vector<std::uint64_t>();
    return values;
}

std::vector<Column> columnsOf(const PackedTable& packed)
{
    std::vector<Column> columns;
    std::ranges::transform(packed.columns, std::back_inserter(columns), &PackedTable::Values::column);
    return columns;
}

class UnpackedTable final : public Table {
public:
    explicit UnpackedTable(PackedTable packed) : Table(columnsOf(packed)), m_packed(std::move(packed)) {}

    std::size_t rowCount() const override { return m_packed.rows; }

    Cell cell(std::size_t row, std::size_t column) const override
    {
        const PackedTable::Values& values = m_packed.columns[column];
        switch (values.kinds[row]) {
        case IntegerCell:
            return std::int64_t(values.bits[row]);
        case RealCell:
            return std::bit_cast<double>(values.bits[row]);
        case FlagCell:
            return values.bits[row] != 0;
        case TextCell:
            return values.texts[values.bits[row]];
        default:
            return {};
        }
    }

    std::optional<Place> place(std::size_t row) const override
    {
        const auto found = std::ranges::lower_bound(m_packed.places, row, {}, &PackedTable::RowPlace::row);
        if (found == m_packed.places.end() || found->row != row)
            return std::nullopt;
        return Place{found->rank, {found->begin, found->end}, found->track};
    }

private:
    PackedTable m_packed;
};

} // namespace

bool PackedTable::Values::isSound() const
{
    for (std::size_t row = 0; row < kinds.size(); ++row) {
        if (kinds[row] != MissingCell &&
            (row >= bits.size() || (kinds[row] == TextCell && bits[row] >= texts.size())))
            return false;
    }
    return true;
}

bool PackedTable::isSound() const
{
    return !columns.empty() &&
           std::ranges::all_of(columns, [this](const Values& each) { return each.kinds.size() == rows; });
}

PackedTable packRows(const Table& table, const RowOrder& rows, const std::stop_token& stop)
{
    PackedTable packed{.rows = rows.size(),
                       .columns = std::vector<PackedTable::Values>(table.columns().size())};
    parallelFor(packed.columns.size(), coreCount(), [&](std::size_t column, int) {
        throwIfStopped(stop);
        packed.columns[column] = packColumn(table, column, rows);
    });
    return packed;
}

PackedTable packTable(const Table& table, const std::stop_token& stop)
{
    PackedTable packed = packRows(table, selectRows(table, {}, stop), stop);
    for (std::uint32_t row = 0; row < packed.rows; ++row) {
        if (const auto place = table.place(row))
            packed.places.push_back({row, place->rank, place->span.begin, place->span.end, place->track});
    }
    return packed;
}

TablePtr unpackTable(PackedTable packed)
{
    return std::make_shared<const UnpackedTable>(std::move(packed));
}

} // namespace stepscope
