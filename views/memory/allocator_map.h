#pragma once

#include "model/rank/memory/allocator_state.h"
#include "views/charts/diagram.h"
#include "views/memory/memory_lines.h"

#include <QCoreApplication>

namespace stepscope {

/// The segments of each pool and stream in order of address, wrapped like text, with their blocks.
class AllocatorMap final : public Diagram {
    Q_DECLARE_TR_FUNCTIONS(AllocatorMap)

public:
    AllocatorMap();

    /// The segments point into the picture's blocks.
    void setSegments(MemoryPicture picture, std::vector<SegmentState> segments);
    void paintPicture(QPainter& painter) const override;

private:
    /// A block, a free stretch, or several that are too small to tell apart.
    struct Stretch {
        std::int64_t bytes = 0;
        const MemoryBlock* largest = nullptr; ///< Null: it is free.
        std::int64_t used = 0;
        int parts = 0;
        bool endsSegment = false;
    };
    struct Tile {
        QRectF box;
        std::optional<MemoryKind> kind; ///< Nothing: it is free.
        bool isLargestFree = false;
    };

    static std::vector<Stretch> stretchesOf(std::span<const SegmentState> segments, double fewestBytes);
    QString headingOf(std::span<const SegmentState> segments) const;
    Hotspot describe(const Stretch& stretch) const;
    int arrange(int width, std::vector<Hotspot>& hotspots) override;

    MemoryPicture m_picture;
    std::vector<SegmentState> m_segments;
    std::vector<std::pair<QRectF, QString>> m_headings;
    std::vector<Tile> m_tiles;
};

} // namespace stepscope
