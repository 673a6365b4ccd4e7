#pragma once

#include "model/rank/operators/call_tree.h"

#include <QTreeView>

#include <memory>

namespace stepscope {

/// Call trees as rows that open. Headings sort the children of every row.
class CallTreeView final : public QTreeView {
public:
    /// `table` has a row for each node.
    struct Content {
        std::shared_ptr<const CallTrees> trees;
        TablePtr table;

        static Content of(std::shared_ptr<const CallTrees> trees);
    };

    /// `barKey` is the column with share bars, and the first order.
    CallTreeView(const QString& name, const QString& title, std::string barKey);

    void setContent(Content content);
    const Content& content() const;

    NodeId currentNode() const;
    /// Opens its ancestors and scrolls to it.
    void showNode(NodeId node);
    /// Opens the costliest child of each row, while that holds a good part of its parent.
    void openHotPath();

private:
    class Model;
    class Delegate;
    void resizeEvent(QResizeEvent* event) override;
    void fitColumns();

    Model* m_model;
};

} // namespace stepscope
