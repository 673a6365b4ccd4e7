#include "views/look/accessible_picture.h"

#include <QAccessibleWidget>
#include <QWidget>

namespace stepscope {
namespace {

constexpr const char* kRoleProperty = "accessibleRole";

QAccessibleInterface* interfaceOf(const QString& /*className*/, QObject* object)
{
    const QVariant role = object->property(kRoleProperty);
    return role.isValid()
               ? new QAccessibleWidget(static_cast<QWidget*>(object), QAccessible::Role(role.toInt()))
               : nullptr;
}

} // namespace

void makeAccessiblePicture(QWidget& widget, const QString& name, QAccessible::Role role)
{
    QAccessible::installFactory(interfaceOf); // Once, however often it is asked.
    widget.setProperty(kRoleProperty, int(role));
    widget.setAccessibleName(name);
    widget.setFocusPolicy(Qt::StrongFocus);
}

} // namespace stepscope
