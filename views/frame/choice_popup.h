#pragma once

#include <QString>

#include <functional>

class QPoint;
class QWidget;

namespace stepscope {

/// A list that may be far too long for a menu. Its rows are asked for as they are shown.
struct Choices {
    QString prompt; ///< In the field that narrows the list.
    int count = 0;
    int current = 0;
    std::function<QString(int row)> text;
    std::function<void(int row)> choose;    ///< After the list has closed.
    std::function<QString(int row)> remark; ///< Optional: muted, at the right.
    /// Optional pair: rows get check boxes, which act without closing the list.
    std::function<bool(int row)> isChecked;
    std::function<void(int row)> toggle;
    /// Optional: offered what was typed when Enter is pressed. True if it made the choice.
    std::function<bool(const QString& typed)> takeTyped;
};

/// Shows the list at a place on the screen, and returns at once. Typing narrows it.
void showChoices(Choices choices, QWidget* parent, QPoint at, int width);

} // namespace stepscope
