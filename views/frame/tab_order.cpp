#include "views/frame/tab_order.h"

#include <QLayout>
#include <QSplitter>

#include <algorithm>

namespace stepscope {
namespace {

void addLaidOut(const QLayout* layout, QWidgetList& widgets)
{
    for (int index = 0; layout && index < layout->count(); ++index) {
        if (QWidget* widget = layout->itemAt(index)->widget())
            widgets << widget;
        else
            addLaidOut(layout->itemAt(index)->layout(), widgets);
    }
}

void addVisible(QWidget& widget, QWidgetList& all)
{
    all << &widget;
    QWidgetList children;
    addLaidOut(widget.layout(), children);
    if (const auto* splitter = qobject_cast<QSplitter*>(&widget)) {
        for (int index = 0; index < splitter->count(); ++index)
            children << splitter->widget(index);
    }
    for (QWidget* child : widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (!children.contains(child))
            children << child;
    }
    for (QWidget* child : children) {
        if (child->isVisible() && !child->isWindow())
            addVisible(*child, all);
    }
}

} // namespace

QWidget* nextTabStop(QWidget& window, bool forwards)
{
    QWidgetList all;
    addVisible(window, all);
    if (!forwards)
        std::ranges::reverse(all);
    std::ranges::rotate(all, all.begin() + all.indexOf(window.focusWidget()) + 1);
    const auto stop = std::ranges::find_if(all, [](const QWidget* widget) {
        return (widget->focusPolicy() & Qt::TabFocus) != 0 && widget->isEnabled() && !widget->focusProxy();
    });
    return stop == all.end() ? nullptr : *stop;
}

} // namespace stepscope
