#pragma once

#include "model/table/table.h"

#include <memory>

namespace stepscope {

class Statement;

/// Collects the rows of a statement. SQLite types values and not columns, so each column's unit follows from
/// its values and its name.
class ResultBuilder {
public:
    explicit ResultBuilder(const Statement& statement);
    ~ResultBuilder();
    Q_DISABLE_COPY_MOVE(ResultBuilder)

    /// Takes the statement's current row. Returns about how many bytes it needs.
    std::size_t addRow();
    std::size_t rowCount() const;
    TablePtr finish();

    struct Values;

private:
    const Statement& m_statement;
    std::unique_ptr<Values> m_values;
};

} // namespace stepscope
