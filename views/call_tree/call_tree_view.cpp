#include "views/call_tree/call_tree_view.h"

#include "model/reports/call_tree_table.h"
#include "views/charts/flame_graph.h"
#include "views/look/widgets.h"
#include "views/tables/table_model.h"
#include "views/tables/table_preferences.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

#include <algorithm>
#include <map>

namespace stepscope {

class CallTreeView::Model final : public QAbstractItemModel {
public:
    Model(QObject* owner, const QString& name, std::string barKey)
        : QAbstractItemModel(owner), m_barKey(std::move(barKey)), m_sortKey(m_barKey)
    {
        setObjectName(name);
        if (const auto chosen = TablePreferences::load(name); !chosen.sortKey.isEmpty()) {
            m_sortKey = chosen.sortKey.toStdString();
            m_descends = chosen.descending;
        }
    }

    const Content& content() const { return m_content; }
    const Column& column(int column) const { return m_content.table->columns()[m_columns[column]]; }
    static NodeId nodeOf(const QModelIndex& index)
    {
        return index.isValid() ? NodeId(index.internalId()) : kNoNode;
    }

    int sortColumn() const
    {
        for (int each = 0; each < int(m_columns.size()); ++each) {
            if (column(each).key == m_sortKey)
                return each;
        }
        return -1;
    }

    void setContent(Content content)
    {
        beginResetModel();
        m_content = std::move(content);
        m_children.clear();
        m_rows.resize(m_content.trees->nodes.size());
        m_columns.clear();
        const std::vector<CallNode>& nodes = m_content.trees->nodes;
        m_top =
            !nodes.empty() && nodes.front().end == nodes.size() ? 0 : kNoNode; // A lone tree needs no row.
        const bool hasLongest =
            std::ranges::any_of(nodes, [](const CallNode& node) { return node.longest != kNoTime; });
        for (const std::string_view key :
             {"name", "count", "total_us", "percent", "self_us", "delta_us", "max_us"}) {
            const bool isWanted =
                (key != "max_us" || hasLongest) && (key != "percent" || m_barKey == "total_us");
            if (const auto found = m_content.table->findColumn(key); found && isWanted)
                m_columns.push_back(*found);
        }
        endResetModel();
    }

    QModelIndex indexOf(NodeId node, int column = 0) const
    {
        if (node == kNoNode || node == m_top)
            return {};
        childrenOf(m_content.trees->nodes[node].parent);
        return createIndex(m_rows[node], column, node);
    }

    /// Of its tree, in the column with bars.
    double shareAt(const QModelIndex& index) const
    {
        const Cell cell = cellAt(index);
        const CallTrees& trees = *m_content.trees;
        if (column(index.column()).key != m_barKey || !std::holds_alternative<std::int64_t>(cell))
            return 0;
        const Nanos whole = std::max<Nanos>(1, trees.nodes[trees.treeOf(nodeOf(index))].total);
        return std::min(1.0, double(std::get<std::int64_t>(cell)) / double(whole));
    }

    QModelIndex index(int row, int column, const QModelIndex& parent) const override
    {
        return hasIndex(row, column, parent) ? createIndex(row, column, childrenOf(nodeUnder(parent))[row])
                                             : QModelIndex();
    }
    QModelIndex parent(const QModelIndex& child) const override
    {
        return child.isValid() ? indexOf(m_content.trees->nodes[nodeOf(child)].parent) : QModelIndex();
    }
    int rowCount(const QModelIndex& parent) const override
    {
        return !m_content.trees || parent.column() > 0 ? 0 : int(childrenOf(nodeUnder(parent)).size());
    }
    int columnCount(const QModelIndex& /*parent*/) const override { return int(m_columns.size()); }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
            return role == Qt::TextAlignmentRole && index.isValid() ? alignmentOf(index.column())
                                                                    : QVariant();
        const QString text = index.column() == 0 ? nodeTitle(*m_content.trees, nodeOf(index))
                                                 : cellText(cellAt(index), column(index.column()));
        return role == Qt::DisplayRole ? text : plainToolTip(text);
    }

    QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override
    {
        if (section < 0 || section >= int(m_columns.size()))
            return {};
        if (role == Qt::DisplayRole)
            return columnHeading(column(section)) + QString::fromUtf8(section != sortColumn() ? ""
                                                                      : m_descends            ? " ↓"
                                                                                              : " ↑");
        if (role == Qt::ToolTipRole)
            return plainToolTip(column(section).explanation());
        return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
    }

    void sortBy(int section)
    {
        emit layoutAboutToBeChanged();
        const QModelIndexList before = persistentIndexList();
        m_descends = section == sortColumn() ? !m_descends : section > 0;
        m_sortKey = column(section).key;
        TablePreferences{.sortKey = toQString(m_sortKey), .descending = m_descends}.save(objectName());
        m_children.clear();
        for (const QModelIndex& index : before)
            changePersistentIndex(index, indexOf(nodeOf(index), index.column()));
        emit layoutChanged();
    }

private:
    static QVariant alignmentOf(int column)
    {
        return int(Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight));
    }
    NodeId nodeUnder(const QModelIndex& parent) const { return parent.isValid() ? nodeOf(parent) : m_top; }
    Cell cellAt(const QModelIndex& index) const
    {
        return m_content.table->cell(nodeOf(index), m_columns[index.column()]);
    }

    const std::vector<NodeId>& childrenOf(NodeId parent) const
    {
        const auto [found, isNew] = m_children.try_emplace(parent);
        std::vector<NodeId>& children = found->second;
        if (!isNew)
            return children;
        children = m_content.trees->childrenOf(parent);
        if (const auto key = m_content.table->findColumn(m_sortKey); key && parent != kNoNode) {
            const auto comesFirst = [&](NodeId left, NodeId right) {
                return m_content.table->cell(m_descends ? right : left, *key) <
                       m_content.table->cell(m_descends ? left : right, *key);
            };
            if (!std::ranges::is_sorted(children, comesFirst)) // The model's order is the first one shown.
                std::ranges::stable_sort(children, comesFirst);
        }
        for (int row = 0; row < int(children.size()); ++row)
            m_rows[children[row]] = row;
        return children;
    }

    Content m_content;
    std::string m_barKey;
    std::string m_sortKey;
    bool m_descends = true;
    std::vector<std::size_t> m_columns;
    NodeId m_top = kNoNode;
    // Filled as rows are opened.
    mutable std::map<NodeId, std::vector<NodeId>> m_children;
    mutable std::vector<int> m_rows; ///< By node.
};

class CallTreeView::Delegate final : public QStyledItemDelegate {
public:
    explicit Delegate(Model& model) : QStyledItemDelegate(&model), m_model(model) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override
    {
        return {0, Theme::rowHeight()};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Theme& theme = Theme::current();
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        if (selected)
            painter->fillRect(option.rect, theme.selection);
        if (const int length = int(m_model.shareAt(index) * option.rect.width()); length > 0)
            painter->fillRect(option.rect.adjusted(option.rect.width() - length, 3, 0, -3),
                              Theme::mix(theme.selection, theme.link, selected ? 0.2 : 0));
        const QRect room = option.rect.adjusted(4, 0, -6, 0);
        painter->setPen(m_model.content().trees->nodes[Model::nodeOf(index)].parallel ? theme.muted
                                                                                      : theme.text);
        painter->drawText(
            room, index.data(Qt::TextAlignmentRole).toInt() | Qt::TextSingleLine,
            option.fontMetrics.elidedText(index.data().toString().left(1000), Qt::ElideMiddle, room.width()));
    }

private:
    Model& m_model;
};

CallTreeView::Content CallTreeView::Content::of(std::shared_ptr<const CallTrees> trees)
{
    TablePtr table = callTreeTable(trees, true);
    return {std::move(trees), std::move(table)};
}

CallTreeView::CallTreeView(const QString& name, const QString& title, std::string barKey)
    : m_model(new Model(this, name, std::move(barKey)))
{
    setObjectName(name);
    setAccessibleName(title);
    setModel(m_model);
    setItemDelegate(new Delegate(*m_model));
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setIndentation(16);
    setExpandsOnDoubleClick(false);
    header()->setFont(Theme::font(TextStyle::Small));
    header()->setStretchLastSection(false);
    header()->setSectionsClickable(true);
    connect(header(), &QHeaderView::sectionClicked, this, [this](int section) { m_model->sortBy(section); });
}

void CallTreeView::setContent(Content content)
{
    m_model->setContent(std::move(content));
    fitColumns();
}

const CallTreeView::Content& CallTreeView::content() const
{
    return m_model->content();
}

NodeId CallTreeView::currentNode() const
{
    return Model::nodeOf(currentIndex());
}

void CallTreeView::showNode(NodeId node)
{
    constexpr std::uint32_t kDeepestRow = 1000; // Qt opens rows recursively.
    while (node != kNoNode && content().trees->nodes[node].level > kDeepestRow)
        node = content().trees->nodes[node].parent;
    setCurrentIndex(m_model->indexOf(node));
    scrollTo(currentIndex());
}

void CallTreeView::openHotPath()
{
    constexpr std::uint32_t kDeepest = 24;
    const std::vector<CallNode>& nodes = content().trees->nodes;
    for (const NodeId tree : content().trees->childrenOf(kNoNode)) {
        expand(m_model->indexOf(tree));
        for (NodeId id = tree + 1; tree == 0 && id < nodes.size() && nodes[id].parent == id - 1 &&
                                   id <= kDeepest && (id == 1 || nodes[id].total > nodes[id - 1].total / 3);
             ++id)
            expand(m_model->indexOf(id));
    }
}

void CallTreeView::resizeEvent(QResizeEvent* event)
{
    QTreeView::resizeEvent(event);
    fitColumns();
}

void CallTreeView::fitColumns()
{
    const int figure = fontMetrics().horizontalAdvance(QStringLiteral("0,000,000.000")) + 16;
    int rest = viewport()->width();
    for (int column = 1; column < header()->count(); ++column) {
        const int heading =
            header()->fontMetrics().horizontalAdvance(columnHeading(m_model->column(column))) + 32;
        setColumnWidth(
            column,
            std::max(heading, m_model->column(column).unit == Unit::Microseconds ? figure : figure * 2 / 3));
        rest -= columnWidth(column);
    }
    setColumnWidth(0, std::max(rest, 2 * figure));
}

} // namespace stepscope
