#pragma once

#include "model/core/text.h"

#include <QSize>

#include <functional>

class QImage;
class QPainter;
class QWidget;

namespace stepscope {

class Workbench;

/// Paints from (0, 0) in logical pixels, on the theme's canvas colour. It is called on the GUI thread.
using PaintFunction = std::function<void(QPainter&)>;

/// Throws Error, and then leaves an existing file as it was.
void savePng(const Path& file, const QImage& image);

/// Asks for a file, saves it and shows how that ended. The suffix of `suggestedName` is the first choice.
/// It is SVG if the chosen name ends in .svg, and otherwise PNG at twice the size.
void exportImage(Workbench& bench, const QString& suggestedName, QSize size, const PaintFunction& paint);
void exportImage(Workbench& bench, const QString& suggestedName, QWidget& widget);

} // namespace stepscope
