#pragma once

#include "model/core/string_pool.h"
#include "model/table/row_query.h"

namespace stepscope {

/// A table by columns, for another process. Python's package reads its encoded form, so raise kFormat with
/// any change.
struct PackedTable {
    static constexpr std::uint64_t kFormat = 0x3153'4C4F'4353'5453; // "STSCOLS1"

    struct Values {
        Column column;
        std::vector<std::uint8_t> kinds; ///< Each cell's Cell::index().
        std::vector<std::uint64_t> bits; ///< Of a number, or a place in `texts`. Empty if all are missing.
        TextList texts;

        bool isSound() const;
    };
    struct RowPlace {
        static constexpr bool kColumnar = true;
        std::uint32_t row = 0;
        int rank = 0;
        Nanos begin = 0;
        Nanos end = 0;
        TrackId track = kNoTrack;
    };

    std::uint64_t format = kFormat;
    std::uint64_t rows = 0;
    std::vector<Values> columns;
    std::vector<RowPlace> places; ///< By row.

    bool isSound() const;
};

/// Without places.
PackedTable packRows(const Table& table, const RowOrder& rows, const std::stop_token& stop);
/// All of it.
PackedTable packTable(const Table& table, const std::stop_token& stop);
TablePtr unpackTable(PackedTable packed);

} // namespace stepscope
