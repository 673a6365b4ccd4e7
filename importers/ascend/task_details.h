#pragma once

#include "importers/support/export_database.h"
#include "importers/support/json_members.h"
#include "importers/support/rows_by_id.h"
#include "model/core/string_pool.h"

namespace stepscope {

/// What the other tables of a SQLite export say of the rows of TASK, by globalTaskId.
class TaskDetails {
public:
    /// A task that is part of a communication operation.
    struct Piece {
        std::uint32_t type = 0; ///< In `texts`, as is `link`.
        std::uint32_t link = 0;
        std::optional<std::int64_t> operation, plane, source, destination, bytes;
    };

    explicit TaskDetails(ExportDatabase& database);

    /// Adds the task's hardware counters, under the names that a text export gives them.
    void addCounters(std::optional<std::int64_t> task, JsonMembers& members);

    StringPool texts;
    StringPool specs;                 ///< For specOfCells(), without a stream.
    RowsById<std::uint32_t> computes; ///< In `specs`.
    RowsById<Piece> pieces;

private:
    struct CounterKind {
        std::string key;
        double divisor = 1;
    };
    struct CounterRun {
        std::size_t first = 0;
        std::size_t end = 0;
    };

    void readComputes(ExportDatabase& database);
    void readCounters(ExportDatabase& database);
    void readPieces(ExportDatabase& database);

    std::vector<CounterKind> m_kinds;
    RowsById<CounterRun> m_counterRuns; ///< Stretches of the next two.
    std::vector<std::uint32_t> m_counterKinds;
    std::vector<double> m_counterValues;
};

} // namespace stepscope
