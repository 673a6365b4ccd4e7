#pragma once

#include "views/look/theme.h"

#include <QString>

#include <functional>
#include <vector>

class QAbstractButton;
class QLabel;
class QPainter;
class QRectF;
class QWidget;

// Small parts in the theme's look. All text is shown as plain text.
namespace stepscope {

QLabel* makeLabel(const QString& text = {}, TextStyle style = TextStyle::Body, QWidget* parent = nullptr);

/// Without its full stop.
QString asHeadline(const QString& sentence);

/// It looks like a link, and takes keyboard focus.
QAbstractButton* makeLink(const QString& text, std::function<void()> clicked, QWidget* parent = nullptr);

/// The visible ones below `widget`.
std::vector<QAbstractButton*> linksIn(const QWidget& widget);

/// A horizontal rule.
QWidget* makeHairline(QWidget* parent = nullptr);

/// For setToolTip() and QToolTip: markup in `text` stays text, lines are kept, and long ones wrap.
QString plainToolTip(const QString& text);
/// With a first line in bold.
QString plainToolTip(const QString& heading, const QString& text);

/// The arrow of something that folds, centred in `box`.
void paintChevron(QPainter& painter, const QRectF& box, bool open, const QColor& color);

} // namespace stepscope
