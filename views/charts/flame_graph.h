#pragma once

#include "model/rank/operators/flame_layout.h"
#include "views/charts/diagram.h"

#include <QCoreApplication>

#include <memory>

namespace stepscope {

/// Call trees with all that their pictures need, worked out off the GUI thread.
struct FlameData {
    std::shared_ptr<const CallTrees> trees = std::make_shared<CallTrees>();
    FlameLayout layout;
    Nanos largestChange = 0;

    static FlameData of(CallTrees trees);
};

/// The name of a node to show: a tree without a title gets one.
QString nodeTitle(const CallTrees& trees, NodeId node);

/// Callers above their callees, each as wide as its time or bytes. With a baseline, red is more and blue
/// less.
class FlameGraph final : public Diagram {
    Q_DECLARE_TR_FUNCTIONS(FlameGraph)

public:
    FlameGraph();

    void setData(FlameData data);
    /// By name. Other bars are dimmed; empty dims none.
    void setMatches(std::vector<bool> matches);

    NodeId selectedNode() const { return m_selectedNode; }
    /// Zooms if the node would not be seen otherwise. Does not call `nodeChosen`.
    void selectNode(NodeId node);
    /// Empty if it is out of view or too narrow.
    QRectF boxOf(NodeId node) const;

    void zoomTo(NodeId node);
    /// Below 1 zooms in, around the pointer if it is on the graph.
    void zoomBy(double factor);
    void panBy(double screens);
    void undoZoom();
    void showAll();

    void paintPicture(QPainter& painter) const override;

    std::function<void(NodeId)> nodeChosen;

private:
    struct View {
        double left = 0;
        double width = 1;
        std::uint32_t firstRow = 0;
    };

    int arrange(int width, std::vector<Hotspot>& hotspots) override;
    void setView(View view);
    void zoomAround(double x, double factor);
    void markSelection();
    QString describe(NodeId id) const;
    QColor fillOf(NodeId id) const;
    NodeId neighbour(int key) const;

    void resizeEvent(QResizeEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    FlameData m_data;
    std::vector<bool> m_matches;
    std::vector<NodeId> m_shown; ///< By hotspot, rising.
    NodeId m_selectedNode = kNoNode;
    View m_view;
    std::vector<View> m_history;
};

} // namespace stepscope
