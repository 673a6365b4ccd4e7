#include "views/timeline/caption_batch.h"

#include <QFontMetricsF>
#include <QGlyphRun>
#include <QPainter>

#include <cmath>

namespace stepscope {

CaptionBatch::CaptionBatch(const QFont& font) : m_font(font), m_rawFont(QRawFont::fromFont(font))
{
    const QFontMetricsF metrics(font);
    m_baseline = (metrics.ascent() - metrics.descent()) / 2;
    const auto glyphOf = [this](QChar character) {
        const QList<quint32> indexes = m_rawFont.glyphIndexesForString(character);
        return indexes.isEmpty()
                   ? Glyph()
                   : Glyph{indexes.front(), m_rawFont.advancesForGlyphIndexes(indexes).front().x()};
    };
    for (std::size_t code = ' '; code < m_glyphs.size(); ++code)
        m_glyphs[code] = glyphOf(QChar(char16_t(code)));
    m_ellipsis = glyphOf(u'…');
}

void CaptionBatch::add(const QRectF& box, const QString& text, QRgb color)
{
    m_captions.push_back(
        {{std::round(box.left()), std::round(box.center().y() + m_baseline)}, text, box.width(), color});
}

double CaptionBatch::widthOf(const QString& text) const
{
    return QFontMetricsF(m_font).horizontalAdvance(text);
}

bool CaptionBatch::set(const Caption& caption, Run& run) const
{
    const std::size_t first = run.glyphs.size();
    const auto cutTo = [&](std::size_t count) {
        run.glyphs.resize(count);
        run.positions.resize(count);
    };
    const double right = caption.baseline.x() + caption.room;
    QPointF position = caption.baseline;
    for (const QChar character : caption.text) {
        const Glyph glyph = character.unicode() < m_glyphs.size() ? m_glyphs[character.unicode()] : Glyph();
        if (glyph.index == 0 || m_ellipsis.index == 0) {
            cutTo(first);
            return false;
        }
        run.glyphs.push_back(glyph.index);
        run.positions.push_back(position);
        position.rx() += glyph.advance;
        if (position.x() > right) {
            std::size_t last = run.glyphs.size() - 1;
            while (last > first && run.positions[last].x() + m_ellipsis.advance > right)
                --last;
            run.glyphs[last] = m_ellipsis.index;
            cutTo(last < first + 3 ? first : last + 1); // Two letters tell nothing.
            break;
        }
    }
    return true;
}

void CaptionBatch::flush(QPainter& painter, bool asText)
{
    std::map<QRgb, Run> runs;
    painter.setFont(m_font);
    const QFontMetricsF metrics(m_font);
    for (const Caption& caption : m_captions) {
        if (!asText && set(caption, runs[caption.color]))
            continue;
        // No character is narrower than two pixels, so the rest need not be measured.
        const QString text = metrics.elidedText(caption.text.left(qsizetype(caption.room / 2) + 1),
                                                Qt::ElideRight, caption.room);
        painter.setPen(QColor(caption.color));
        painter.drawText(caption.baseline, text);
    }
    for (const auto& [color, run] : runs) {
        if (run.glyphs.empty())
            continue;
        QGlyphRun glyphs;
        glyphs.setRawFont(m_rawFont);
        glyphs.setRawData(run.glyphs.data(), run.positions.data(), int(run.glyphs.size()));
        painter.setPen(QColor(color));
        painter.drawGlyphRun({}, glyphs);
    }
    m_captions.clear();
}

} // namespace stepscope
