#include "views/frame/drop_button.h"

namespace stepscope {

DropButton::DropButton(const QString& accessibleName, std::function<void()> open) : m_open(std::move(open))
{
    setAccessibleName(accessibleName);
    setSizeAdjustPolicy(AdjustToContents);
    setFocusPolicy(Qt::TabFocus);
    setMinimumWidth(7 * fontMetrics().height());
    addItem({});
}

void DropButton::setText(const QString& text)
{
    setItemText(0, fontMetrics().elidedText(text, Qt::ElideMiddle, 16 * fontMetrics().height()));
}

} // namespace stepscope
