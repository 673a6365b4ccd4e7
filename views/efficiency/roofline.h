#pragma once

#include "model/rank/efficiency/efficiency.h"
#include "views/charts/diagram.h"

#include <QCoreApplication>

namespace stepscope {

/// Each operator and shape by its FLOPs per byte and its rate, under the device's peaks. Work without FLOPs
/// has a strip of its own at the left, in which the roof is the memory's bandwidth.
class Roofline final : public Diagram {
    Q_DECLARE_TR_FUNCTIONS(Roofline)

public:
    Roofline();

    void setEfficiency(std::shared_ptr<const Efficiency> efficiency);
    /// Into Efficiency::operators.
    std::size_t operatorAt(std::size_t hotspot) const { return m_operators[hotspot]; }
    void selectOperator(std::size_t index);
    void paintPicture(QPainter& painter) const override;

private:
    /// A logarithmic scale.
    struct Scale {
        double low = 1;
        double high = 10;
        double from = 0;
        double to = 1;

        double at(double value) const;
    };

    int arrange(int width, std::vector<Hotspot>& hotspots) override;
    void setScales(int width, int height);
    void paintAxes(QPainter& painter) const;
    void paintRoofs(QPainter& painter) const;

    std::shared_ptr<const Efficiency> m_efficiency;
    std::vector<std::size_t> m_operators;
    Scale m_intensity;
    Scale m_rate;
    Scale m_bandwidth;
    QRectF m_strip; ///< Empty if no work belongs there, like the next.
    QRectF m_plot;
};

} // namespace stepscope
