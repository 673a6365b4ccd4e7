#include "model/core/hash_map.h"
#include "model/sql/virtual_table.h"
#include "model/table/row_query.h"

#include <map>

namespace stepscope {
namespace {

/// SQLite makes no index of a virtual table, so this does for the columns that a query matches on.
class ReportSource final : public RowSource {
public:
    ReportSource(const Report& report, QueryContext& context) : m_report(report), m_context(context) {}

    double expectedRows() const override { return 10'000; }

    double selectivity(std::size_t column, SqlOperator comparison) const override
    {
        const Unit unit = m_report.columns[column].unit;
        const bool isExact = unit == Unit::Text || unit == Unit::Id || unit == Unit::Nanoseconds;
        return comparison == SqlOperator::Equal && isExact ? 0.05 : 1;
    }

    std::unique_ptr<RowCursor> open() override;

    const Table& table() const { return *m_table; }

    /// Includes the rows whose value only hashes alike.
    const RowOrder& rowsWith(std::size_t column, const Cell& value)
    {
        const auto [index, isNew] = m_indexes.try_emplace(column);
        for (std::uint32_t row = 0; isNew && row < m_table->rowCount(); ++row) {
            throwIfStopped(m_context.stop);
            index->second[std::hash<Cell>()(m_table->cell(row, column))].push_back(row);
        }
        const auto found = index->second.find(std::hash<Cell>()(value));
        return found == index->second.end() ? m_noRows : found->second;
    }

private:
    const Report& m_report;
    QueryContext& m_context;
    TablePtr m_table;
    std::map<std::size_t, HashMap<std::size_t, RowOrder>> m_indexes;
    RowOrder m_noRows;
};

class ReportCursor final : public RowCursor {
public:
    explicit ReportCursor(ReportSource& source) : m_source(source) {}

    void start(std::span<const Constraint> constraints, std::uint64_t /*usedColumns*/) override
    {
        m_rows = nullptr;
        m_next = 0;
        for (const Constraint& constraint : constraints) {
            const RowOrder& rows = m_source.rowsWith(constraint.column, constraint.value);
            if (!m_rows || rows.size() < m_rows->size())
                m_rows = &rows;
        }
    }

    bool next() override
    {
        if (m_next == (m_rows ? m_rows->size() : m_source.table().rowCount()))
            return false;
        m_row = m_rows ? (*m_rows)[m_next] : m_next;
        ++m_next;
        return true;
    }

    Cell cell(std::size_t column) override { return m_source.table().cell(m_row, column); }
    std::int64_t rowId() const override { return std::int64_t(m_row); }

private:
    ReportSource& m_source;
    const RowOrder* m_rows = nullptr; ///< Null: all.
    std::size_t m_next = 0;
    std::size_t m_row = 0;
};

std::unique_ptr<RowCursor> ReportSource::open()
{
    if (!m_table)
        m_table = m_report.rows(m_context.run, {}, m_context.stop);
    return std::make_unique<ReportCursor>(*this);
}

} // namespace

std::unique_ptr<RowSource> reportSource(const Report& report, QueryContext& context)
{
    return std::make_unique<ReportSource>(report, context);
}

} // namespace stepscope
