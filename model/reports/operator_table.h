#pragma once

#include "model/rank/operators/operators.h"

#include <memory>

namespace stepscope {

struct OperatorRow {
    int rank = 0;
    Operator figures;
    std::optional<double> share;  ///< Percent of the cost of its kind, in its rank and tree.
    std::optional<Nanos> current; ///< The cost per step. Both are set if there is a baseline.
    std::optional<Nanos> baseline;
    std::string shortName; ///< Of a kernel, unless that is its name.
};

/// The operators of each rank in scope. With a baseline it also lists those that only the baseline has.
class OperatorTable final : public Table {
public:
    /// The step is the scope's.
    static std::shared_ptr<const OperatorTable> make(const Run& run, const Scope& scope, OperatorQuery query,
                                                     const std::stop_token& stop);
    /// A table may have more: the differences from a baseline, and the profile's own metrics.
    static std::vector<Column> declaredColumns(OperatorDetail detail);

    OperatorTable(std::vector<OperatorRow> rows, std::vector<std::size_t> fields,
                  std::vector<std::string> metrics);

    const std::vector<OperatorRow>& rows() const { return m_rows; }
    std::size_t rowCount() const override { return m_rows.size(); }
    Cell cell(std::size_t row, std::size_t column) const override;

private:
    std::vector<OperatorRow> m_rows;
    std::vector<std::size_t> m_fields;
    std::vector<std::string> m_metrics;
};

} // namespace stepscope
