#pragma once

#include "model/rank/pipeline/rules.h"
#include "views/charts/diagram.h"
#include "views/pipeline/tree_layout.h"

#include <QCoreApplication>

#include <memory>

class QScrollArea;

namespace stepscope {

/// The pipeline's operators, with a queue on each edge and the bottlenecks marked.
class TreeDiagram final : public Diagram {
    Q_DECLARE_TR_FUNCTIONS(TreeDiagram)

public:
    TreeDiagram();

    /// Holds the diagram, and scrolls sideways if that is too wide either way. Add this to the layout.
    QWidget* frame() const;

    void setPipeline(std::shared_ptr<const Pipeline> pipeline, std::vector<Bottleneck> bottlenecks);
    /// Of a node, or of a queue the operator that fills it.
    OperatorId operatorAt(std::size_t hotspot) const { return m_operators[hotspot]; }
    bool isQueue(std::size_t hotspot) const
    {
        return hotspot > 0 && m_operators[hotspot - 1] == m_operators[hotspot];
    }
    void selectOperator(OperatorId id);
    void paintPicture(QPainter& painter) const override;

private:
    int arrange(int width, std::vector<Hotspot>& hotspots) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    static QStringList figuresOf(const PipelineOperator& op);
    static QString queueText(const PipelineOperator& op);
    QString findingsText(OperatorId id) const;
    void paintNode(QPainter& painter, const PipelineOperator& op, const QRectF& box) const;

    QScrollArea* m_frame;
    std::shared_ptr<const Pipeline> m_pipeline;
    std::vector<Bottleneck> m_bottlenecks;
    TreeLayout m_layout;
    std::vector<OperatorId> m_operators; ///< By hotspot.
};

} // namespace stepscope
