#pragma once

#include <QAccessible>

class QWidget;

namespace stepscope {

/// Lets a widget that paints itself take the focus, and gives it a name and a role for screen readers. They
/// announce its accessibleDescription() when that changes, so keep the selection there.
void makeAccessiblePicture(QWidget& widget, const QString& name, QAccessible::Role role = QAccessible::Chart);

} // namespace stepscope
