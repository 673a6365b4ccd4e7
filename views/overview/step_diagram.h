#pragma once

#include "views/charts/diagram.h"
#include "views/look/theme.h"
#include "views/overview/step_layout.h"

#include <QCoreApplication>

namespace stepscope {

QColor colorOf(StepPart part, const Theme& theme);

/// The bars and arrows of one step.
class StepDiagram final : public Diagram {
    Q_DECLARE_TR_FUNCTIONS(StepDiagram)

public:
    StepDiagram();

    void setPicture(StepPicture picture);
    void paintPicture(QPainter& painter) const override;

private:
    int arrange(int width, std::vector<Hotspot>& hotspots) override;
    static void paintBar(QPainter& painter, const StepLayout::Shape& shape);

    StepPicture m_picture;
    StepLayout m_layout;
};

} // namespace stepscope
