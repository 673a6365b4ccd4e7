#pragma once

#include <QWidget>

#include <functional>
#include <optional>
#include <vector>

namespace stepscope {

/// A part of a diagram that can be pointed at and selected. The texts are plain.
struct Hotspot {
    QRectF box;
    QString heading;
    QString text;
};

/// A picture that is laid out for its width and as tall as it needs. It has tooltips, takes the mouse and
/// the arrow keys, and tells screen readers what is selected.
class Diagram : public QWidget {
public:
    /// `title` is for screen readers.
    explicit Diagram(const QString& title);

    const std::vector<Hotspot>& hotspots() const { return m_hotspots; }
    std::optional<std::size_t> selected() const { return m_selected; }
    /// Does not call `chosen`.
    void setSelected(std::optional<std::size_t> hotspot);

    /// Without the selection, for the screen and for export.
    virtual void paintPicture(QPainter& painter) const = 0;

    std::function<void(std::size_t hotspot)> chosen;

protected:
    /// Lays the picture out, lists its hotspots, and returns its height.
    virtual int arrange(int width, std::vector<Hotspot>& hotspots) = 0;
    /// Call it when the data has changed.
    void rearrange();

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::optional<std::size_t> hotspotAt(QPointF position) const;
    void choose(std::size_t hotspot);
    void showToolTip(std::size_t hotspot, QPoint globalPosition);

    std::vector<Hotspot> m_hotspots;
    std::optional<std::size_t> m_selected;
};

/// An open head at the end of `line`, in the painter's pen.
void paintArrowHead(QPainter& painter, const QLineF& line);

/// A triangle with an exclamation mark, in the error colour.
void paintWarningSign(QPainter& painter, QPointF centre);

} // namespace stepscope
