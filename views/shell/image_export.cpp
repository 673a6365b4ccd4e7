#include "views/shell/image_export.h"

#include "model/table/table_writers.h"
#include "views/look/theme.h"
#include "views/shell/workbench.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QGuiApplication>
#include <QImage>
#include <QPainter>
#include <QScreen>
#include <QSvgGenerator>
#include <QWidget>

namespace stepscope {
namespace {

void saveBytes(const Path& file, const QByteArray& bytes)
{
    saveFile(file, [&](const TextSink& sink) { sink({bytes.constData(), std::size_t(bytes.size())}); });
}

void paintOn(QPaintDevice& device, QSize size, const PaintFunction& paint)
{
    QPainter painter(&device);
    painter.fillRect(QRect({}, size), Theme::current().canvas);
    painter.setFont(Theme::font());
    painter.setPen(Theme::current().text);
    paint(painter);
}

/// Painting needs the GUI thread, but compressing and writing do not.
Workbench::Writer capture(const Path& file, QSize size, const PaintFunction& paint)
{
    QBuffer drawing;
    QImage image;
    if (pathText(file).endsWith(u".svg", Qt::CaseInsensitive)) {
        QSvgGenerator svg;
        svg.setOutputDevice(&drawing);
        svg.setResolution(qRound(QGuiApplication::primaryScreen()->logicalDotsPerInch()));
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        svg.setTitle(QStringLiteral("Stepscope"));
        paintOn(svg, size, paint);
    } else {
        image = QImage(size * 2, QImage::Format_RGB32);
        image.setDevicePixelRatio(2);
        paintOn(image, size, paint);
    }
    return [svg = drawing.data(), image](const Path& target, const std::stop_token& /*stop*/) {
        svg.isEmpty() ? savePng(target, image) : saveBytes(target, svg);
    };
}

} // namespace

void savePng(const Path& file, const QImage& image)
{
    QBuffer buffer;
    if (!image.save(&buffer, "PNG"))
        throw Error(file, QCoreApplication::translate("Export", "The picture is empty or too large."));
    saveBytes(file, buffer.data());
}

void exportImage(Workbench& bench, const QString& suggestedName, QSize size, const PaintFunction& paint)
{
    QStringList filters{QCoreApplication::translate("Export", "PNG image (*.png)"),
                        QCoreApplication::translate("Export", "SVG drawing (*.svg)")};
    if (suggestedName.endsWith(u".svg"))
        filters.swapItemsAt(0, 1);
    if (const Path file = bench.askSavePath(suggestedName, filters.join(u";;")); !file.empty())
        bench.exportTo(file, capture(file, size, paint));
}

void exportImage(Workbench& bench, const QString& suggestedName, QWidget& widget)
{
    exportImage(bench, suggestedName, widget.size(),
                [&](QPainter& painter) { widget.render(&painter, {}, {}, QWidget::DrawChildren); });
}

} // namespace stepscope
