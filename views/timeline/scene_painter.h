#pragma once

#include "views/timeline/caption_batch.h"
#include "views/timeline/timeline_scene.h"

#include <QImage>

namespace stepscope {

/// Paints a scene: the ruler, the names and the bands, and over them the selection, flows, range and marks.
class ScenePainter {
public:
    explicit ScenePainter(const TimelineScene& scene);

    /// Only what touches `dirty`. On screen, lanes are copied in as pixels; for a file they are shapes.
    void paint(QPainter& painter, const QRect& dirty, bool forFile);

private:
    void paintPane(QPainter& painter, const Pane& pane, const QRect& dirty);
    void paintName(QPainter& painter, const PlacedRow& placed, int paneTop);
    void layOut(const Band& band, const BandFrame& frame);
    void paintBand(QPainter& painter, const Band& band);
    void copyBars(QPainter& painter, const BandFrame& frame, QPointF corner, bool hasGrid);
    void dimOffPath(QPainter& painter, const Band& band) const;
    void paintRuler(QPainter& painter, const Ruler& ruler);
    void paintSelection(QPainter& painter) const;
    void paintFlows(QPainter& painter) const;
    /// Never within the column of names.
    double columnOf(Nanos time) const;
    void paintRange(QPainter& painter);
    void paintMarks(QPainter& painter);

    const TimelineScene& m_scene;
    CaptionBatch m_body;
    CaptionBatch m_small;
    CaptionBatch m_strong;
    bool m_forFile = false;
    std::vector<int> m_grid; ///< Device pixels from the plot's left.
    QRgb m_gridColor = 0;
    BandPicture m_picture;
    QImage m_pixels; ///< Of one band.
};

} // namespace stepscope
