#pragma once

#include "views/charts/diagram.h"
#include "views/charts/flow_layout.h"

#include <QCoreApplication>

namespace stepscope {

/// The stages that a batch passes, with the one at fault marked. Its hotspots are the stages.
class FlowDiagram final : public Diagram {
    Q_DECLARE_TR_FUNCTIONS(FlowDiagram)

public:
    FlowDiagram();

    void setStages(std::vector<FlowStage> stages);
    const std::vector<FlowStage>& stages() const { return m_stages; }
    void paintPicture(QPainter& painter) const override;

private:
    int arrange(int width, std::vector<Hotspot>& hotspots) override;

    std::vector<FlowStage> m_stages;
    FlowLayout m_layout;
};

/// How to read the diagram, and its queues' counts.
QString flowExplanation(const std::vector<FlowStage>& stages);

} // namespace stepscope
