#include "model/reports/call_tree_table.h"

#include "model/table/declare.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

struct NodeRow {
    const CallTrees* trees;
    NodeId id;
    NodeId tree;
    std::uint32_t treeNumber;

    const CallNode& node() const { return trees->nodes[id]; }
    Cell percent(Nanos part) const
    {
        const Nanos whole = trees->nodes[tree].total;
        return node().parallel || whole == 0 ? Cell() : Cell(100 * double(part) / double(whole));
    }
    std::optional<Place> place() const { return node().place(); }
};

std::vector<Field<NodeRow>> nodeFields(bool compares)
{
    std::vector<Field<NodeRow>> fields = {
        {"tree", QT_TRANSLATE_NOOP("Reports", "Tree"),
         QT_TRANSLATE_NOOP("Reports", "Its tree, counted from 0. Trees overlap in time: do not add them."),
         Unit::Id, [](const NodeRow& row) { return numberCell(row.treeNumber); }},
        {"tree_name", QT_TRANSLATE_NOOP("Reports", "Tree name"),
         QT_TRANSLATE_NOOP("Reports", "The thread or the part of a log that the tree is of."), Unit::Text,
         [](const NodeRow& row) { return textCell(row.trees->nameOf(row.tree)); }},
        {"depth", QT_TRANSLATE_NOOP("Reports", "Depth"),
         QT_TRANSLATE_NOOP("Reports",
                           "0 for a root. The parent is the nearest row above with a smaller depth."),
         Unit::Count, [](const NodeRow& row) { return numberCell(std::int64_t(row.node().level) - 1); }},
        {"name", QT_TRANSLATE_NOOP("Reports", "Name"),
         QT_TRANSLATE_NOOP("Reports", "The name that the calls on this path share."), Unit::Text,
         [](const NodeRow& row) { return textCell(row.trees->nameOf(row.id)); }},
        {"count", QT_TRANSLATE_NOOP("Reports", "Calls"),
         QT_TRANSLATE_NOOP("Reports", "The calls on this path."), Unit::Count,
         [](const NodeRow& row) { return row.node().count == 0 ? Cell() : numberCell(row.node().count); }},
        {"total_us", QT_TRANSLATE_NOOP("Reports", "Total"),
         QT_TRANSLATE_NOOP("Reports", "The time in these calls and their callees."), Unit::Microseconds,
         [](const NodeRow& row) { return row.node().parallel ? Cell() : numberCell(row.node().total); }},
        {"percent", QT_TRANSLATE_NOOP("Reports", "Share"),
         QT_TRANSLATE_NOOP("Reports", "The total as a part of its tree."), Unit::Percent,
         [](const NodeRow& row) { return row.percent(row.node().total); }},
        {"self_us", QT_TRANSLATE_NOOP("Reports", "Self"),
         QT_TRANSLATE_NOOP("Reports", "The time in these calls less that in their direct callees."),
         Unit::Microseconds,
         [](const NodeRow& row) {
             return row.node().parallel || row.id == row.tree ? Cell() : numberCell(row.node().self);
         }},
        {"parallel", QT_TRANSLATE_NOOP("Reports", "Parallel"),
         QT_TRANSLATE_NOOP("Reports",
                           "Set if it ran in a parallel region, where only the longest call is timed."),
         Unit::Flag, [](const NodeRow& row) { return Cell(row.node().parallel); }},
        {"max_us", QT_TRANSLATE_NOOP("Reports", "Longest call"),
         QT_TRANSLATE_NOOP("Reports", "The duration of the longest of these calls."), Unit::Microseconds,
         [](const NodeRow& row) { return numberCell(row.node().longest); }},
    };
    if (compares) {
        fields.push_back(
            {"delta_us", QT_TRANSLATE_NOOP("Reports", "Change per step"),
             QT_TRANSLATE_NOOP("Reports", "Its total per step less the baseline's: positive is slower."),
             Unit::Microseconds, [](const NodeRow& row) { return numberCell(row.node().change); }});
    }
    return fields;
}

} // namespace

std::vector<Column> callTreeColumns(bool compares)
{
    return columnsOf(nodeFields(compares));
}

TablePtr callTreeTable(const std::shared_ptr<const CallTrees>& trees, bool withTrees)
{
    RowSet<NodeRow> set{.owner = trees};
    std::uint32_t number = 0;
    for (const NodeId tree : trees->childrenOf(kNoNode)) {
        for (NodeId id = withTrees ? tree : tree + 1; id < trees->nodes[tree].end; ++id)
            set.rows.push_back({trees.get(), id, tree, number});
        ++number;
    }
    return makeTable(nodeFields(trees->hasBaseline), std::move(set));
}

} // namespace stepscope
