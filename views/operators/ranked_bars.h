#pragma once

#include "model/core/events.h"
#include "views/charts/diagram.h"

namespace stepscope {

struct RankedBar {
    QString name;
    double value = 0;
    QString figure;
    QString share;
    Role role = Role::Unknown;
    Phase phase = Phase::None;
};

/// A ranking as labelled bars, in as many columns as fit. Hotspots are numbered like the bars.
class RankedBars final : public Diagram {
public:
    static constexpr std::size_t kMost = 20;

    using Diagram::Diagram;

    /// Largest first.
    void setBars(std::vector<RankedBar> bars);
    const std::vector<RankedBar>& bars() const { return m_bars; }
    void paintPicture(QPainter& painter) const override;

private:
    int arrange(int width, std::vector<Hotspot>& hotspots) override;

    std::vector<RankedBar> m_bars;
};

} // namespace stepscope
