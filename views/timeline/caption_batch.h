#pragma once

#include <QFont>
#include <QPointF>
#include <QRawFont>
#include <QRgb>
#include <QString>

#include <array>
#include <map>
#include <vector>

class QPainter;
class QRectF;

namespace stepscope {

/// Draws many short texts in one font, each cut to its box. Laying out and eliding a thousand strings would
/// take several frames, so Latin text is set from a table of glyphs and drawn in one call per colour.
class CaptionBatch {
public:
    explicit CaptionBatch(const QFont& font);

    /// Left-aligned, and centred vertically.
    void add(const QRectF& box, const QString& text, QRgb color);
    /// With `asText`, as strings that stay text in a vector file.
    void flush(QPainter& painter, bool asText);
    double widthOf(const QString& text) const;

private:
    struct Caption {
        QPointF baseline;
        QString text;
        double room;
        QRgb color;
    };
    struct Glyph {
        quint32 index = 0;
        double advance = 0;
    };
    struct Run {
        std::vector<quint32> glyphs;
        std::vector<QPointF> positions;
    };
    /// False if the table lacks one of the characters.
    bool set(const Caption& caption, Run& run) const;

    QFont m_font;
    QRawFont m_rawFont;
    std::array<Glyph, 256> m_glyphs;
    Glyph m_ellipsis;
    double m_baseline; ///< Below the middle of a line.
    std::vector<Caption> m_captions;
};

} // namespace stepscope
