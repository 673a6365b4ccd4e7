#pragma once

#include "views/charts/diagram.h"

#include <QColor>

namespace stepscope {

/// Labelled bars of coloured parts, on one scale. Each part is a hotspot.
class StackedRows final : public Diagram {
public:
    struct Part {
        QString name;
        QColor color;
        double value = 0;
        QString figure;
    };
    struct Row {
        QString name;
        std::vector<Part> parts;
        QString figure;
    };

    StackedRows(const QString& title, int barHeight) : Diagram(title), m_barHeight(barHeight) {}
    void setRows(std::vector<Row> rows);
    const std::vector<Row>& rows() const { return m_rows; }
    void paintPicture(QPainter& painter) const override;

private:
    int arrange(int width, std::vector<Hotspot>& hotspots) override;

    int m_barHeight;
    std::vector<Row> m_rows;
};

} // namespace stepscope
