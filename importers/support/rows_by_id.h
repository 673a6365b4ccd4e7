#pragma once

#include "model/core/large_vector.h"
#include "model/core/sorting.h"

#include <cstdint>
#include <optional>

namespace stepscope {

/// Rows of one table for another to look up. Ids mostly rise in both, so a sorted list is several times
/// quicker and smaller than a hash table.
template <typename Value>
class RowsById {
public:
    struct Row {
        std::int64_t id;
        Value value;
    };

    void add(std::optional<std::int64_t> id, const Value& value)
    {
        if (!id)
            return;
        m_isSorted = m_isSorted && (m_rows.empty() || m_rows.back().id <= *id);
        appendLarge(m_rows, {*id, value});
    }

    /// In the order in which they were added.
    std::span<const Row> with(std::optional<std::int64_t> id)
    {
        if (!id)
            return {};
        const std::span<const Row> rows = all();
        std::size_t end = m_last = lowerBoundNear(rows, m_last, *id, &Row::id);
        while (end < rows.size() && rows[end].id == *id)
            ++end;
        return rows.subspan(m_last, end - m_last);
    }

    /// The last that was added, or null.
    const Value* find(std::optional<std::int64_t> id)
    {
        const std::span<const Row> rows = with(id);
        return rows.empty() ? nullptr : &rows.back().value;
    }

    /// For several threads at once, after all() has been called. It is quickest where ids count up by one.
    const Value* peek(std::optional<std::int64_t> id) const
    {
        if (!id || m_rows.empty())
            return nullptr;
        const std::size_t guess =
            std::min<std::size_t>(m_rows.size() - 1, std::uint64_t(*id) - std::uint64_t(m_rows.front().id));
        const std::size_t at = lowerBoundNear(std::span(m_rows), guess, *id, &Row::id);
        return at < m_rows.size() && m_rows[at].id == *id ? &m_rows[at].value : nullptr;
    }
    std::span<const Row> all()
    {
        if (!std::exchange(m_isSorted, true))
            std::ranges::stable_sort(m_rows, {}, &Row::id);
        return m_rows;
    }

private:
    std::vector<Row> m_rows;
    std::size_t m_last = 0;
    bool m_isSorted = true;
};

} // namespace stepscope
