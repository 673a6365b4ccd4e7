#pragma once

#include "model/table/row_query.h"

#include <memory>
#include <set>

namespace stepscope {

/// The rows of a table that lists a tree by paths such as "a/b", parents first, and which are folded.
class RowTree {
public:
    /// Null if no row lies within another.
    static std::shared_ptr<RowTree> of(const TablePtr& table, const std::string& pathKey);

    std::size_t column() const { return m_column; }
    int depthOf(std::size_t row) const { return m_depths[row]; }
    bool hasChildren(std::size_t row) const
    {
        return row + 1 < m_depths.size() && m_depths[row + 1] > m_depths[row];
    }
    bool isFolded(std::size_t row) const { return m_folded.contains(row); }
    void setFolded(std::size_t row, bool folded);
    /// Those that no folded row hides.
    RowOrder shownRows() const;

private:
    std::size_t m_column = 0;
    std::vector<int> m_depths;
    std::set<std::size_t> m_folded;
};

} // namespace stepscope
