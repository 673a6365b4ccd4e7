#include "views/tables/row_tree.h"

#include <algorithm>

namespace stepscope {

std::shared_ptr<RowTree> RowTree::of(const TablePtr& table, const std::string& pathKey)
{
    const auto paths = table->findColumn(pathKey);
    const auto depths = table->findColumn("depth");
    if (!paths || !depths)
        return nullptr;
    auto tree = std::make_shared<RowTree>();
    tree->m_column = *paths;
    for (std::size_t row = 0; row < table->rowCount(); ++row)
        tree->m_depths.push_back(int(numberIn(table->cell(row, *depths)).value_or(0)));
    return std::ranges::any_of(tree->m_depths, [](int depth) { return depth > 0; }) ? tree : nullptr;
}

void RowTree::setFolded(std::size_t row, bool folded)
{
    if (folded)
        m_folded.insert(row);
    else
        m_folded.erase(row);
}

RowOrder RowTree::shownRows() const
{
    RowOrder rows;
    for (std::size_t row = 0; row < m_depths.size(); ++row) {
        if (rows.empty() || !isFolded(rows.back()) || m_depths[row] <= m_depths[rows.back()])
            rows.push_back(std::uint32_t(row));
    }
    return rows;
}

} // namespace stepscope
