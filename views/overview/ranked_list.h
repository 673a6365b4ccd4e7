#pragma once

#include "views/charts/diagram.h"

namespace stepscope {

/// A few rows of a name and right-aligned figures.
class RankedList final : public Diagram {
public:
    struct Row {
        QString name;
        QStringList figures; ///< The first is the main one, and the others are muted.
        QString toolTip;
        QColor color;     ///< Of its swatch. Rows without one have a muted name and a rule below.
        double share = 0; ///< The length of its bar, from 0 to 1.
    };

    using Diagram::Diagram;

    void setRows(std::vector<Row> rows);
    const std::vector<Row>& rows() const { return m_rows; }
    void paintPicture(QPainter& painter) const override;

private:
    int arrange(int width, std::vector<Hotspot>& hotspots) override;

    std::vector<Row> m_rows;
    std::vector<qreal> m_figureWidths;
};

} // namespace stepscope
